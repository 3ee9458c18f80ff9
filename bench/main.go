// Command bench measures what a player costs a Ridgeline game server, and a Colyseus one. See README.md.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"syscall"

	"github.com/alecthomas/kong"
)

type options struct {
	Players    int      `default:"750" help:"How many bots play."`
	Seconds    int      `default:"10" help:"How long each measurement lasts."`
	Rounds     int      `default:"1" help:"How many times to measure each server. They take turns."`
	World      string   `default:"bench/world.toml" type:"existingfile" help:"The world file."`
	TLS        bool     `help:"Have the bots connect over TLS."`
	OnePort    bool     `help:"Measure 'ridgelined up', which is also the login server, instead of 'ridgelined game'."`
	Realm      int      `placeholder:"N" help:"Measure a realm of so many game servers too."`
	Ridgelined []string `type:"existingfile" placeholder:"FILE" help:"Measure this build of ridgelined too. May be repeated."`
	BotsFrom   string   `type:"existingfile" placeholder:"FILE" help:"Play with this ridgelined's bots (default: each build's own)."`
	Colyseus   bool     `default:"true" negatable:"" help:"Measure Colyseus too."`
	Loadtest   []string `arg:"" optional:"" help:"More flags for 'ridgelined loadtest', after --."`
}

func main() {
	var o options
	command := kong.Parse(&o, kong.Name("go run ./bench"), kong.Description("Run this from the top of the repository."))
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := o.run(ctx)
	stop()
	command.FatalIfErrorf(err)
}

func (o options) check() error {
	switch {
	case runtime.GOOS != "linux":
		return errors.New("the benchmark reads /proc, so it runs only on Linux")
	case o.Players < 1 || o.Seconds < 1 || o.Rounds < 1:
		return errors.New("--players, --seconds and --rounds must be at least 1")
	case o.Realm > 0 && o.OnePort:
		return errors.New("--realm starts game servers of its own, so it cannot go with --one-port")
	case o.Colyseus && len(o.Loadtest) > 0:
		return errors.New("the bots for Colyseus only walk, and take no loadtest flags; add --no-colyseus")
	}
	return nil
}

func (o options) run(ctx context.Context) error {
	if err := o.check(); err != nil {
		return err
	}
	folder, err := makeFolder()
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	contenders, err := o.prepare(ctx, folder)
	if err != nil {
		return err
	}

	results := make([][]result, len(contenders))
	for range o.Rounds {
		for i, c := range contenders {
			fmt.Fprintf(os.Stderr, "Measuring %s\n", c.name)
			r, err := o.measure(ctx, c, folder)
			if err != nil {
				return fmt.Errorf("%s: %w", c.name, err)
			}
			if err := json.NewEncoder(os.Stdout).Encode(r); err != nil {
				return err
			}
			results[i] = append(results[i], r)
		}
	}
	return printTable(os.Stderr, results)
}

func makeFolder() (string, error) {
	folder, err := os.MkdirTemp("", "ridgeline-bench-")
	if err != nil {
		return "", err
	}
	return folder, os.Chmod(folder, 0o755) // under root, PostgreSQL runs as another user
}

// prepare builds and installs everything first, so that none of that runs beside a measurement.
func (o options) prepare(ctx context.Context, folder string) ([]contender, error) {
	checkout, err := buildRidgelined(ctx, folder)
	if err != nil {
		return nil, err
	}
	contenders := []contender{o.ridgeline("Ridgeline", checkout)}
	if o.Realm > 0 {
		contenders = append(contenders, o.realm(checkout))
	}
	for _, program := range o.Ridgelined {
		contenders = append(contenders, o.ridgeline(program, program))
	}
	if !o.Colyseus {
		return contenders, nil
	}
	peer, err := o.colyseus(ctx)
	return append(contenders, peer), err
}
