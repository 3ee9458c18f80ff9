package sim_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"ridgeline/gameserver/internal/content"
	"ridgeline/gameserver/internal/realm"
	"ridgeline/gameserver/internal/sim"
	"ridgeline/gameserver/rules"
	"ridgeline/shared/loginapi"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/shared/world"
	"ridgeline/terrain"
)

// cluster is a realm stepped by hand. It stands in for the bus, the login server and the clients, and fails the test if a
// server stores what is not its own.
type cluster struct {
	t       testing.TB
	world   *world.World
	content *content.Content
	rules   func() rules.Rules
	vault   vault
	desks   desks
	shards  []*shard
	people  []*traveller
	tick    uint32
	now     time.Time
	random  *rand.Rand

	owners  map[loginapi.Tile]*shard
	heirs   map[loginapi.Tile]*shard
	epoch   int64
	holders map[int64]*shard // of characters' leases
	tickets map[string]*traveller

	lossPercent  int // of the bus's messages
	databaseDown bool
}

// shard is one server: its simulation, and its ends of the bus and of the login server.
type shard struct {
	*camp
	cluster   *cluster
	run       int64
	subjects  map[string]bool
	inbox     [][]byte
	tiles     []loginapi.TileThings
	recalls   []loginapi.TileLease
	adoptions []loginapi.TileThings
	epochs    map[loginapi.Tile]int64
	draining  bool
	paused    bool
	published int
}

// newCluster gives each tile to the server that a function names.
func newCluster(t testing.TB, w *world.World, game *content.Content, servers int, deal func(loginapi.Tile) int) *cluster {
	c := emptyCluster(t, w, game)
	c.start(servers, deal)
	return c
}

func emptyCluster(t testing.TB, w *world.World, game *content.Content) *cluster {
	c := &cluster{t: t, world: w, content: game, tick: 1e6, now: time.Unix(2e9, 0), random: rand.New(rand.NewPCG(3, 4))}
	c.owners = map[loginapi.Tile]*shard{}
	c.heirs = map[loginapi.Tile]*shard{}
	c.holders = map[int64]*shard{}
	c.tickets = map[string]*traveller{}
	return c
}

func (c *cluster) start(servers int, deal func(loginapi.Tile) int) {
	for range servers {
		c.addShard()
	}
	grid := realm.GridOver(c.world.Ground)
	for i := range grid.Cols * grid.Rows {
		tile := loginapi.Tile{X: i % grid.Cols, Z: i / grid.Cols}
		c.move(tile, c.shards[deal(tile)])
	}
	c.idle(15)
}

func westAndEast(t loginapi.Tile) int { return min(t.X, 1) }

func fourCorners(t loginapi.Tile) int { return min(t.X, 1) + 2*min(t.Z, 1) }

func (c *cluster) addShard() *shard {
	s := &shard{cluster: c, run: int64(len(c.shards) + 1), subjects: map[string]bool{}, epochs: map[loginapi.Tile]int64{}}
	s.camp = &camp{content: c.content, vault: &c.vault}
	config := s.config(c.world)
	config.Seed = uint64(s.run)
	config.Vault = s
	config.Desk = c.desks.add()
	config.Now = func() time.Time { return c.now }
	config.Realm = &sim.RealmConfig{
		Run:      s.run,
		URL:      fmt.Sprint(s.run),
		Tick:     c.tick,
		Bus:      s,
		Dealer:   s,
		Capacity: 1000,
		HasRoom:  func() bool { return true },
		Reclaim:  s.reclaim,
	}
	if c.rules != nil {
		config.Rules = c.rules()
	}
	s.arena = newArena(c.t, config)
	s.Game = s.Sim.Game()
	c.shards = append(c.shards, s)
	return s
}

// move gives a tile to a server, once its owner has released it.
func (c *cluster) move(tile loginapi.Tile, to *shard) {
	if owner := c.owners[tile]; owner != nil {
		if c.heirs[tile] == nil {
			owner.recalls = append(owner.recalls, loginapi.TileLease{Tile: tile, Epoch: owner.epochs[tile]})
		}
		c.heirs[tile] = to
		return
	}
	c.epoch++
	c.owners[tile] = to
	to.epochs[tile] = c.epoch
	given := loginapi.TileThings{TileLease: loginapi.TileLease{Tile: tile, Epoch: c.epoch}}
	for _, id := range slices.Sorted(maps.Keys(c.vault.Things)) {
		if thing := c.vault.Things[id]; c.tileOf(thing) == tile {
			given.Things = append(given.Things, thing)
		}
	}
	to.tiles = append(to.tiles, given)
}

func (c *cluster) tileOf(t loginapi.Thing) loginapi.Tile {
	return realm.GridOver(c.world.Ground).TileAt(terrain.Vec3{X: t.X, Z: t.Z})
}

func (c *cluster) step() {
	c.tick++
	c.now = c.now.Add(movement.Tick)
	for _, p := range c.people {
		p.send()
	}
	for _, i := range c.random.Perm(len(c.shards)) {
		if s := c.shards[i]; !s.paused {
			s.StepTo(c.tick, 1)
		}
	}
	for _, p := range c.people {
		p.receive()
	}
}

