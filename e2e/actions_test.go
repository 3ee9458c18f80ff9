package e2e

import (
	"errors"
	"io/fs"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"ridgeline/gameserver"
	"ridgeline/gameserver/games/homestead"
	"ridgeline/gameserver/rules"
	"ridgeline/internal/socket"
	"ridgeline/internal/testenv"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/shared/world"
)

const mintContent = `
[game]
name = "mint"

[character]
starts_with = { wall = 1 }

[kind.coin]
model = "coin"

[kind.wall]
model = "wall"
solid = true
placeable = true

[action.mint]
gives = { coin = 1 }
`

// mint is the least game with things. Its one action makes a coin.
type mint struct {
	minted func() // if set, it is called within the action
}

func (mint) Content() fs.FS     { return fstest.MapFS{"game.toml": {Data: []byte(mintContent)}} }
func (mint) Join(rules.Player)  {}
func (mint) Leave(rules.Player) {}
func (mint) Tick()              {}

func (m mint) Start(g rules.Game) {
	g.OnAction("mint", func(rules.Action) error {
		if m.minted != nil {
			m.minted()
		}
		return nil
	})
}

// perform does an action, and waits until it has succeeded.
func (p *player) perform(action protocol.Action) (number uint32) {
	p.t.Helper()
	var err error
	p.do(func() { number, err = p.session.Act(action) })
	testenv.Must(p.t, err)
	var outcome protocol.Outcome
	p.until("the action is answered", func() bool {
		if len(p.outcomes) > 0 {
			outcome = p.outcomes[0]
			p.outcomes = p.outcomes[1:]
		}
		return outcome.Number != 0
	})
	if outcome != (protocol.Outcome{Number: number}) {
		p.t.Fatalf("action %d, %s, was answered with %+v", number, action.Name, outcome)
	}
	return number
}

// awaitStack waits until the bag has just so many of a kind, and returns their slot.
func (p *player) awaitStack(kind string, count int) (slot protocol.Slot) {
	p.t.Helper()
	p.until("the bag has the "+kind, func() bool {
		i := slices.IndexFunc(p.session.Bag().Slots, func(s protocol.Stack) bool {
			return s.Kind == p.session.Catalogue().Number(kind) && s.Count == count
		})
		slot.Index = int16(i)
		return i >= 0
	})
	return slot
}

func TestAnActionSentAgainAfterAReconnectionHappensOnce(t *testing.T) {
	r := startRealm(t)
	listener := testenv.Listen(t)
	link := startRelay(t, listener.Addr().String(), 0, 0)
	cut := sync.OnceFunc(func() { link.setBroken(false) }) // the action is done, and its outcome is lost
	server, _ := r.game(gameserver.Config{Name: "a", Rules: mint{minted: cut}, Listener: listener, PublicURL: "ws://" + link.address})
	p := r.join("ann", server)

	p.perform(protocol.Action{Name: "mint"})
	if number := p.perform(protocol.Action{Name: "mint"}); number != 2 {
		t.Errorf("the action after resuming has the number %d", number)
	}
	p.awaitStack("coin", 2)
	p.do(func() {
		if n := p.session.Stats().Disconnects; n != 1 {
			t.Errorf("there were %d disconnections", n)
		}
	})

	// Joining by ticket starts the numbers again, even though the character is still in the world.
	again := r.join("ann", server)
	again.perform(protocol.Action{Name: "mint"})
	again.awaitStack("coin", 3)
}

