package loginserver_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"ridgeline/internal/testenv"
	"ridgeline/loginserver"
	"ridgeline/shared/loginapi"
)

// send makes a request with headers like "Host: a", and returns the response and any list of servers in it.
func (f *fixture) send(method, url, body string, headers ...string) (status int, header http.Header, list loginapi.ServerList) {
	f.Helper()
	request, err := http.NewRequestWithContext(f.Context(), method, url, strings.NewReader(body))
	testenv.Must(f, err)
	for _, line := range headers {
		name, value, _ := strings.Cut(line, ": ")
		request.Header.Set(name, value)
	}
	request.Host = request.Header.Get("Host")
	response, err := http.DefaultClient.Do(request)
	testenv.Must(f, err)
	defer response.Body.Close()
	_ = json.NewDecoder(response.Body).Decode(&list) // other answers leave it empty
	return response.StatusCode, response.Header, list
}

func TestOnlyItsOwnAndListedPagesMayCallIt(t *testing.T) {
	f := start(t)
	listing := f.replica(loginserver.Config{Origins: []string{" HTTPS://Portal.example:443/", ""}})
	for _, c := range []struct {
		headers []string
		allowed bool
	}{
		{[]string{"Host: play.example:8080", "Origin: http://play.example:8080"}, true},
		{[]string{"Host: play.example", "Origin: http://play.example:8080"}, true}, // nginx's $host
		{[]string{"X-Forwarded-Host: play.example", "Origin: http://play.example"}, true},
		{[]string{"Origin: https://portal.example", "Sec-Fetch-Site: cross-site"}, true},
		{[]string{"Host: play.example", "Origin: https://play.example:8443", "Sec-Fetch-Site: same-site"}, false},
		{[]string{"Host: play.example:8080", "Origin: http://play.example:9090"}, false},
		{[]string{"Host: play.example", "Origin: http://other.example"}, false},
		{[]string{"Origin: http://portal.example"}, false},
		{[]string{"Origin: null"}, false},
	} {
		status, _, _ := f.send(http.MethodDelete, listing.URL+"/v1/sessions", "", c.headers...)
		if (status != http.StatusForbidden) != c.allowed {
			t.Errorf("%q got %d", c.headers, status)
		}
	}

	preflight := []string{
		"Origin: https://portal.example",
		"Access-Control-Request-Method: POST",
		"Access-Control-Request-Headers: authorization,content-type",
	}
	for url, want := range map[string]string{listing.URL: "https://portal.example", f.public.URL: ""} {
		_, header, _ := f.send(http.MethodOptions, url+"/v1/tickets", "", preflight...)
		if got := header.Get("Access-Control-Allow-Origin"); got != want {
			t.Errorf("the preflight allowed %q; want %q", got, want)
		}
	}

	for _, bad := range []string{"portal.example", "https://portal.example/game", "https://*.example"} {
		_, err := loginserver.New(t.Context(), loginserver.Config{Database: f.db, Origins: []string{bad}})
		if err == nil || !strings.Contains(err.Error(), bad) {
			t.Errorf("%s: got %v", bad, err)
		}
	}
}

func TestAGameServerOnTheSamePortIsOfferedAsThePlayerCame(t *testing.T) {
	f := start(t)
	sharing := f.replica(loginserver.Config{Games: http.NotFoundHandler()})
	_, err := f.game.Register(t.Context(), loginapi.Server{Name: "a", URL: "ws://0.0.0.0:7770/game/a", World: "w"})
	testenv.Must(t, err)
	for want, headers := range map[string][]string{
		"ws://box:8080/game/a":           {"Host: box:8080"},
		"wss://play.example/game/a":      {"Host: play.example", "X-Forwarded-Proto: https"},
		"wss://play.example:8443/game/a": {"Host: play.example", "Referer: https://play.example:8443/"},
		"ws://box/game/a":                {"Host: box", "Origin: http://box:8443", "Sec-Fetch-Site: same-site"},
		"ws://play.example/game/a":       {"X-Forwarded-Host: play.example, inner", "Origin: https://portal.example"},
	} {
		if _, _, list := f.send(http.MethodGet, sharing.URL+"/v1/servers", "", headers...); list.Servers[0].URL != want {
			t.Errorf("%q were offered %s; want %s", headers, list.Servers[0].URL, want)
		}
	}
	if _, _, list := f.send(http.MethodGet, f.public.URL+"/v1/servers", "", "Host: box:1"); list.Servers[0].URL != "ws://box:7770/game/a" {
		t.Errorf("another login server offered %s", list.Servers[0].URL)
	}
}

func TestAProxyOnThisMachineIsNoWayRoundTheLimitOnAccounts(t *testing.T) {
	f := start(t)
	f.exec("INSERT INTO throttles VALUES ('register 127.0.0.1/32 ', now() + '1 hour')")
	register := func(name string, headers ...string) int {
		body := fmt.Sprintf(`{"name": %q, "password": %q}`, name, goodPassword)
		status, _, _ := f.send(http.MethodPost, f.public.URL+"/v1/accounts", body, headers...)
		return status
	}
	for _, sign := range []string{"X-Forwarded-For: 192.0.2.1", "Forwarded: for=192.0.2.1", "X-Real-IP: 192.0.2.1", "Host: play.example"} {
		if status := register("stranger", sign); status != http.StatusTooManyRequests {
			t.Errorf("with %q it got %d", sign, status)
		}
	}
	if status := register("operator"); status != http.StatusCreated {
		t.Errorf("the operator's script got %d", status)
	}
	f.exec("UPDATE throttles SET full_at = now() + '2 hours'")
	if status := register("endless"); status != http.StatusTooManyRequests {
		t.Errorf("a script past its own limit got %d", status)
	}
}

func TestAStrangerBehindTheSameProxyDoesNotLockTheOwnerOut(t *testing.T) {
	testenv.Long(t)
	f := start(t)
	f.player("Alice")
	for _, claim := range []string{"192.0.2.1", ""} { // the second proxy names nobody
		got := atOnce(11, func(int) int { return f.logInFrom(f.public, claim, "Alice", "a guess") })
		if got[http.StatusTooManyRequests] != 1 {
			t.Errorf("guesses from %q got %v", claim, got)
		}
	}
	if status := f.logInFrom(f.public, "192.0.2.2", "Alice", goodPassword); status != http.StatusOK {
		t.Errorf("the owner, at another address, got %d", status)
	}
	f.exec("SELECT admin.set_password('Alice', 'a new password')")
	if status := f.logInFrom(f.public, "", "Alice", "a new password"); status != http.StatusOK {
		t.Errorf("the owner, at the same address and with a new password, got %d", status)
	}
}
