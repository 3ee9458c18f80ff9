package loginserver

import (
	"fmt"
	"net/http"
	"strings"

	"ridgeline/loginserver/internal/store"
	"ridgeline/shared/loginapi"
)

const logInRoute = "POST /v1/sessions"

func (s *Server) routes() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("POST /v1/accounts", open(s, http.StatusCreated, hashing(s, s.register)))
	mux.Handle(logInRoute, open(s, http.StatusOK, hashing(s, s.logIn)))
	mux.Handle("GET /v1/servers", open(s, http.StatusOK, s.servers))
	mux.Handle("GET /v1/leaderboard", open(s, http.StatusOK, s.leaderboard))

	mux.Handle("DELETE /v1/sessions", player(s, http.StatusNoContent, s.logOut))
	mux.Handle("DELETE /v1/sessions/all", player(s, http.StatusNoContent, s.logOutEverywhere))
	mux.Handle("POST /v1/password", player(s, http.StatusOK, hashing(s, s.changePassword)))
	mux.Handle("GET /v1/characters", player(s, http.StatusOK, s.characters))
	mux.Handle("POST /v1/characters", player(s, http.StatusCreated, s.createCharacter))
	mux.Handle("POST /v1/tickets", player(s, http.StatusOK, s.ticket))

	mux.Handle("POST /v1/game/register", game(s, http.StatusOK, s.registerServer))
	mux.Handle("POST /v1/game/heartbeat", game(s, http.StatusOK, s.heartbeat))
	mux.Handle("POST /v1/game/redeem", game(s, http.StatusOK, s.redeem))
	mux.Handle("POST /v1/game/saves", game(s, http.StatusOK, s.save))
	mux.Handle("POST /v1/game/sign-off", game(s, http.StatusNoContent, s.signOff))

	mux.Handle("GET /healthz", open(s, http.StatusOK, func(call, loginapi.Empty) (none loginapi.Empty, _ error) { return none, nil }))
	mux.Handle("GET /readyz", open(s, http.StatusOK, func(c call, _ loginapi.Empty) (none loginapi.Empty, _ error) {
		return none, s.db.Ping(c.Context())
	}))
	if s.browser != nil {
		mux.Handle("GET /{$}", s.browser)
		mux.Handle("GET /client/", s.browser)
	}
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		s.fail(w, r, &loginapi.Error{Status: http.StatusNotFound, Code: loginapi.CodeNotFound, Message: fmt.Sprintf(
			"this Ridgeline login server has no route %s %s; to play, run: ridgeline --login http://%s", r.Method, r.URL.Path, r.Host)})
	})
	// Without this, any web page could spend its visitors' allowances on guessing passwords.
	origins := http.NewCrossOriginProtection()
	origins.SetDenyHandler(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.fail(w, r, &loginapi.Error{Status: http.StatusForbidden, Code: loginapi.CodeBadRequest, Message: "only this login server's own page may call it from a browser"})
	}))
	return origins.Handler(mux)
}

// call is a request and whoever is proven to have made it.
type call struct {
	*http.Request
	account store.AccountID // on a player's route
	key     store.KeyID     // on a game server's route
}

func (c call) bearer() string {
	scheme, secret, _ := strings.Cut(c.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return ""
	}
	return strings.TrimSpace(secret)
}

const (
	maxPlayerBody = 16 << 10
	maxGameBody   = 2048 * loginapi.MaxSaves
)

// open is a route for anyone.
func open[In, Out loginapi.Body](s *Server, status int, h handler[In, Out]) http.Handler {
	return route(s, status, maxPlayerBody, h, func(*call) error { return nil })
}

// player is a route that needs a session.
func player[In, Out loginapi.Body](s *Server, status int, h handler[In, Out]) http.Handler {
	return route(s, status, maxPlayerBody, h, func(c *call) (err error) {
		c.account, err = s.store.Session(c.Context(), c.bearer())
		return err
	})
}

// game is a route that needs a server key.
func game[In, Out loginapi.Body](s *Server, status int, h handler[In, Out]) http.Handler {
	return route(s, status, maxGameBody, h, func(c *call) (err error) {
		c.key, err = s.store.Key(c.Context(), c.bearer())
		return err
	})
}
