//go:build unix

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"ridgeline/client/session"
	"ridgeline/internal/testenv"
	"ridgeline/shared/loginapi"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/terrain"
)

// border is where the four tiles of a frontier meet, both ways.
const border = loginapi.TileMetres

// quarters name as many servers as a frontier has tiles, so that each border is between two of them.
var quarters = []string{"a", "b", "c", "d"}

const frontierContent = `
[game]
name = "frontier"
realm = %d

[character]
health = 10000
damage = 10
heal_seconds = 0
fight_each_other = true
starts_with = { chest = 1, coin = 20 }

[kind.coin]
model = "coin"
stack = 1000

[kind.chest]
model = "chest"
solid = true
placeable = true
slots = 4

[kind.ox]
model = "deer"
creature = { temper = "calm", health = 15, roam = 0, gives = { coin = 1 }, xp = 7 }
`

// frontierFile writes a level world of four tiles, with a small game that needs no Go.
func frontierFile(t *testing.T, heights testenv.Heights, compatibility int) string {
	t.Helper()
	file := testenv.WorldFile(t, 2*border, heights, testenv.SpawnAt(20, 20, 2))
	dir := filepath.Dir(file)
	text, err := os.ReadFile(file)
	testenv.Must(t, err)
	testenv.Must(t, os.Mkdir(filepath.Join(dir, "data"), 0o755))
	testenv.Write(t, dir, "data/game.toml", fmt.Appendf(nil, frontierContent, compatibility))
	return testenv.Write(t, dir, "world.toml", append([]byte("content = 'data'\n"), text...))
}

// frontier is a realm of real processes, with one login server that keeps its address.
type frontier struct {
	*fleet
	login *testenv.Process
}

// startFrontier starts the login server, and no game server.
func startFrontier(t *testing.T, loginFlags ...string) *frontier {
	t.Helper()
	address := fmt.Sprint("127.0.0.1:", freePort(t))
	r := realmAt(t, testenv.Addresses{DatabaseURL: migrated.Copy(t), LoginURL: "http://" + address})
	r.ServerKey = testenv.Query(t, r.db, "SELECT admin.create_server_key('frontier')")
	f := &frontier{
		fleet: &fleet{
			realm:      r,
			world:      frontierFile(t, testenv.Flat, 1),
			flags:      []string{"--realm", "home", "--metrics-listen", "127.0.0.1:0"},
			running:    map[string]*testenv.Process{},
			loginFlags: append([]string{"--listen", address}, loginFlags...),
		},
	}
	f.startLogin()
	return f
}

func (f *frontier) startLogin() {
	f.Helper()
	f.login = ridgelined(f.T, append([]string{"login", "--database-url", f.DatabaseURL}, f.loginFlags...)...)
	f.login.Await(f, "server is at")
}

// share starts game servers, and waits until every tile has an owner and each server has its share.
func (f *fleet) share(names ...string) {
	f.Helper()
	for _, name := range names {
		f.spawn(name)
	}
	for _, name := range names {
		f.running[name].Await(f, " is running")
	}
	f.awaitShares(len(names))
}

// freeze stops a process where it is, and returns how to let it go on.
func freeze(t *testing.T, p *testenv.Process) (thaw func()) {
	t.Helper()
	testenv.Must(t, p.Process.Signal(syscall.SIGSTOP))
	thaw = func() { _ = p.Process.Signal(syscall.SIGCONT) } // it may have ended
	t.Cleanup(thaw)
	return thaw
}

// awaitShares waits until so many servers own all the tiles between them, and none is on its way to another.
func (r *realm) awaitShares(servers int) {
	r.Helper()
	r.await(fmt.Sprint(servers, " servers share the tiles"), fmt.Sprintf(
		"SELECT count(DISTINCT server) = %d AND bool_and(state = 'running') IS TRUE FROM admin.tiles", servers))
}

// ownerAt returns the name of the server that has the tile of a spot, or "".
func (r *realm) ownerAt(x, z float32) string {
	r.Helper()
	const query = "SELECT coalesce(max(server), '') FROM admin.tiles WHERE (x, z) = (%d, %d)"
	return testenv.Query(r, r.db, fmt.Sprintf(query, int(x/border), int(z/border)))
}

