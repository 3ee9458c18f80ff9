//go:build unix

package e2e

import (
	"fmt"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"ridgeline/client/session"
	"ridgeline/gameserver"
	"ridgeline/gameserver/rules"
	"ridgeline/internal/testenv"
	"ridgeline/shared/loginapi"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/terrain"
)

// burden is a game with a hundred statues, whose ticks take 80 ms while it is heavy.
type burden struct {
	heavy   atomic.Bool
	game    rules.Game
	statues []rules.Player
}

func (b *burden) Start(g rules.Game) { b.game = g }
func (b *burden) Join(rules.Player)  {}
func (b *burden) Leave(rules.Player) {}

func (b *burden) Think(*rules.Senses) movement.Input { return movement.Input{} }

func (b *burden) Tick() {
	if !b.heavy.Load() {
		for _, statue := range b.statues {
			b.game.Dismiss(statue)
		}
		b.statues = nil
		return
	}
	for len(b.statues) < 100 {
		statue := b.game.AddComputer(fmt.Sprint("CPU ", len(b.statues)), b)
		statue.Place(terrain.Vec3{X: 120, Z: float32(10 + len(b.statues))}, 0)
		b.statues = append(b.statues, statue)
	}
	time.Sleep(80 * time.Millisecond)
}

func TestThoseWhoAreSlowToLoadTheWorldHoldUpNobody(t *testing.T) {
	testenv.Long(t)
	r := startRealm(t)
	server, _ := r.game(gameserver.Config{Name: "a"})
	url := testenv.Query(t, r.db, "SELECT url FROM servers")
	const slow = 110
	testenv.Exec(t, r.db, fmt.Sprintf(`
		INSERT INTO accounts (name, password_hash) SELECT 'slow' || i, (SELECT hash_password('secret123')) FROM generate_series(1, %d) i;
		INSERT INTO characters (account_id, name) SELECT id, name FROM accounts;
		INSERT INTO tickets (ticket_hash, character_id, server_id, expires_at)
		SELECT secret_hash(name), id, %d, now() + '1 hour' FROM characters`, slow, server))
	for i := range slow {
		ws := dial(t, url)
		testenv.Must(t, ws.WriteMessage(websocket.BinaryMessage, protocol.Hello{Credential: fmt.Sprint("slow", i+1)}.Append(nil)))
		_, answer, err := ws.ReadMessage()
		if err != nil || protocol.KindOf(answer) != protocol.KindWelcome {
			t.Fatalf("number %d got %q, %v", i+1, answer, err)
		}
	}
	r.join("Alice", server).ticks(1)
}

func TestAnOverloadedServerTurnsNewcomersAwayAndThenTakesThemAgain(t *testing.T) {
	testenv.Long(t)
	r := startRealm(t)
	mode := &burden{}
	server, _ := r.game(gameserver.Config{Name: "a", Rules: mode})
	alice := r.join("Alice", server)
	bob := r.account("Bob")
	bob.ServerID = server

	early, err := bob.Login.Ticket(t.Context(), server, bob.CharacterID)
	testenv.Must(t, err)

	mode.heavy.Store(true)
	r.await("it says that it is busy", "SELECT busy FROM admin.servers")
	servers, err := loginapi.Client{URL: r.LoginURL}.Servers(t.Context())
	if err != nil || !servers[0].Busy || servers[0].Capacity != servers[0].Players {
		t.Errorf("the list is %+v, %v", servers, err)
	}
	if table := expectSuccess(t, ridgelined(t, "status", "--login", r.LoginURL)); !strings.Contains(table, "1, busy") {
		t.Errorf("the status is\n%s", table)
	}
	if _, err := session.Join(t.Context(), bob); loginapi.CodeOf(err) != loginapi.CodeBusy {
		t.Errorf("a newcomer got %v", err)
	}
	if why := say(t, early.URL, protocol.Hello{Credential: early.Ticket}.Append(nil)); why.Code != protocol.CodeBusy || !why.Retry {
		t.Errorf("a newcomer who already had a ticket was told %#v", why)
	}
	alice.walkEast(3)

	mode.heavy.Store(false)
	r.await("it has room again", "SELECT NOT busy AND capacity > players FROM admin.servers")
	r.join("Bob", server).ticks(1)
}