func (c *cluster) idle(ticks int) {
	for range ticks {
		c.step()
	}
}

func (c *cluster) until(seconds float64, what string, done func() bool) {
	c.t.Helper()
	for range int(seconds * movement.TickRate) {
		if done() {
			return
		}
		c.step()
	}
	c.t.Fatalf("after %g s, still waiting until %s", seconds, what)
}

func (s *shard) Subscribe(subject string)   { s.subjects[subject] = true }
func (s *shard) Unsubscribe(subject string) { delete(s.subjects, subject) }

func (s *shard) Publish(subject string, message []byte) {
	c := s.cluster
	s.published++
	for _, other := range c.shards {
		if other != s && other.subjects[subject] && c.random.IntN(100) >= c.lossPercent {
			other.inbox = append(other.inbox, message)
		}
	}
}

func (s *shard) Receive() (message []byte, ok bool) {
	if len(s.inbox) == 0 {
		return nil, false
	}
	message, s.inbox = s.inbox[0], s.inbox[1:]
	return message, true
}

func (s *shard) TakeTiles() (tiles []loginapi.TileThings) {
	tiles, s.tiles = s.tiles, nil
	return tiles
}

func (s *shard) TakeRecalls() (recalls []loginapi.TileLease) {
	if len(s.tiles) == 0 {
		recalls, s.recalls = s.recalls, nil
	}
	return recalls
}

func (s *shard) TakeAdoptions() (adoptions []loginapi.TileThings) {
	adoptions, s.adoptions = s.adoptions, nil
	return adoptions
}

func (s *shard) ReportLoad([]loginapi.TileLoad) {}
func (s *shard) Healthy() bool                  { return !s.cluster.databaseDown }
func (s *shard) Draining() bool                 { return s.draining }
func (s *shard) StoredUpTo() int64              { return s.vault.StoredUpTo() }
func (s *shard) Hurry()                         {}
func (s *shard) Backlogged() bool               { return false }
func (s *shard) TakeRenamed() []loginapi.Person { return nil }
func (s *shard) TakeAbsent() []int64            { return nil }

func (s *shard) TakeStored() loginapi.Stored {
	stored := s.vault.TakeStored()
	stored.Things = slices.DeleteFunc(stored.Things, func(t loginapi.Thing) bool { return t.Name == "" })
	return stored
}

func (s *shard) Store(changes loginapi.Changes) int64 {
	c := s.cluster
	s.checkOwnership(changes)
	changes.Things = append(changes.Things, changes.Given...)
	number := c.vault.Store(changes)
	for _, thing := range changes.Given {
		if owner := c.owners[c.tileOf(thing)]; owner != nil {
			lease := loginapi.TileLease{Tile: c.tileOf(thing), Epoch: owner.epochs[c.tileOf(thing)]}
			owner.adoptions = append(owner.adoptions, loginapi.TileThings{TileLease: lease, Things: []loginapi.Thing{thing}})
		}
	}
	for _, lease := range changes.Released {
		heir := c.heirs[lease.Tile]
		delete(c.owners, lease.Tile)
		delete(c.heirs, lease.Tile)
		c.move(lease.Tile, heir)
	}
	return number
}

func (s *shard) checkOwnership(changes loginapi.Changes) {
	c := s.cluster
	for _, character := range changes.Characters {
		if c.holders[character.CharacterID] != s {
			c.t.Fatalf("server %d stores character %d, which is not its own", s.run, character.CharacterID)
		}
	}
	written := slices.Clone(changes.Things)
	for _, id := range changes.Removed {
		written = append(written, c.vault.Things[id])
	}
	for _, thing := range written {
		if c.owners[c.tileOf(thing)] != s {
			c.t.Fatalf("server %d stores %+v, which is not its own", s.run, thing)
		}
	}
}

func (s *shard) reclaim(ticket string) <-chan sim.Seat {
	seat := make(chan sim.Seat, 1)
	if p := s.redeem(ticket); p != nil {
		seat <- p
	}
	close(seat)
	return seat
}

// redeem returns nil for a ticket that has been used.
func (s *shard) redeem(ticket string) *peer {
	who := s.cluster.tickets[ticket]
	delete(s.cluster.tickets, ticket)
	if who == nil {
		return nil
	}
	return s.lease(who)
}

func (s *shard) lease(who *traveller) *peer {
	c := s.cluster
	if c.holders[who.id] != nil {
		c.t.Fatalf("character %d is leased twice", who.id)
	}
	c.holders[who.id] = s
	c.epoch++
	p := s.newPeer(nil)
	s.peers = nil // the traveller reads for it
	p.features = who.features
	p.grant = loginapi.Grant{Lease: loginapi.Lease{CharacterID: who.id, Epoch: c.epoch}, Name: who.name, Progress: who.progress}
	p.grant.Position = who.stored
	p.grant.Belongings = c.vault.Belongings(who.id)
	p.onRelease = func(passed bool) (ticket string) {
		delete(c.holders, who.id)
		who.stored = p.saved
		who.progress.XP = max(who.progress.XP, p.earned.XP)
		if passed {
			ticket = fmt.Sprint("ticket ", p.grant.Epoch)
			c.tickets[ticket] = who
		}
		return ticket
	}
	return p
}

