package app

import (
	"context"
	"fmt"
	"net/http"
	"testing"

	"ridgeline/client/internal/settings"
	"ridgeline/internal/testenv"
)

func TestChoosingANearbyServerOnlyFillsInItsAddress(t *testing.T) {
	heard := make(chan string, 10)
	stranger := serve(t, func(w http.ResponseWriter, r *http.Request) {
		heard <- r.URL.Path + r.Header.Get("Authorization")
		http.NotFound(w, r)
	})
	const home = "http://127.0.0.1:0"
	freshUser(t)
	testenv.Must(t, settings.SaveLogin(home, settings.Login{Name: "Alice", Unencrypted: true}, ""))
	testenv.Must(t, settings.SaveLogin(stranger, settings.Login{Token: "of whoever had this address before"}, ""))
	u := openApp(t, Config{
		LoginURL: home,
		Find: func(context.Context) ([]NearbyServer, error) {
			return []NearbyServer{{"{account.password}", stranger}}, nil
		},
	})
	u.entrance.password = password
	u.until("the list comes", func() bool { return u.nearby.shown })
	rows := u.nearby.table.Rows()
	if len(rows) != 2 || rows[1].Cells[0].Text != "{account.password}" || u.login.URL != home {
		t.Fatalf("the list is %v, and the address %s", rows, u.login.URL)
	}

	u.nearby.table.Selected = 1
	u.do("choose-nearby")
	u.expect("login.xml", "")
	e := &u.entrance
	blank := u.login.Token == "" && e.name == "" && e.password == "" && !e.agreed
	if u.login.URL != stranger || !blank || len(heard) > 0 {
		t.Errorf("the login is %+v, as %q with %q; agreed is %v, and %d requests went",
			u.login, e.name, e.password, e.agreed, len(heard))
	}
	u.enter("log-in", "Bob")
	if got := <-heard; got != "/v1/sessions" {
		t.Errorf("the first request was %q", got)
	}

	u.nearby.table.Selected = 0
	u.do("choose-nearby")
	if u.login.URL != home || e.name != "Alice" {
		t.Errorf("going back gave %s as %q", u.login.URL, e.name)
	}
}

func TestTheNearbyListIsBoundedAndForgetsAllButTheChosen(t *testing.T) {
	n := &idleApp(t).nearby
	var crowd []NearbyServer
	for i := range 1000 {
		crowd = append(crowd, NearbyServer{URL: fmt.Sprint("http://192.0.2.1:", i)})
	}
	n.merge(crowd)
	n.table.Selected = 5
	n.choose()
	for _, want := range []int{1 + maxNearby, 1 + maxNearby, 2} {
		n.merge(nil)
		if len(n.all) != want || n.all[n.table.Selected].URL != crowd[4].URL {
			t.Errorf("it lists %d and selects %v; want %d", len(n.all), n.all[n.table.Selected], want)
		}
	}
}
