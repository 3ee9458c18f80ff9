package loginserver

import (
	"fmt"
	"net/http"
	"strings"

	"golang.org/x/sync/semaphore"

	"ridgeline/internal/lobby"
	"ridgeline/internal/social"
	"ridgeline/loginserver/internal/console"
	"ridgeline/loginserver/internal/store"
	"ridgeline/shared/loginapi"
)

const logInRoute = "POST /v1/sessions"

// gamesPath is where game servers that share this server's port are.
const gamesPath = "/game/"

// routes lists all that the server answers. The lobby that its connections come through has so many
// places, and the routes of game servers use a store of their own.
func (s *Server) routes(places int, games *store.Store, sockets *hijackers) http.Handler {
	mux := http.NewServeMux()
	turns := semaphore.NewWeighted(int64(places / 2))
	forPlayers := func(pattern string, h http.Handler) {
		mux.Handle(pattern, withBody(closeWhenCrowded(s.limited(turns, h))))
	}

	forPlayers("POST /v1/accounts", open(s, http.StatusCreated, hashing(s, s.register)))
	forPlayers(logInRoute, open(s, http.StatusOK, hashing(s, s.logIn)))
	forPlayers("GET /v1/servers", open(s, http.StatusOK, s.servers))
	forPlayers("GET /v1/leaderboard", open(s, http.StatusOK, s.leaderboard))

	forPlayers("DELETE /v1/sessions", player(s, http.StatusNoContent, s.logOut))
	forPlayers("DELETE /v1/sessions/all", player(s, http.StatusNoContent, s.logOutEverywhere))
	forPlayers("POST /v1/password", player(s, http.StatusOK, hashing(s, s.changePassword)))
	forPlayers("GET /v1/characters", player(s, http.StatusOK, s.characters))
	forPlayers("POST /v1/characters", player(s, http.StatusCreated, s.createCharacter))
	forPlayers("POST /v1/tickets", player(s, http.StatusOK, s.ticket))
	s.ownAccountRoutes(forPlayers)

	forPlayers(console.Path, s.console())

	mux.Handle("POST /v1/game/register", game(s, games, gameLimits, http.StatusOK, s.registerServer))
	mux.Handle("POST /v1/game/heartbeat", game(s, games, gameLimits, http.StatusOK, s.heartbeat))
	mux.Handle("POST /v1/game/redeem", game(s, games, gameLimits, http.StatusOK, s.redeem))
	mux.Handle("POST /v1/game/saves", game(s, games, gameLimits, http.StatusOK, s.save))
	mux.Handle("POST /v1/game/sign-off", game(s, games, gameLimits, http.StatusNoContent, s.signOff))

	// A login server of an older release lacks these, so it cannot answer a server that stores things as if it had none.
	mux.Handle("POST /v1/game/things/register", game(s, games, gameLimits, http.StatusOK, s.registerServer))
	mux.Handle("POST /v1/game/things/load", game(s, games, gameLimits, http.StatusOK, s.loadThings))
	mux.Handle("POST /v1/game/things/redeem", game(s, games, gameLimits, http.StatusOK, s.redeem))
	mux.Handle("POST /v1/game/things/saves", game(s, games, changesLimits, http.StatusOK, s.saveChanges))
	mux.Handle("POST /v1/game/things/absent", game(s, games, gameLimits, http.StatusOK, s.absent))
	mux.Handle("POST /v1/game/realm/register", game(s, games, gameLimits, http.StatusOK, s.joinRealm))
	mux.Handle("POST /v1/game/realm/tiles", game(s, games, gameLimits, http.StatusOK, s.tileNews))
	mux.Handle("POST "+social.BusPath, game(s, games, gameLimits, http.StatusOK, s.locateBus))
	mux.Handle("POST "+social.CommandPath, game(s, games, playerLimits, http.StatusOK, s.obey))
	mux.Handle("POST "+social.CirclesPath, game(s, games, gameLimits, http.StatusOK, s.circles))
	mux.Handle("POST "+social.ChatPath, game(s, games, gameLimits, http.StatusNoContent, s.recordChat))

	mux.Handle("GET /healthz", open(s, http.StatusOK, func(_ call, none loginapi.Empty) (loginapi.Empty, error) {
		return none, nil
	}))
	mux.Handle("GET /readyz", open(s, http.StatusOK, func(c call, none loginapi.Empty) (loginapi.Empty, error) {
		return none, s.store.Ready(c.Context())
	}))
	if s.browser != nil {
		downloads := semaphore.NewWeighted(int64(places))
		mux.Handle("GET /{$}", closeWhenCrowded(s.browser))
		mux.Handle("GET /client/", s.limited(downloads, outsideLobby(s.browser)))
	}
	mux.Handle("GET "+loginapi.BusPath, s.busRoute(sockets, games))
	mux.Handle(gamesPath, s.gamesRoute(sockets))
	mux.HandleFunc("/", s.noRoute)
	return s.checkOrigins(mux)
}

func (s *Server) noRoute(w http.ResponseWriter, r *http.Request) {
	const message = "this Ridgeline login server has no route %s %s; to play, run: ridgeline --login %s"
	s.fail(w, r, &loginapi.Error{
		Status:  http.StatusNotFound,
		Code:    loginapi.CodeNotFound,
		Message: fmt.Sprintf(message, r.Method, r.URL.Path, reachedAt(r)),
	})
}

// call is a request and whoever is proven to have made it.
type call struct {
	*http.Request
	account store.AccountID // on a player's route
	key     store.KeyID     // on a game server's route
	store   *store.Store    // likewise
}

func (c call) bearer() string {
	scheme, secret, _ := strings.Cut(c.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return ""
	}
	return strings.TrimSpace(secret)
}

const maxPlayerBody = 16 << 10

var (
	playerLimits  = limits{body: maxPlayerBody, time: requestTimeout}
	gameLimits    = limits{body: 2048 * loginapi.MaxSaves, time: requestTimeout}
	changesLimits = limits{body: loginapi.MaxChangeBytes, time: changesTimeout}
)

// open is a route for anyone.
func open[In, Out payload](s *Server, status int, h handler[In, Out]) http.Handler {
	return route(s, status, playerLimits, h, func(*call) error { return nil })
}

// player is a route that needs a session.
func player[In, Out payload](s *Server, status int, h handler[In, Out]) http.Handler {
	return route(s, status, playerLimits, h, func(c *call) (err error) {
		c.account, err = s.store.Session(c.Context(), c.bearer())
		return err
	})
}

// game is a route that needs a server key. A connection that shows one leaves the lobby for good.
func game[In, Out payload](s *Server, games *store.Store, limit limits, status int, h handler[In, Out]) http.Handler {
	return route(s, status, limit, h, func(c *call) (err error) {
		c.store = games
		c.key, err = games.Key(c.Context(), c.bearer())
		if err == nil {
			lobby.VisitorOf(c.Request).Leave()
		}
		return err
	})
}
