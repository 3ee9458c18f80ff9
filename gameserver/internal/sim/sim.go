// Package sim is the authoritative world. It has no clock and no sockets: its
// owner calls Step, and nothing in a step waits.
package sim

import (
	"math/rand/v2"
	"sync"

	"ridgeline/gameserver/internal/interest"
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
	ledger   sync.Locker
	lap      func(phase string)
	tick     uint32
	players  []*player // in order of arrival
	byIndex  []*player // by index in the scene
	mapOrder []*player // neighbours together
	bySeat   map[Seat]*player
	scene    *interest.Scene
	crew     *crew
	crowd    crowd
	operator *building.Operator
	game     game

	globalChats allowance
	computers   int64 // that have ever joined

	// These last a tick at most.
	periods   int // since the last one
	usedDoors []int
	openDoors []uint16
	earners   []*player
	solids    []terrain.Box
	senses    rules.Senses
}

// New returns a world with nobody in it but whom the rules add. Close it when done.
func New(c Config) *Sim {
	s := &Sim{
		world:    c.World,
		budget:   c.Budget,
		random:   rand.New(rand.NewPCG(c.Seed, 0)),
		ledger:   c.Ledger,
		lap:      c.Lap,
		bySeat:   map[Seat]*player{},
		crew:     newCrew(),
		operator: building.NewOperator(&c.World.Site),
	}
	if s.ledger == nil {
		s.ledger = &sync.Mutex{}
	}
	s.scene = interest.NewScene(c.Interest, &c.World.Site, s.operator.Machines)
	s.crowd.rebuild(nil)
	s.game = game{sim: s}
	s.Start(c.Rules)
	return s
}

// Start gives rules to a world that was made without any, before its first step. They may be nil.
func (s *Sim) Start(r rules.Rules) {
	s.game.rules = r
	if r != nil {
		r.Start(&s.game)
	}
}

// phases are the order of the game.
var phases = [...]struct {
	name string
	run  func(*Sim)
}{
	{"receive", (*Sim).receive},
	{"talk", (*Sim).talk},
	{"dismiss", (*Sim).dismiss},
	{"operate", (*Sim).operate},
	{"move", (*Sim).move},
	{"play", (*Sim).play},
	{"index", (*Sim).freeze},
	{"replicate", (*Sim).replicate},
	{"save", (*Sim).save},
}

// Players returns how many are in the world, computer players included.
func (s *Sim) Players() int { return len(s.players) }

// SetStrain has clients told less, to save time.
func (s *Sim) SetStrain(strain interest.Strain) { s.scene.SetStrain(strain) }

// Step advances the world by one tick that is on time.
func (s *Sim) Step() { s.StepAfter(1) }

// StepAfter advances the world by one tick, which comes so many periods of 50 ms after the last. Clients send an input in
// each period whether or not the server keeps up.
func (s *Sim) StepAfter(periods int) {
	s.periods = periods
	s.tick++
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
		}
	})
}

// freeze puts everyone in the scene, which viewers then read at once.
func (s *Sim) freeze() {
	for _, p := range s.players {
		if s.game.rules != nil && p.status.Team != p.identity.Team {
			p.reenter()
		}
		s.scene.Set(p.index, p.state.Feet, p.pose())
	}
	s.scene.Freeze(s.tick)
	s.mapOrder = s.mapOrder[:0]
	s.openDoors = s.openDoors[:0]
	for index := range s.scene.Indices {
		s.mapOrder = append(s.mapOrder, s.byIndex[index])
	}
	for i, door := range s.operator.Doors {
		if door.Open {
			s.openDoors = append(s.openDoors, uint16(i))
		}
	}
}
