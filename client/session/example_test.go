package session_test

import (
	"context"
	"fmt"
	"log"
	"time"

	"ridgeline/client/session"
	"ridgeline/shared/loginapi"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
)

// A whole bot: it makes an account, joins the first game server on the list, and runs north for
// five seconds. Start "ridgelined up" first.
func Example() {
	ctx := context.Background()
	login := loginapi.Client{URL: "http://127.0.0.1:7770"}
	if err := login.Register(ctx, "Rover", "a long password"); err != nil {
		log.Fatal(err)
	}
	login, err := login.LogIn(ctx, "Rover", "a long password")
	if err != nil {
		log.Fatal(err)
	}
	character, err := login.CreateCharacter(ctx, "Rover")
	if err != nil {
		log.Fatal(err)
	}
	servers, err := login.Servers(ctx)
	if err != nil {
		log.Fatal(err)
	}
	if len(servers) == 0 {
		log.Fatal("no game server is running")
	}

	s, err := session.Join(ctx, session.Config{
		Login:       login,
		ServerID:    servers[0].ID,
		CharacterID: character.ID,
		OnChat:      func(line protocol.Chat) { fmt.Printf("%s: %s\n", line.From, line.Text) },
	})
	if err != nil {
		log.Fatal(err)
	}
	defer s.Close()

	for range 5 * movement.TickRate {
		time.Sleep(movement.Tick)
		if err := s.Update(time.Now(), movement.Input{Buttons: movement.Forward}); err != nil {
			fmt.Println("the session has ended:", err)
			return
		}
	}
	fmt.Println("Rover is at", s.Self().Feet)
}

// A bot that shoots at the first opponent it knows of. It aims at where AppendOthers says that they are,
// which is slightly in the past: the server allows for that.
func ExampleSession_AppendOthers() {
	var s *session.Session // from session.Join

	var others []session.Character
	for now := range time.Tick(movement.Tick) {
		var controls movement.Input
		self := s.Self()
		others = s.AppendOthers(others[:0])
		for _, other := range others {
			if other.Team != self.Team && !other.Out {
				controls.Yaw, controls.Pitch = movement.Towards(other.Feet.Sub(self.Feet))
				controls.Buttons = movement.Fire
				break
			}
		}
		if err := s.Update(now, controls); err != nil {
			fmt.Println("the session has ended:", err)
			return
		}
	}
}

// A server browser measures each game server before the player has logged in.
func ExamplePing() {
	ctx := context.Background()
	login := loginapi.Client{URL: "http://127.0.0.1:7770"}
	servers, err := login.Servers(ctx)
	if err != nil {
		log.Fatal(err)
	}
	for _, server := range servers {
		roundTrip, err := session.Ping(ctx, server.URL)
		if err != nil {
			fmt.Println(server.Name, "cannot be reached:", err)
			continue
		}
		fmt.Println(server.Name, roundTrip)
	}
}
