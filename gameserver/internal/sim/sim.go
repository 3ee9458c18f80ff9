// Package sim is the authoritative world. It has no clock and no sockets: its
// owner calls Step, and nothing in a step waits.
package sim

import (
	"cmp"
	"log/slog"
	"math/rand/v2"
	"sync"
	"time"

	"ridgeline/gameserver/internal/content"
	"ridgeline/gameserver/internal/interest"
	"ridgeline/gameserver/internal/realm"
	"ridgeline/gameserver/internal/things"
	"ridgeline/gameserver/rules"
	"ridgeline/shared/building"
	"ridgeline/shared/world"
	"ridgeline/terrain"
)

// Config describes a simulation.
type Config struct {
	World    *world.World
	Rules    rules.Rules     // nil for none
	Interest interest.Config // see InterestIn
	Budget   int             // bytes a second for each client
	Seed     uint64
	// Content, Vault, Now and Log may be nil, for a game without things, a world that is stored nowhere, the real time and
	// the default log.
	Content *content.Content
	Vault   things.Vault
	Now     func() time.Time
	Log     *slog.Logger
	Realm   *RealmConfig // nil for a world on one server
	Desk    Desk         // nil for a world whose chat goes nowhere else
	// Ledger, unless it is nil, is held while seats are told what must be stored together.
	Ledger sync.Locker
	// Lap, unless it is nil, is called as each phase of a tick ends.
	Lap func(phase string)
}

// InterestIn returns the interest settings that a world is played with.
func InterestIn(w *world.World) interest.Config {
	_, corner := w.Ground.Bounds()
	return interest.Config{
		Width: corner.X, Depth: corner.Z, Radius: w.ViewRadius, ViewCone: interest.ViewCone,
		Occluders: []interest.Occluder{interest.Ground{Field: w.Ground}},
	}
}

// Sim belongs to one goroutine.
type Sim struct {
	world    *world.World
	budget   int
	random   *rand.Rand
	source   *rand.PCG // of that
	seed     uint64
	ledger   sync.Locker
	lap      func(phase string)
	tick     uint32
	players  []*player // in order of arrival
	byIndex  []*player // by index in the scene; nil for a creature
	mapOrder []*player // neighbours together
	bySeat   map[Seat]*player
	byID     map[int64]*player
	realm    *member // nil outside one
	scene    *interest.Scene
	crew     *crew
	crowd    crowd
	operator *building.Operator
	things   *things.World
	game     game
	halted   bool // by a panic, after which no things are stored

	desk        Desk
	whispers    whispers
	departures  []departure // oldest first
	globalChats allowance
	computers   int64 // that have ever joined

	// These last a tick at most.
	lastTick  uint32
	periods   int // since the last one
	usedDoors []int
	openDoors []uint16
	earners   []*player
	solids    []terrain.Box
	senses    rules.Senses
}

// New returns a world with nobody in it but whom the rules add. Close it when done.
func New(c Config) *Sim {
	s := NewUnstarted(c)
	s.Start(c.Rules)
	return s
}

// NewUnstarted is New for a caller who calls Start, so as to be able to Close a world whose rules panic in it.
func NewUnstarted(c Config) *Sim {
	s := &Sim{
		world:    c.World,
		budget:   c.Budget,
		source:   rand.NewPCG(c.Seed, 0),
		seed:     c.Seed,
		byID:     map[int64]*player{},
		ledger:   c.Ledger,
		lap:      c.Lap,
		bySeat:   map[Seat]*player{},
		crew:     newCrew(),
		operator: building.NewOperator(&c.World.Site),
	}
	s.random = rand.New(s.source)
	if s.ledger == nil {
		s.ledger = &sync.Mutex{}
	}
	s.desk = cmp.Or[Desk](c.Desk, noDesk{})
	s.desk.Subscribe(realm.ToAll)
	s.scene = interest.NewScene(c.Interest, &c.World.Site, s.operator.Machines)
	s.crowd.rebuild(nil, nil)
	s.things = s.newThings(c)
	s.game = game{sim: s, Things: s.things}
	return s
}

