package localpg

import (
	"context"
	"log/slog"
	"net/http"
	"os"
	"time"

	embedded "github.com/fergusstrange/embedded-postgres/v2"
)

// Isolated looks for PostgreSQL only in some folders, and downloads only from a provider.
func Isolated(dir string, provider embedded.BinaryProvider, folders ...string) Config {
	return Config{Dir: dir, Download: provider != nil, provider: provider, folders: append([]string{}, folders...)}
}

func WatchedClient(patience time.Duration, log *slog.Logger) *http.Client {
	return &http.Client{Transport: &watchedTransport{patience: patience, log: log}}
}

func (s *Server) Bin() string { return s.install.bin }

// ServesFolderOf is how systems other than Linux tell a cluster from its copy.
func (s *Server) ServesFolderOf(ctx context.Context, dir string) (bool, error) {
	h, err := s.readHolder()
	if err != nil {
		return false, err
	}
	return (&Server{dir: dir, password: s.password}).servesThisFolder(ctx, h.port)
}

// RestartAsOnWindows returns the id of the new process, and a function that stops it.
func (s *Server) RestartAsOnWindows(ctx context.Context) (pid int, stop func() error, err error) {
	h, err := s.readHolder()
	if err != nil {
		return 0, nil, err
	}
	if err := s.shutDown(); err != nil {
		return 0, nil, err
	}
	log, err := os.Create(s.LogFile())
	if err != nil {
		return 0, nil, err
	}
	defer log.Close()
	process, err := s.spawnThroughPgCtl(ctx, log, listenOptions(h.port))
	if err != nil {
		return 0, nil, err
	}
	return process.Pid, func() error { return s.run(ctx, "pg_ctl", "stop", "-D", s.runner.path("data")) }, nil
}
