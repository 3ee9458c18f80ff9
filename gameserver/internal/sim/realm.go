package sim

import (
	"log/slog"
	"time"

	pacing "golang.org/x/time/rate"

	"ridgeline/gameserver/internal/realm"
	"ridgeline/gameserver/internal/things"
	"ridgeline/shared/loginapi"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
)

// RealmConfig makes a simulation one of several that share a world.
type RealmConfig struct {
	Run    int64
	URL    string // how players reach it
	Tick   uint32 // the realm's, as it starts
	Bus    realm.Bus
	Dealer realm.Dealer
	// FoundingSeed is the same on all servers. The rules start with it, so that they all lay out the same world.
	FoundingSeed uint64
	Capacity     int
	// HasRoom reports whether it can take more players.
	HasRoom func() bool
	// Reclaim redeems a ticket without waiting. The channel gives the seat, or nil if the ticket is no good.
	Reclaim func(ticket string) <-chan Seat
}

// RealmTally is a server's part in a realm.
type RealmTally struct {
	Ghosts, Tiles int
	// These count hand-overs since the tally was last taken.
	Out, In, TakenBack int
}

const (
	// silenceTicks is how long a server, or a tile's owner, is taken to be there without being heard.
	silenceTicks = movement.TickRate
	// maxHeard is how many messages one tick takes in, which is far more than arrive in one.
	maxHeard = 20000
)

// member is a simulation's dealings with the rest of its realm. Its methods that are phases of the tick do nothing if it is nil.
type member struct {
	RealmConfig
	sim   *Sim
	vault things.Vault
	log   *slog.Logger

	grid       realm.Grid
	tiles      []tile
	built      []*tile         // those with buildings
	peers      map[int64]*peer // by run
	ghosts     []*player
	ghostByID  map[int64]*player
	early      [][]byte // frames of a tick that has not been played here yet
	frame      realm.Frame
	beams      []protocol.Beam // that other servers have told of in this tick
	post       post
	arrivals   []*arrival
	farewells  []farewell
	underWay   int    // hand-overs from here
	drainingAt uint32 // when it began to; 0 before
	tally      RealmTally
	complaints pacing.Sometimes
}

// peer is another server, as its last frame described it.
type peer struct {
	realm.Sender
	heardAt uint32
}

func newMember(s *Sim, c RealmConfig, vault things.Vault, log *slog.Logger) *member {
	m := &member{
		RealmConfig: c,
		sim:         s,
		vault:       vault,
		log:         log,
		peers:       map[int64]*peer{},
		ghostByID:   map[int64]*player{},
		complaints:  pacing.Sometimes{First: 5, Interval: time.Minute},
	}
	m.grid = realm.GridOver(s.world.Ground)
	m.tiles = make([]tile, m.grid.Cols*m.grid.Rows)
	for i := range m.tiles {
		m.tiles[i].Tile = loginapi.Tile{X: i % m.grid.Cols, Z: i / m.grid.Cols}
	}
	m.findMachines()
	m.Bus.Subscribe(realm.ToAll)
	m.Bus.Subscribe(realm.ToRun(m.Run))
	return m
}

// TakeRealmTally returns how things stand, and the hand-overs since it was last called.
func (s *Sim) TakeRealmTally() RealmTally {
	m := s.realm
	tally := m.tally
	tally.Ghosts = len(m.ghosts)
	m.tally = RealmTally{Tiles: tally.Tiles}
	return tally
}

// hear takes in what the other servers and the dealer have said.
func (s *Sim) hear() {
	m := s.realm
	if m == nil {
		return
	}
	m.takeTiles()
	early := m.early
	m.early = nil
	for _, message := range early {
		m.hearFrame(message)
	}
	for range maxHeard {
		message, ok := m.Bus.Receive()
		if !ok {
			break
		}
		m.hearMessage(message)
	}
	m.ageGhosts()
	m.admitLateArrivals()
}

func (m *member) hearMessage(message []byte) {
	if !realm.IsFrame(message) {
		m.hearNote(message)
		return
	}
	// A ghost is always a tick old, and so moves evenly, whichever server's tick comes first.
	if realm.FrameTick(message) == m.sim.tick {
		m.early = append(m.early, message)
		return
	}
	m.hearFrame(message)
}

func (m *member) hearNote(message []byte) {
	n, err := realm.DecodeNote(message)
	switch {
	case err != nil:
		m.complain(err)
	case n.Watch != nil:
		m.hearWatch(n.Run, *n.Watch)
	case n.Stills != nil:
		m.hearStills(n.Stills)
	case n.Machines != nil:
		m.hearMachines(n.Machines)
	case n.Press != nil:
		m.hearPress(*n.Press)
	case n.Letter != nil:
		m.hearLetter(n.Run, *n.Letter)
	case n.Receipt != nil:
		m.hearReceipt(*n.Receipt)
	case n.Chat != nil:
		m.hearChat(*n.Chat)
	case n.Beacon != nil:
		m.sim.seeBeacon(*n.Beacon)
	case n.Feed != nil:
		m.sim.game.showFeed(*n.Feed, nil, nil)
	case n.Summons != nil:
		m.hearSummons(*n.Summons)
	case n.Claim != nil:
		m.hearClaim(n.Run, *n.Claim)
	case n.Passage != nil:
		m.hearPassage(n.Passage)
	}
}

// tell passes the frozen tick on to the other servers.
func (s *Sim) tell() {
	m := s.realm
	if m == nil {
		return
	}
	m.watchTiles()
	m.publishStills()
	m.publishMachines()
	m.publishFrames()
	m.sendLetters()
}

// pass hands on the tiles and the characters that should be another server's.
func (s *Sim) pass() {
	m := s.realm
	if m == nil {
		return
	}
	m.releaseTiles()
	m.steerCrossings()
	m.reportLoad()
}

func (m *member) send(subject string, n realm.Note) {
	n.Run = m.Run
	message, err := n.Encode()
	if err != nil {
		m.complain(err)
		return
	}
	m.Bus.Publish(subject, message)
}

func (m *member) complain(err error) {
	m.complaints.Do(func() { m.log.Warn("a message between the realm's servers is dropped", "error", err) })
}

// livePeer returns nil for a server that has not been heard of lately.
func (m *member) livePeer(run int64) *peer {
	if p := m.peers[run]; p != nil && m.sim.tick-p.heardAt <= silenceTicks {
		return p
	}
	return nil
}
