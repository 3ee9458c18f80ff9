package loginserver_test

import (
	"fmt"
	"maps"
	"net/http"
	"net/netip"
	"strings"
	"sync"
	"testing"

	"ridgeline/internal/testenv"
	"ridgeline/loginserver"
	"ridgeline/shared/loginapi"
)

var behindProxy = loginserver.Config{TrustedProxies: []netip.Prefix{netip.MustParsePrefix("127.0.0.0/8")}}

// post sends credentials with one header, and returns the status.
func (f *fixture) post(url, header, name, password string) int {
	body := fmt.Sprintf(`{"name": %q, "password": %q}`, name, password)
	request, _ := http.NewRequestWithContext(f.Context(), http.MethodPost, url, strings.NewReader(body))
	key, value, _ := strings.Cut(header, ": ")
	request.Header.Set(key, value)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		f.Error(err)
		return 0
	}
	defer response.Body.Close()
	refused := response.StatusCode == http.StatusTooManyRequests || response.StatusCode == http.StatusServiceUnavailable
	if refused && response.Header.Get("Retry-After") == "" {
		f.Errorf("%s came without Retry-After", response.Status)
	}
	return response.StatusCode
}

func (f *fixture) logInFrom(via loginapi.Client, address, name, password string) int {
	return f.post(via.URL+"/v1/sessions", "X-Forwarded-For: "+address, name, password)
}

// atOnce makes n requests, and counts their statuses.
func atOnce(n int, request func(i int) int) map[int]int {
	var mu sync.Mutex
	var all sync.WaitGroup
	statuses := map[int]int{}
	for i := range n {
		all.Go(func() {
			status := request(i)
			mu.Lock()
			defer mu.Unlock()
			statuses[status]++
		})
	}
	all.Wait()
	return statuses
}

func TestGuessesAreLimitedAcrossReplicasWithoutLockingTheOwnerOut(t *testing.T) {
	testenv.Long(t)
	f := start(t)
	replicas := []loginapi.Client{f.replica(behindProxy), f.replica(behindProxy)}
	f.player("Alice")
	for _, spellings := range [][]string{{"Alice", "ALICE", "\u0410lice"}, {"Nobody", "nobody", "NOBODY"}} {
		got := atOnce(14, func(i int) int { // what the guesser writes before its own address is not believed
			return f.logInFrom(replicas[i%2], fmt.Sprintf("198.51.100.%d, 2001:db8::%d", i, i), spellings[i%3], "a guess")
		})
		if want := (map[int]int{401: 10, 429: 4}); !maps.Equal(got, want) {
			t.Errorf("%s: got %v; want %v", spellings[0], got, want)
		}
	}
	if status := f.logInFrom(replicas[0], "2001:db8::1", "Alice", goodPassword); status != http.StatusTooManyRequests {
		t.Errorf("a throttled guess that was right got %d", status)
	}

	f.exec("UPDATE throttles SET full_at = now() + '1 hour' WHERE key = 'account alice'") // as if from many addresses
	if got := atOnce(5, func(int) int { return f.logInFrom(replicas[0], "192.0.2.1", "Alice", "a guess") }); got[401] != 2 {
		t.Errorf("an account under attack: %v", got)
	}
	for range 4 {
		if status := f.logInFrom(replicas[1], "192.0.2.2", "Alice", goodPassword); status != http.StatusOK {
			t.Errorf("its owner got %d", status)
		}
	}
}

func TestOneAddressCannotTryEveryNameNorHideBehindAHeader(t *testing.T) {
	f := start(t)
	f.logInFrom(f.public, "192.0.2.1", "first", "a guess")
	f.expect("SELECT key FROM throttles WHERE key LIKE 'address%'", "address 127.0.0.1/32 ")
	f.exec("UPDATE throttles SET full_at = now() + '11 minutes' WHERE key LIKE 'address%'")
	if status := f.logInFrom(f.public, "192.0.2.2", "second", "a guess"); status != http.StatusTooManyRequests {
		t.Errorf("got %d", status)
	}

	proxied := f.replica(behindProxy)
	f.exec("INSERT INTO throttles VALUES ('register 192.0.2.1/32 ', now() + '58 minutes')")
	got := atOnce(4, func(i int) int {
		return f.post(proxied.URL+"/v1/accounts", "X-Forwarded-For: 192.0.2.1", fmt.Sprint("user", i), goodPassword)
	})
	if want := (map[int]int{201: 2, 429: 2}); !maps.Equal(got, want) {
		t.Errorf("registering: got %v; want %v", got, want)
	}
	status := f.post(f.public.URL+"/v1/sessions", "Origin: https://elsewhere.example", "user0", goodPassword)
	if status != http.StatusForbidden {
		t.Errorf("another site's page got %d", status)
	}
}

func TestAFloodIsTurnedAwayAndSessionsGoOn(t *testing.T) {
	f := start(t)
	alice, _ := f.player("Alice")
	// A lock holds up everyone who is let in, so that the queue fills on any machine.
	holder, err := testenv.Connect(t, f.url).Begin(t.Context())
	testenv.Must(t, err)
	_, err = holder.Exec(t.Context(), `
		LOCK throttles;
		INSERT INTO throttles VALUES ('address 127.0.0.1/32 ', now() + '1 hour')
		ON CONFLICT (key) DO UPDATE SET full_at = excluded.full_at`)
	testenv.Must(t, err)
	release := sync.OnceFunc(func() { _ = holder.Commit(t.Context()) })
	defer release()
	got := atOnce(300, func(i int) int {
		defer release()
		return f.logInFrom(f.public, "", fmt.Sprint("user", i), "a guess")
	})
	if got[503] == 0 || got[429] == 0 || got[503]+got[429] != 300 {
		t.Errorf("got %v", got)
	}
	_, err = alice.Characters(t.Context())
	testenv.Must(t, err)
}
