package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"ridgeline/shared/world"
)

const peerFolder = "bench/colyseus"

// peerSettings are given to both of the peer's scripts, as JSON.
type peerSettings struct {
	Players  int     `json:"players"`
	Seconds  int     `json:"seconds"`
	Width    float32 `json:"width"`
	Depth    float32 `json:"depth"`
	Radius   float32 `json:"radius"`
	CertFile string  `json:"certFile,omitempty"`
	KeyFile  string  `json:"keyFile,omitempty"`
	URL      string  `json:"url,omitempty"`
}

var listeningLine = regexp.MustCompile(`Listening on (\S+)\n`)

func (o options) colyseus(ctx context.Context) (contender, error) {
	if err := installPeer(ctx); err != nil {
		return contender{}, fmt.Errorf("cannot install Colyseus, which needs Node 22 or newer; --no-colyseus leaves it out: %w", err)
	}
	w, err := world.Load(o.World)
	if err != nil {
		return contender{}, err
	}
	_, corner := w.Ground.Bounds()
	settings := peerSettings{
		Players: o.Players,
		Seconds: o.Seconds + spareSeconds,
		Width:   corner.X,
		Depth:   corner.Z,
		Radius:  w.ViewRadius,
	}
	return contender{
		name: "Colyseus",
		serve: func(ctx context.Context, t *trial) ([]*process, error) {
			server, err := settings.serve(ctx, t, o.TLS)
			return []*process{server}, err
		},
		play: settings.play,
	}, nil
}

func installPeer(ctx context.Context) error {
	if _, err := os.Stat(filepath.Join(peerFolder, "node_modules")); err == nil {
		return nil
	}
	npm := exec.CommandContext(ctx, "npm", "ci", "--ignore-scripts", "--engine-strict")
	npm.Dir = peerFolder
	if log, err := npm.CombinedOutput(); err != nil {
		return fmt.Errorf("%w\n%s", err, log)
	}
	return nil
}

func (s peerSettings) start(t *trial, name string) (*process, error) {
	argument, err := json.Marshal(s)
	if err != nil {
		return nil, err
	}
	return t.start(name, "node", filepath.Join(peerFolder, name+".js"), string(argument))
}

func (s peerSettings) serve(ctx context.Context, t *trial, secure bool) (*process, error) {
	if secure {
		s.CertFile = t.certFile()
		s.KeyFile = t.keyFile()
	}
	server, err := s.start(t, "server")
	if err != nil {
		return nil, err
	}
	return server, t.await(ctx, "Colyseus to listen", func() bool {
		if found := listeningLine.FindStringSubmatch(contents(server.stdout)); found != nil {
			t.url = found[1]
		}
		return t.url != ""
	})
}

func (s peerSettings) play(ctx context.Context, t *trial) (*process, error) {
	s.URL = t.url
	bots, err := s.start(t, "bots")
	if err != nil {
		return nil, err
	}
	return bots, t.await(ctx, "the bots to join", func() bool {
		return strings.Contains(contents(bots.stderr), "All have joined")
	})
}
