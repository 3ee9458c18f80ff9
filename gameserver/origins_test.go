package gameserver

import (
	"net/http"
	"testing"
)

func TestAnyPageMayConnectUnlessSomeAreListed(t *testing.T) {
	open := &Server{config: Config{LoginURL: "https://login.example"}}
	narrowed := &Server{config: Config{LoginURL: "https://login.example", Origins: []string{" https://Portal.example/"}}}
	for origin, listed := range map[string]bool{
		"":                                   true,
		"https://login.example":              true,
		"http://game.example:7770":           true,
		"https://portal.example":             true,
		"http://portal.example":              false,
		"https://login.example.evil.example": false,
		"null":                               false,
		"http://localhost":                   false,
	} {
		r := &http.Request{Host: "game.example:7771", Header: http.Header{"Origin": {origin}}}
		if !open.allowsOrigin(r) || narrowed.allowsOrigin(r) != listed {
			t.Errorf("%q is allowed: %v by default and %v with a list", origin, open.allowsOrigin(r), narrowed.allowsOrigin(r))
		}
	}
}