func TestWalkingIntoAPlacedWallIsPredicted(t *testing.T) {
	r := startRealm(t)
	flat := testenv.Load(t, world.Load, testenv.WorldFile(t, 129, testenv.Flat, testenv.SpawnAt(20, 64, 1)))
	server, _ := r.game(gameserver.Config{Name: "a", Rules: mint{}, World: flat})
	p := r.join("ann", server)
	start := p.walkEast(8) // nothing can be built where people arrive
	wallX := start.X + 4
	p.perform(protocol.Action{Name: protocol.ActionPlace, From: p.awaitStack("wall", 1), X: wallX, Z: start.Z, Yaw: goEast.Yaw})
	p.until("the wall is known", func() bool { return len(p.session.AppendThings(nil, start, 10)) == 1 })

	p.hold(goEast)
	p.until("the wall is reached", func() bool { return p.report.Feet.X > wallX-0.75 })
	p.ticks(movement.TickRate / 2)
	p.do(func() {
		if off := p.session.Stats().LargestCorrection; off > 0 || p.report.Feet.X > wallX {
			t.Errorf("the character is at %v with the wall at x = %v, and was corrected by %v m", p.report.Feet, wallX, off)
		}
	})
}

func TestAPlayerOfAGameWithThingsWaitsForTheSameServer(t *testing.T) {
	r := startRealm(t)
	home, stop := r.game(gameserver.Config{Name: "home", Rules: mint{}})
	r.game(gameserver.Config{Name: "copy", Rules: mint{}})
	r.game(gameserver.Config{Name: "other game"})
	p := r.join("ann", home)
	watcher := r.join("bob", r.serverID("copy"))
	p.perform(protocol.Action{Name: "mint"})

	stop()
	watcher.ticks(2 * movement.TickRate) // time for several attempts
	r.game(gameserver.Config{Name: "home", Rules: mint{}})
	p.until("the player is back", func() bool { return p.session.Stats().Disconnects > 0 && p.session.Reconnecting() == nil })
	p.perform(protocol.Action{Name: "mint"})
	p.awaitStack("coin", 2)
	p.do(func() {
		if p.session.ServerID() != home {
			t.Errorf("the player is on server %d; want %d", p.session.ServerID(), home)
		}
	})
}

func TestARejoinNeverLeadsIntoAnotherGame(t *testing.T) {
	r := startRealm(t)
	first, stop := r.game(gameserver.Config{Name: "a"})
	r.game(gameserver.Config{Name: "b", Rules: mint{}})
	p := r.join("ann", first)
	watcher := r.join("bob", r.serverID("b"))

	stop()
	watcher.ticks(2 * movement.TickRate) // time for several attempts
	p.do(func() {
		if p.session.Reconnecting() == nil || p.err != nil {
			t.Fatalf("the player is on server %d, with the error %v", p.session.ServerID(), p.err)
		}
	})
	r.game(gameserver.Config{Name: "a", Rules: mint{}})
	p.until("the session ends", func() bool { return p.err != nil && strings.Contains(p.err.Error(), "another game") })
}

func TestHomesteadTellsAnOldClientToUpdateAndLeavesItsTicket(t *testing.T) {
	r := startRealm(t)
	server, _ := r.game(gameserver.Config{Name: "a", Rules: homestead.New()})
	ann := r.account("ann")
	ticket, err := ann.Login.Ticket(t.Context(), server, ann.CharacterID)
	testenv.Must(t, err)
	greet := func(features protocol.Features) []byte {
		conn, err := socket.Dial(t.Context(), ticket.URL, protocol.MaxServerMessage, false)
		testenv.Must(t, err)
		defer conn.Close(nil, func() {})
		testenv.Must(t, conn.Write(t.Context(), protocol.Hello{Credential: ticket.Ticket, Features: features}.Append(nil)))
		answer, err := conn.Read(t.Context())
		testenv.Must(t, err)
		return slices.Clone(answer)
	}

	why, goodbyeErr := protocol.DecodeGoodbye(greet(protocol.FeatureMarkerRemoval))
	_, welcomeErr := protocol.DecodeWelcome(greet(protocol.KnownFeatures()))
	testenv.Must(t, errors.Join(goodbyeErr, welcomeErr))
	if why.Code != protocol.CodeOldClient || why.Retry || !strings.Contains(why.Message, "newer client") {
		t.Errorf("the old client was told %+v", why)
	}
}
