package gameserver

import (
	"fmt"
	"net/http"
	"testing"
)

func TestStrangersAreLimitedByNetworkAndInAll(t *testing.T) {
	var l lobby
	admitted := func(format string, n int) (count int) {
		for port := range n {
			if l.enter(fmt.Sprintf(format, port)) {
				count++
			}
		}
		return count
	}
	one, sameNetwork := admitted("192.0.2.1:%d", 100), admitted("[2001:db8::%d]:1", 100)
	l.leave("192.0.2.1:0")
	l.leave("192.0.2.1:0")
	again, proxy := admitted("192.0.2.1:9%d", 5), admitted("10.0.0.1:%d", 3000)
	if one != maxStrangersEach || sameNetwork != maxStrangersEach || again != 1 || proxy != maxStrangers-2*maxStrangersEach {
		t.Errorf("admitted %d, %d, %d and %d", one, sameNetwork, again, proxy)
	}
}

func TestOrigins(t *testing.T) {
	s := &Server{config: Config{LoginURL: "https://login.example", Origins: []string{"https://Portal.example/"}}}
	for origin, want := range map[string]bool{
		"": true, "https://login.example": true, "http://game.example:7770": true, "https://portal.example": true,
		"http://portal.example": false, "https://login.example.evil.example": false, "null": false, "http://localhost": false,
	} {
		if got := s.allowsOrigin(&http.Request{Host: "game.example:7771", Header: http.Header{"Origin": {origin}}}); got != want {
			t.Errorf("%q is allowed: %v", origin, got)
		}
	}
}
