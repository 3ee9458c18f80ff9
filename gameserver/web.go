package gameserver

import (
	"errors"
	"log/slog"
	"net/http"
	"strings"

	"ridgeline/internal/descriptors"
	"ridgeline/internal/lobby"
)

// ServeHTTP answers players' WebSockets, /healthz and /readyz. It is for a server that has no
// Listener, and shares the port of another.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	switch {
	case r.Method != http.MethodGet && r.Method != http.MethodHead:
		w.Header().Set("Allow", "GET, HEAD")
		http.Error(w, "a game server takes only WebSockets", http.StatusMethodNotAllowed)
	case strings.HasSuffix(r.URL.Path, "/healthz"):
		s.healthz(w)
	case strings.HasSuffix(r.URL.Path, "/readyz"):
		s.readyz(w)
	default: // any path will do, so that a proxy can route by one without rewriting it
		s.accept(w, r)
	}
}

func (s *Server) healthz(w http.ResponseWriter) {
	if s.meters.stalled() {
		http.Error(w, "the tick has stopped", http.StatusServiceUnavailable)
	}
}

func (s *Server) readyz(w http.ResponseWriter) {
	switch {
	case s.keeper.Draining() || s.serving.Err() != nil:
		http.Error(w, "closing", http.StatusServiceUnavailable)
	case !s.meters.ticked.Load():
		http.Error(w, "starting", http.StatusServiceUnavailable)
	}
}

// listen answers on the server's own listener, if it has one, until it stops serving.
func (s *Server) listen() error {
	if s.config.Listener == nil {
		return nil
	}
	web := &http.Server{
		Handler:        s,
		IdleTimeout:    helloTimeout,
		ReadTimeout:    helloTimeout,
		WriteTimeout:   helloTimeout,
		MaxHeaderBytes: 16 << 10,
		ErrorLog:       slog.NewLogLogger(s.config.Log.Handler(), slog.LevelWarn),
	}
	go func() {
		<-s.serving.Done()
		web.Close()
	}()
	defer s.stop(goodbyeShutdown)
	err := lobby.New(lobby.SizeFor(descriptors.Limit()), s.config.Log).Serve(web, s.config.Listener)
	if errors.Is(err, http.ErrServerClosed) {
		return nil
	}
	return err
}