// serverOf returns the name of the server that has a player's character, or "".
func (r *realm) serverOf(p *player) string {
	r.Helper()
	const query = "SELECT coalesce(max(server), '') FROM admin.online JOIN characters c ON c.name = character WHERE c.id = %d"
	return testenv.Query(r, r.db, fmt.Sprintf(query, p.id))
}

// settle makes a character that was last at a spot, and logs its account in. It asks for the first server on the list.
func (r *realm) settle(name string, x, z float32) session.Config {
	r.Helper()
	c := session.Config{Login: loginapi.Client{URL: r.LoginURL}}
	servers, err := c.Login.Servers(r.Context())
	testenv.Must(r, err)
	c.ServerID = servers[0].ID
	testenv.Must(r, r.db.QueryRow(r.Context(), `
		WITH a AS (
			INSERT INTO accounts (name) VALUES ($1) RETURNING id, name, gen_random_uuid()::text AS token
		), s AS (
			INSERT INTO sessions SELECT secret_hash(token), id, now() + interval '1 hour' FROM a
		), c AS (
			INSERT INTO characters (account_id, name) SELECT id, name FROM a RETURNING id
		), p AS (
			INSERT INTO positions (character_id, world, x, y, z, yaw) SELECT id, $2, $3, 0, $4, 0 FROM c
		)
		SELECT c.id, token FROM a, c`, name, servers[0].World, x, z).Scan(&c.CharacterID, &c.Login.Token))
	return c
}

// joinAt brings a new player in at a spot.
func (r *realm) joinAt(name string, x, z float32) *player {
	r.Helper()
	return r.play(r.settle(name, x, z))
}

// meet brings in two players who face each other over a border, on two servers.
func (r *realm) meet() (west, east *player) {
	r.Helper()
	west = r.joinAt("Ann", border-1, 60)
	east = r.joinAt("Bob", border+1, 60)
	awaitSight(west, east)
	r.expectApart(west, east)
	return west, east
}

func (r *realm) expectApart(a, b *player) {
	r.Helper()
	if server := r.serverOf(a); server == r.serverOf(b) {
		r.Fatalf("both players are on the server %q", server)
	}
}

// awaitSight waits until each of the players knows all the others.
func awaitSight(players ...*player) {
	players[0].t.Helper()
	for _, p := range players {
		p.until("the players see each other", func() bool {
			return !slices.ContainsFunc(players, func(other *player) bool { return other != p && !p.sees(other) })
		})
	}
}

// drawn returns another player as this one draws them. Like sees and thing, it is for use within do or until.
func (p *player) drawn(other *player) (session.Character, bool) {
	for _, c := range p.others() {
		if c.ID == other.id {
			return c, true
		}
	}
	return session.Character{}, false
}

func (p *player) sees(other *player) bool {
	_, seen := p.drawn(other)
	return seen
}

// thing returns the id of a still thing of a kind that is near the player, or 0.
func (p *player) thing(kind string) int64 {
	for _, t := range p.session.AppendThings(nil, p.report.Feet, 12) {
		if t.Kind == p.session.Catalogue().Number(kind) {
			return t.ID
		}
	}
	return 0
}

func (p *player) awaitThing(kind string) (id int64) {
	p.t.Helper()
	p.until("there is a "+kind, func() bool {
		id = p.thing(kind)
		return id != 0
	})
	return id
}

func (p *player) stats() (stats session.Stats) {
	p.do(func() { stats = p.session.Stats() })
	return stats
}

func (p *player) expectNeverDisconnected() {
	p.t.Helper()
	p.do(func() {
		if n := p.session.Stats().Disconnects; n > 0 || p.err != nil {
			p.t.Errorf("%s was disconnected %d times, and has the error %v", p.session.Self().Name, n, p.err)
		}
	})
}

