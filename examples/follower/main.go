// Command follower is a bot that follows the nearest person it can see. docs/rules.md explains it.
package main

import (
	"context"
	"errors"
	"flag"
	"log"
	"os"
	"os/signal"
	"time"

	"ridgeline/client/session"
	"ridgeline/shared/loginapi"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/terrain"
)

func main() {
	login := flag.String("login", "http://127.0.0.1:7770", "the login server")
	name := flag.String("name", "Follower", "its account and character, which are made if need be; the password is $BOT_PASSWORD")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := play(ctx, *login, *name, os.Getenv("BOT_PASSWORD"))
	stop()
	if err != nil {
		log.Fatal(err)
	}
}

func play(ctx context.Context, url, name, password string) error {
	s, err := join(ctx, loginapi.Client{URL: url}, name, password)
	if err != nil {
		return err
	}
	defer s.Close()
	greeted := map[int64]bool{}
	for ctx.Err() == nil {
		controls := movement.Input{Yaw: s.Self().Yaw}
		if leader, way, ok := nearest(s); ok {
			controls.Yaw, controls.Pitch = movement.Towards(way)
			if way.Len() > 3 {
				controls.Buttons = movement.Forward
			} else if !greeted[leader.ID] {
				greeted[leader.ID] = s.Chat(protocol.Chat{Channel: protocol.Say, Text: "Lead on, " + leader.Name}) == nil
			}
		}
		if err := s.Update(time.Now(), controls); err != nil {
			return err
		}
		time.Sleep(time.Until(s.Due()) + time.Millisecond)
	}
	return nil
}

func nearest(s *session.Session) (who session.Character, way terrain.Vec3, ok bool) {
	for _, other := range s.AppendOthers(nil) {
		to := other.Feet.Sub(s.Self().Feet)
		nearer := !ok || to.Len() < way.Len()
		if nearer && !other.Computer {
			who = other
			way = to
			ok = true
		}
	}
	return who, way, ok
}

// join takes the first server on the list.
func join(ctx context.Context, login loginapi.Client, name, password string) (*session.Session, error) {
	if err := login.Register(ctx, name, password); err != nil && loginapi.CodeOf(err) != loginapi.CodeNameTaken {
		return nil, err
	}
	login, err := login.LogIn(ctx, name, password)
	if err != nil {
		return nil, err
	}
	characters, err := login.Characters(ctx)
	if err == nil && len(characters) == 0 {
		characters = make([]loginapi.Character, 1)
		characters[0], err = login.CreateCharacter(ctx, name)
	}
	servers, listErr := login.Servers(ctx)
	if err := errors.Join(err, listErr); err != nil {
		return nil, err
	}
	if len(servers) == 0 {
		return nil, errors.New("no game server is running")
	}
	return session.Join(ctx, session.Config{Login: login, ServerID: servers[0].ID, CharacterID: characters[0].ID})
}