func (s *Sim) newThings(c Config) *things.World {
	if c.Vault == nil {
		c.Vault = &things.Memory{}
	}
	if c.Now == nil {
		c.Now = time.Now
	}
	log := cmp.Or(c.Log, slog.Default())
	var others things.Realm
	if c.Realm != nil {
		s.tick = c.Realm.Tick
		s.source.Seed(c.Realm.FoundingSeed, 0)
		s.realm = newMember(s, *c.Realm, c.Vault, log)
		others = s.realm
	}
	return things.New(things.Config{
		Realm:      others,
		Land:       c.World,
		Content:    cmp.Or(c.Content, content.Plain()),
		Scene:      s.scene,
		Machines:   s.operator.Machines,
		Random:     s.random,
		Now:        c.Now,
		Log:        log,
		Vault:      c.Vault,
		AppendNear: s.crowd.appendCharacters,
	})
}

// Start starts the rules, which may be nil, and then has things grow.
func (s *Sim) Start(r rules.Rules) {
	s.game.rules = r
	if r != nil {
		r.Start(&s.game)
	}
	s.things.Grow()
	if s.realm != nil {
		s.source.Seed(s.seed, 0)
	}
}

// Game returns the world as rules have it.
func (s *Sim) Game() rules.Game { return &s.game }

// phases are the order of the game.
var phases = [...]struct {
	name string
	run  func(*Sim)
}{
	{"hear", (*Sim).hear},
	{"receive", (*Sim).receive},
	{"talk", (*Sim).talk},
	{"dismiss", (*Sim).dismiss},
	{"operate", (*Sim).operate},
	{"move", (*Sim).move},
	{"act", (*Sim).act},
	{"play", (*Sim).play},
	{"index", (*Sim).freeze},
	{"tell", (*Sim).tell},
	{"replicate", (*Sim).replicate},
	{"save", (*Sim).save},
	{"pass", (*Sim).pass},
}

// Players returns how many are in the world, computer players included.
func (s *Sim) Players() int { return len(s.players) }

// SetStrain has clients told less, to save time.
func (s *Sim) SetStrain(strain interest.Strain) { s.scene.SetStrain(strain) }

// Step advances the world by one tick that is on time.
func (s *Sim) Step() { s.StepAfter(1) }

// StepAfter advances the world by one tick, which comes so many periods of 50 ms after the last. Clients send an input in
// each period whether or not the server keeps up.
func (s *Sim) StepAfter(periods int) { s.StepTo(s.tick+1, periods) }

// StepTo is StepAfter for a server that keeps to a realm's clock, and so leaves out the ticks that it has had to give up.
func (s *Sim) StepTo(tick uint32, periods int) {
	s.periods = periods
	s.lastTick = s.tick
	s.tick = tick
	for _, phase := range phases {
		phase.run(s)
		if s.lap != nil {
			s.lap(phase.name)
		}
	}
}

// TakeTally returns what clients have been told since it was last called.
func (s *Sim) TakeTally() (sum interest.Tally) {
	for _, scratch := range s.crew.scratch {
		sum.Add(scratch.Tally)
		scratch.Tally = interest.Tally{}
	}
	return sum
}

func (s *Sim) receive() {
	s.crew.run(s, s.players, func(_ *Sim, p *player, _ *interest.Scratch) {
		if p.client != nil {
			p.said = p.client.Receive()
			p.asked = p.client.Actions()
		}
	})
}

// act carries out what players have asked for, and moves creatures.
func (s *Sim) act() {
	for _, p := range s.players {
		for _, action := range p.asked {
			p.Ask(action)
		}
		p.asked = nil
	}
	s.things.Step(s.tick)
	if s.realm != nil {
		s.realm.deliverLetters()
	}
}

// freeze puts everyone in the scene, which viewers then read at once.
func (s *Sim) freeze() {
	for _, p := range s.players {
		if s.game.rules != nil && p.status.Team != p.identity.Team {
			p.reenter()
		}
		s.scene.Set(p.index, p.state.Feet, p.pose())
	}
	s.things.Freeze()
	s.scene.Freeze(s.tick)
	s.mapOrder = s.mapOrder[:0]
	s.openDoors = s.openDoors[:0]
	for index := range s.scene.Indices {
		if p := s.playerAt(index); p != nil && p.ghost == nil {
			s.mapOrder = append(s.mapOrder, p)
		}
	}
	for i, door := range s.operator.Doors {
		if door.Open {
			s.openDoors = append(s.openDoors, uint16(i))
		}
	}
}

// playerAt returns nil if the index in the scene is a creature's.
func (s *Sim) playerAt(index int32) *player {
	if int(index) >= len(s.byIndex) {
		return nil
	}
	return s.byIndex[index]
}

func (s *Sim) setIndex(index int32, p *player) {
	for int(index) >= len(s.byIndex) {
		s.byIndex = append(s.byIndex, nil)
	}
	s.byIndex[index] = p
}