// headFor steers towards a spot, and reports whether the player is within a step of it.
func (p *player) headFor(to terrain.Vec3) (there bool) {
	way := to.Sub(p.session.Self().Feet)
	way.Y = 0
	p.controls.Buttons = 0
	if way.Len() < 0.5 {
		return true
	}
	p.controls.Yaw, _ = movement.Towards(way)
	p.controls.Buttons = movement.Forward
	return false
}

// walkTo goes in a straight line, and returns once the server agrees.
func (p *player) walkTo(x, z float32) {
	p.t.Helper()
	p.until("the walk is done", func() bool {
		return p.headFor(terrain.Vec3{X: x, Z: z}) && p.session.Self().Feet == p.report.Feet
	})
}

// patrol has the player run from each spot to the next, round and round, with a jump now and then.
func (p *player) patrol(spots ...terrain.Vec3) {
	p.do(func() {
		next := 0
		p.steer = func() {
			if p.headFor(spots[next%len(spots)]) {
				next++
			}
			if p.report.Tick%37 == 0 {
				p.controls.Buttons |= movement.Jump
			}
		}
	})
}

// awaitOutcome returns the refusal of the oldest action, or "".
func (p *player) awaitOutcome() (refusal string) {
	p.t.Helper()
	p.until("the action is answered", func() bool { return len(p.outcomes) > 0 })
	p.do(func() {
		refusal = p.outcomes[0].Refusal
		p.outcomes = p.outcomes[1:]
	})
	return refusal
}

const stocked = 5

// stock places the player's chest at a spot, for anyone to open, and puts that many coins in it.
func (p *player) stock(x, z float32) (chest int64) {
	p.t.Helper()
	p.perform(protocol.Action{Name: protocol.ActionPlace, From: p.awaitStack("chest", 1), X: x, Z: z})
	chest = p.awaitThing("chest")
	p.perform(protocol.Action{Name: protocol.ActionAccess, Target: chest, Text: protocol.AccessAnyone})
	p.perform(protocol.Action{Name: protocol.ActionOpen, Target: chest})
	into := protocol.Slot{Container: true}
	p.perform(protocol.Action{Name: protocol.ActionMove, From: p.awaitStack("coin", 20), To: into, Count: stocked})
	p.perform(protocol.Action{Name: protocol.ActionClose})
	return chest
}

// takeStock asks for those coins back, from the open chest.
var takeStock = protocol.Action{
	Name:  protocol.ActionMove,
	From:  protocol.Slot{Container: true},
	To:    protocol.Slot{Index: protocol.Anywhere},
	Count: stocked,
}

// awaitCoins waits until the stored coins are as described, such as "Ann 15, thing 5".
func (r *realm) awaitCoins(want string) {
	r.Helper()
	r.await("the coins are stored as "+want, fmt.Sprintf(`
		SELECT string_agg(who || ' ' || n, ', ' ORDER BY who COLLATE "C") IS NOT DISTINCT FROM '%s' FROM (
			SELECT CASE holder_kind WHEN 'character' THEN holder ELSE holder_kind END AS who, sum(count) AS n
			FROM admin.items WHERE kind = 'coin' GROUP BY 1) held`, want))
}

// expectWithin checks a time that the manual promises, and logs it.
func expectWithin(t *testing.T, promised time.Duration, what string, took time.Duration) {
	t.Helper()
	t.Logf("%s after %v", what, took.Round(10*time.Millisecond))
	if took > promised {
		t.Errorf("that is longer than %v", promised)
	}
}

// expectSoon is expectWithin for a time so short that a busy machine can spoil it. One try in three must keep to it.
func expectSoon(t *testing.T, promised time.Duration, what string, try func() time.Duration) {
	t.Helper()
	took := try()
	for tries := 1; tries < 3 && took > promised; tries++ {
		took = try()
	}
	expectWithin(t, promised, what, took)
}

func logged(p *testenv.Process, words string) int { return strings.Count(p.Stderr.String(), words) }

// gauge returns the value of the first metric on a page that begins with a name, or "".
func gauge(page, name string) string {
	_, rest, _ := strings.Cut(page, "\n"+name)
	line, _, _ := strings.Cut(rest, "\n")
	_, value, _ := strings.Cut(line, "} ")
	return value
}
