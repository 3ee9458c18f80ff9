package main

import (
	"errors"
	"fmt"
	"net"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"time"

	"ridgeline/client/session"
	"ridgeline/e2e/internal/released"
	"ridgeline/shared/building"
	"ridgeline/shared/loginapi"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/shared/world"
)

// converse uses every route, and has two players use every message.
func (r *recorder) converse() {
	login := httptest.NewServer(r.tape.tapLogin(r.addresses.LoginURL))
	defer login.Close()
	address := freeAddress()
	game := httptest.NewServer(r.tape.tapGame("ws://" + address))
	defer game.Close()

	stranger := loginapi.Client{URL: login.URL}
	alice := r.signUp(stranger, "alice", "Alice")
	bob := r.signUp(stranger, "bob", "Bøb")
	must(alice.Login.CreateCharacter(r.ctx, "Алиса"))
	r.beRefused(stranger, alice)

	worldFile := filepath.Join(r.out, outpost)
	stop := start(r.command("ridgelined", "game", "--name", "outpost", "--login", login.URL, "--key", released.ServerKey,
		"--world", worldFile, "--listen", address, "--public-url", "ws"+strings.TrimPrefix(game.URL, "http"), "--warning", "0s"))
	defer stop()
	eventually("the game server listens", func() bool { return listens(address) })
	var server loginapi.Server
	eventually("the game server is listed", func() bool {
		time.Sleep(500 * time.Millisecond)
		for _, listed := range must(stranger.Servers(r.ctx)) {
			server = listed
		}
		return server.ID != 0
	})
	must(session.Ping(r.ctx, server.URL))
	alice.ServerID = server.ID
	bob.ServerID = server.ID
	r.play(must(world.Load(worldFile)), alice, bob)

	time.Sleep(2 * time.Second) // for the last saves
	must(alice.Login.Characters(r.ctx))
	must(stranger.Leaderboard(r.ctx))
	check(must(stranger.LogIn(r.ctx, "ALICE", released.Password)).LogOut(r.ctx))
	check(must(bob.Login.ChangePassword(r.ctx, released.Password, released.Password)).LogOutEverywhere(r.ctx))
}

func (r *recorder) signUp(stranger loginapi.Client, account, character string) session.Config {
	check(stranger.Register(r.ctx, account, released.Password))
	login := must(stranger.LogIn(r.ctx, account, released.Password))
	return session.Config{Login: login, CharacterID: must(login.CreateCharacter(r.ctx, character)).ID}
}

func (r *recorder) beRefused(stranger loginapi.Client, player session.Config) {
	refused := func(err error) {
		if loginapi.CodeOf(err) == "" {
			panic(fmt.Sprint("expected a refusal, and got ", err))
		}
	}
	refused(stranger.Register(r.ctx, "Alice", released.Password))
	refused(stranger.Register(r.ctx, "two words", released.Password))
	refused(stranger.Register(r.ctx, "carol", "short"))
	refused(errorOf(stranger.LogIn(r.ctx, "alice", "not the password")))
	refused(errorOf(stranger.Characters(r.ctx)))
	refused(errorOf(player.Login.Ticket(r.ctx, 99, player.CharacterID)))
}

func errorOf[T any](_ T, err error) error { return err }

