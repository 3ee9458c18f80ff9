package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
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
		serve: func(ctx context.Context, t *trial) ([]*process, error) {
			return o.serveRidgeline(ctx, t, program, []string{"--name", "measured"})
		},
		play: func(ctx context.Context, t *trial) (*process, error) {
			return o.playRidgeline(ctx, t, cmp.Or(o.BotsFrom, program))
		},
	}
}

func (o options) realm(program string) contender {
	var servers [][]string
	for i := range o.Realm {
		servers = append(servers, []string{"--name", fmt.Sprint("measured-", i+1), "--realm", "measured"})
	}
	o.Loadtest = append([]string{"--realm", "measured"}, o.Loadtest...)
	c := o.ridgeline(fmt.Sprint("A realm of ", o.Realm), program)
	c.serve = func(ctx context.Context, t *trial) ([]*process, error) {
		return o.serveRidgeline(ctx, t, program, servers...)
	}
	return c
}

// serveRidgeline takes the flags of each game server.
func (o options) serveRidgeline(ctx context.Context, t *trial, program string, servers ...[]string) ([]*process, error) {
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
	stack, err := t.start("stack", program, up...)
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

	if o.OnePort {
		return []*process{stack}, awaitPlayers(ctx, t, 1, 0)
	}
	t.support = stack
	var games []*process
	for i, flags := range servers {
		game, err := t.start(fmt.Sprint("server-", i+1), program, slices.Concat([]string{"game"}, flags, gameFlags)...)
		if err != nil {
			return nil, err
		}
		games = append(games, game)
	}
	return games, awaitPlayers(ctx, t, len(games), 0)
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
	if err := awaitPlayers(ctx, t, 1, nearlyAll); err != nil {
		return nil, fmt.Errorf("not all the bots got in; if the server was too busy, try fewer --players: %w", err)
	}
	return bots, nil
}

func awaitPlayers(ctx context.Context, t *trial, servers, players int) error {
	return t.await(ctx, fmt.Sprintf("game servers with %d players", players), func() bool {
		counts := playersOnEach(ctx, t)
		total := 0
		for _, count := range counts {
			total += count
		}
		return len(counts) >= servers && total >= players
	})
}

// playersOnEach returns nothing while the login server does not answer.
func playersOnEach(ctx context.Context, t *trial) (counts []int) {
	servers, _ := loginapi.Client{URL: t.url}.Servers(ctx)
	for _, server := range servers {
		counts = append(counts, server.Players)
	}
	return counts
}
