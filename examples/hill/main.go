// Command hill is a game server that plays king of the hill. docs/rules.md explains it.
package main

import (
	"context"
	"errors"
	"flag"
	"log"
	"net"
	"os"
	"os/signal"

	"ridgeline/gameserver"
	"ridgeline/shared/world"
)

func main() {
	login := flag.String("login", "http://127.0.0.1:7770", "the login server")
	file := flag.String("world", "", "a world file with two teams (default: the built-in one)")
	goal := flag.Int("goal", 60, "the seconds that win a round")
	computers := flag.Int("computers", 1, "how many computer players")
	flag.Parse()
	if err := serve(*login, *file, &hill{goal: int32(*goal), computers: *computers}); err != nil {
		log.Fatal(err)
	}
}

func serve(login, file string, mode *hill) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	w, err := world.Load(file)
	if err != nil {
		return err
	}
	if len(w.Teams) < 2 {
		return errors.New("the world needs two [[team]] sections")
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	server, err := gameserver.New(ctx, gameserver.Config{
		Name: "hill", World: w, Rules: mode, Listener: listener, LoginURL: login, Key: os.Getenv("RIDGELINE_KEY"),
	})
	if err != nil {
		return err
	}
	return server.Serve(ctx)
}
