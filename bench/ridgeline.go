package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"

	"ridgeline/shared/loginapi"
)

func buildRidgelined(ctx context.Context, folder string) (string, error) {
	program := filepath.Join(folder, "ridgelined")
	log, err := exec.CommandContext(ctx, "go", "build", "-o", program, "./cmd/ridgelined").CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("cannot build ridgelined: %w\n%s", err, log)
	}
	return program, nil
}

func (o options) ridgeline(name, program string) contender {
	return contender{
		name: name,
		serve: func(ctx context.Context, t *trial) (*process, error) {
			return o.serveRidgeline(ctx, t, program)
		},
		play: func(ctx context.Context, t *trial) (*process, error) {
			return o.playRidgeline(ctx, t, cmp.Or(o.BotsFrom, program))
		},
	}
}

func (o options) serveRidgeline(ctx context.Context, t *trial, program string) (*process, error) {
	gameFlags := []string{"--world", o.World}
	if o.TLS {
		gameFlags = append(gameFlags, "--tls-cert", t.certFile(), "--tls-key", t.keyFile())
	}
	up := []string{"up", "--listen", "127.0.0.1:0"}
	if o.OnePort {
		up = append(up, gameFlags...)
	} else {
		up = append(up, "--game-servers", "0")
	}
	server, err := t.start("stack", program, up...)
	if err != nil {
		return nil, err
	}
	err = t.await(ctx, "the login server", func() bool {
		t.url = loginURL(t.dataDir())
		return t.url != ""
	})
	if err != nil {
		return nil, err
	}

	if !o.OnePort {
		game := append([]string{"game", "--name", "measured"}, gameFlags...)
		server, err = t.start("server", program, game...)
		if err != nil {
			return nil, err
		}
	}
	return server, awaitPlayers(ctx, t, 0)
}

// loginURL returns "" until the stack is running.
func loginURL(dataDir string) string {
	var addresses struct {
		LoginURL string `json:"login_url"`
	}
	file, err := os.ReadFile(filepath.Join(dataDir, "local.json"))
	if err != nil || json.Unmarshal(file, &addresses) != nil {
		return ""
	}
	return addresses.LoginURL
}

func (o options) playRidgeline(ctx context.Context, t *trial, program string) (*process, error) {
	args := []string{
		"loadtest", "--json",
		"--bots", strconv.Itoa(o.Players),
		"--duration", fmt.Sprintf("%ds", o.Seconds+spareSeconds),
	}
	bots, err := t.start("bots", program, append(args, o.Loadtest...)...)
	if err != nil {
		return nil, err
	}
	nearlyAll := max(o.Players*98/100, 1) // under --churn, a few are always away
	if err := awaitPlayers(ctx, t, nearlyAll); err != nil {
		return nil, fmt.Errorf("not all the bots got in; if the server was too busy, try fewer --players: %w", err)
	}
	return bots, nil
}

func awaitPlayers(ctx context.Context, t *trial, players int) error {
	return t.await(ctx, fmt.Sprintf("a game server with %d players", players), func() bool {
		servers, err := loginapi.Client{URL: t.url}.Servers(ctx)
		return err == nil && len(servers) > 0 && servers[0].Players >= players
	})
}
