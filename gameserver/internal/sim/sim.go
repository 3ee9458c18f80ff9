// Package sim is the authoritative world. It has no clock and no sockets: its
// owner calls Step, and nothing in a step waits.
package sim

import (
	"math/rand/v2"

	"ridgeline/gameserver/internal/interest"
	"ridgeline/shared/world"
)

// Config describes a simulation.
type Config struct {
	World    *world.World
	Interest interest.Config // see InterestIn
	Budget   int             // bytes a second for each client
	Seed     uint64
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
	tick     uint32
	players  []*player // in order of arrival
	byPlace  []*player // indexed by place in the scene
	mapOrder []*player // neighbours together
	bySeat   map[Seat]*player
	scene    *interest.Scene
	crew     *crew

	globalChats allowance
}

// New returns an empty world. Close it when done.
func New(c Config) *Sim {
	return &Sim{
		world: c.World, budget: c.Budget, random: rand.New(rand.NewPCG(c.Seed, 0)),
		bySeat: map[Seat]*player{}, scene: interest.NewScene(c.Interest), crew: newCrew(),
	}
}

// Step advances the world by one tick. Its order is the order of the game.
func (s *Sim) Step() {
	s.tick++
	s.receive()
	s.talk()
	s.dismiss()
	s.move()
	s.index()
	s.replicate()
	s.save()
}

func (s *Sim) receive() {
	s.crew.run(s, s.players, func(_ *Sim, p *player, _ *interest.Scratch) {
		if p.client != nil {
			p.said = p.client.Receive()
		}
	})
}

func (s *Sim) move() {
	for _, p := range s.players {
		p.takeInputs(s.world)
		p.history.record(s.tick, p.state)
	}
}

func (s *Sim) index() {
	for _, p := range s.players {
		s.scene.Set(p.place, p.state.Feet, p.pose())
	}
	s.scene.Freeze(s.tick)
	s.mapOrder = s.mapOrder[:0]
	for place := range s.scene.Places {
		s.mapOrder = append(s.mapOrder, s.byPlace[place])
	}
}
