package loginserver

import (
	"bytes"
	"io"
	"net/http"
	"time"

	"golang.org/x/sync/semaphore"

	"ridgeline/internal/lobby"
	"ridgeline/shared/loginapi"
)

// A connection has a place in a lobby of fixed size. These keep players from holding all the
// places, however many wait and however slow the database or their line is.

var errCrowded = &loginapi.Error{
	Status:     http.StatusServiceUnavailable,
	Code:       loginapi.CodeUnavailable,
	RetryAfter: 2 * time.Second,
	Message:    "the login server is too busy; try again in a moment",
}

// closeWhenCrowded has clients hang up after their answer, rather than keep a place while they wait.
// Unlike closing a kept connection, that cannot cross with the client's next request.
func closeWhenCrowded(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if lobby.VisitorOf(r).Crowded() {
			w.Header().Set("Connection", "close")
		}
		next.ServeHTTP(w, r)
	})
}

// withBody waits for a player's whole request, which until then holds no turn and may lose its place.
func withBody(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(io.LimitReader(r.Body, maxPlayerBody+1)) // the byte over has it refused as too large
		if err != nil {
			panic(http.ErrAbortHandler) // nobody is there to answer
		}
		lobby.VisitorOf(r).Busy()
		r.Body = io.NopCloser(bytes.NewReader(body))
		next.ServeHTTP(w, r)
	})
}

// limited refuses a request when all the turns are taken.
func (s *Server) limited(turns *semaphore.Weighted, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !turns.TryAcquire(1) {
			s.crowdWarning.Do(func() {
				s.log.Warn("too many requests are under way, so some are refused; check the database, or add login servers",
					"route", r.Pattern)
			})
			s.meters.answered(r.Pattern, time.Now(), errCrowded)
			s.fail(w, r, errCrowded)
			return
		}
		defer turns.Release(1)
		next.ServeHTTP(w, r)
	})
}

// outsideLobby is for downloads, which can take minutes and have a limit of their own.
func outsideLobby(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		lobby.VisitorOf(r).Leave()
		w.Header().Set("Connection", "close")
		next.ServeHTTP(w, r)
	})
}