// play has Alice and Bøb meet by the elevator, upstairs. She tags him, calls the car, walks, loses
// her link, resumes and leaves. He is muted and kicked.
func (r *recorder) play(w *world.World, aliceConfig, bobConfig session.Config) {
	const north, east, south, west = 0, 1 << 14, -1 << 15, -1 << 14
	elevator := w.Site.Lifts[0].Low
	elevator.Y += building.StoreyMetres
	at := w.Site.Landing(0, elevator)
	const insert = "INSERT INTO positions VALUES (%d, '%s', %g, %g, %g, 1.5)"
	r.sql(fmt.Sprintf(insert, aliceConfig.CharacterID, w.Name, at.X, at.Y, at.Z))
	r.sql(fmt.Sprintf(insert, bobConfig.CharacterID, w.Name, at.X+4, at.Y, at.Z))

	bob := must(session.Join(r.ctx, bobConfig))
	defer bob.Close()
	alice := must(session.Join(r.ctx, aliceConfig))
	defer alice.Close()
	var bobEnded error
	act := func(ticks int, hers, his movement.Input) {
		end := time.Now().Add(time.Duration(ticks) * movement.Tick)
		for time.Now().Before(end) {
			check(alice.Update(time.Now(), hers))
			bobEnded = bob.Update(time.Now(), his)
			time.Sleep(5 * time.Millisecond)
		}
	}
	var still movement.Input
	act(6, movement.Input{Yaw: north}, still)
	check(alice.Chat(protocol.Chat{Channel: protocol.Say, Text: "hello, 世界"}))
	check(bob.Chat(protocol.Chat{Channel: protocol.Whisper, To: "Alice", Text: "psst"}))
	act(2, movement.Input{Yaw: north, Buttons: movement.Use}, still)
	act(14, movement.Input{Buttons: movement.Scores}, movement.Input{Yaw: east, Pitch: 8000, Buttons: movement.Fire})
	act(20, movement.Input{Yaw: east, Buttons: movement.Fire}, still)
	check(alice.Chat(protocol.Chat{Channel: protocol.Global, Text: "got you"}))
	check(bob.Chat(protocol.Chat{Channel: protocol.Team, Text: "ouch"}))
	act(8, movement.Input{Yaw: west, Buttons: movement.Forward | movement.Crouch}, movement.Input{Buttons: movement.Forward})
	act(18, movement.Input{Yaw: south, Buttons: movement.Left | movement.Jump}, movement.Input{Buttons: movement.Back | movement.Right})

	r.sql("SELECT admin.mute('bob', '2999-01-01 00:00Z', 'shouting'), admin.kick('bob', 'for the record')")
	eventually("Bøb is kicked", func() bool {
		act(1, still, still)
		_, isGoodbye := errors.AsType[protocol.Goodbye](bobEnded)
		return isGoodbye
	})
	connections := r.tape.connectionCount()
	r.tape.cutNewest()
	eventually("Alice resumes", func() bool {
		act(1, still, still)
		return r.tape.connectionCount() > connections
	})
	act(10, movement.Input{Yaw: east, Buttons: movement.Forward}, still)
}

// administer adds what only admins can, and the oddities that the release allowed.
func (r *recorder) administer() {
	stranger := loginapi.Client{URL: r.addresses.LoginURL}
	// Each of these is an account of its own, and the first's character has another account's name.
	r.signUp(stranger, "Əli", "carol")
	r.signUp(stranger, "əli", "əli")
	r.signUp(stranger, "mallory", "Mallory")
	for _, statement := range []string{
		fmt.Sprintf("SELECT admin.create_account('carol', '%s')", released.Password), // bcrypt
		fmt.Sprintf("SELECT admin.create_account('trudy', '%s')", released.Password),
		"SELECT admin.ban('trudy', 'a long holiday', '2999-01-01 00:00Z')",
		`UPDATE characters SET xp = 5000000000, stats = '{"tags": 3.0, "laps": -2}' WHERE name = 'Алиса'`,
		"CREATE ROLE moderator",
		"SELECT admin.grant_to('moderator')",
		"REVOKE EXECUTE ON FUNCTION admin.set_password FROM moderator",
	} {
		r.sql(statement)
	}
	run(r.command("ridgelined", "account", "ban", "mallory", "aimbot"))
	run(r.command("ridgelined", "key", "create", "retired"))
	run(r.command("ridgelined", "key", "revoke", "retired"))
	run(r.command("ridgelined", "account", "registration", "closed"))
}

func freeAddress() string {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	defer listener.Close()
	return listener.Addr().String()
}

func listens(address string) bool {
	conn, err := net.Dial("tcp", address)
	return err == nil && conn.Close() == nil
}