// traveller is a client that follows its character from server to server, and checks its own prediction.
type traveller struct {
	*peer
	cluster  *cluster
	on       *shard
	id       int64
	name     string
	features protocol.Features
	stored   *loginapi.Position
	progress loginapi.Progress

	next       *peer
	nextOn     *shard
	refuses    bool // to cross
	steer      func() movement.Input
	inputs     uint16
	unacked    []protocol.Input
	actions    uint32
	unanswered []protocol.Action
	outcomes   []protocol.Outcome
	lines      []protocol.Chat

	predicted  map[uint16]movement.State
	crossings  int
	correction float32 // the largest
}

func (c *cluster) join(on int, x, z float32) *traveller {
	id := int64(len(c.people) + 1)
	p := &traveller{cluster: c, on: c.shards[on], id: id, name: fmt.Sprint("Walker", id), features: protocol.KnownFeatures()}
	p.stored = &loginapi.Position{X: x, Z: z}
	p.predicted = map[uint16]movement.State{}
	p.peer = p.on.lease(p)
	p.on.Join(p.peer, p.peer)
	c.people = append(c.people, p)
	return p
}

// player returns nil while it is being handed over.
func (p *traveller) player() rules.Player {
	for _, player := range p.on.Players() {
		if player.ID() == p.id {
			return player
		}
	}
	return nil
}

func (p *traveller) send() {
	if p.header.Tick == 0 || p.ended || len(p.unacked) == protocol.MaxUnacked {
		return
	}
	in := protocol.Input{Seq: p.inputs + 1, View: protocol.ViewTime(p.header.Tick * protocol.ViewTimePerTick)}
	if p.steer != nil {
		in.Input = p.steer()
	}
	before, known := p.predicted[p.inputs]
	if !known {
		before = p.header.Self
	}
	p.inputs++
	p.predicted[p.inputs] = movement.Step(before, in.Input, p.cluster.world, nil)
	p.unacked = append(p.unacked, in)
	p.peer.inputs = append(p.peer.inputs, in)
	if p.next != nil {
		p.next.inputs = append(p.next.inputs, in)
	}
}

func (p *traveller) receive() {
	p.drain()
	if p.next != nil && len(p.next.wire) > 0 {
		p.peer, p.next = p.next, nil
		p.on = p.nextOn
		p.asks = slices.Clone(p.unanswered)
		p.crossings++
		p.drain()
	}
	if order := p.told.crossing; order.Ticket != "" && !p.refuses {
		p.told.crossing = protocol.Crossing{}
		p.nextOn = p.cluster.shards[order.URL[0]-'1']
		p.next = p.nextOn.redeem(order.Ticket)
		p.next.inputs = slices.Clone(p.unacked)
		p.nextOn.Arrive(p.next, p.next)
	}
}

func (p *traveller) drain() {
	clear(p.updated)
	for len(p.wire) > 0 {
		p.read()
		if want, ok := p.predicted[p.header.Ack]; ok && want.Feet != p.feet() {
			p.correction = max(p.correction, want.Feet.Sub(p.feet()).Len())
			clear(p.predicted)
		}
		delete(p.predicted, p.header.Ack-1)
		p.unacked = slices.DeleteFunc(p.unacked, func(in protocol.Input) bool { return int16(in.Seq-p.header.Ack) <= 0 })
	}
	for _, o := range p.told.outcomes {
		p.unanswered = slices.DeleteFunc(p.unanswered, func(a protocol.Action) bool { return a.Number == o.Number })
	}
	p.outcomes = append(p.outcomes, p.told.outcomes...)
	p.told.outcomes = nil
	p.lines = append(p.lines, p.heard...)
	p.heard = nil
}

func (p *traveller) ask(action protocol.Action) {
	p.actions++
	action.Number = p.actions
	p.asks = append(p.asks, action)
	p.unanswered = append(p.unanswered, action)
}

// try returns the refusal of an action, or "".
func (p *traveller) try(action protocol.Action) string {
	p.t.Helper()
	p.ask(action)
	p.cluster.until(15, action.Name+" is answered", func() bool { return len(p.unanswered) == 0 })
	return p.outcomes[len(p.outcomes)-1].Refusal
}

func (p *traveller) does(action protocol.Action) {
	p.t.Helper()
	if refusal := p.try(action); refusal != "" {
		p.t.Fatalf("%s was refused to %s: %s", action.Name, p.name, refusal)
	}
}

func (p *traveller) slot(kind string) protocol.Slot {
	return camper{peer: p.peer, camp: p.on.camp}.slot(kind)
}

func (p *traveller) sees(id int64) bool {
	_, moving := p.knows[id]
	_, still := p.told.stills[id]
	return moving || still
}

func always(in movement.Input) func() movement.Input { return func() movement.Input { return in } }
