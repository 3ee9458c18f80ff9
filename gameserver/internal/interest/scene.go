// Package interest decides what each client is told: who is near (grid), who
// can be seen (sight), who matters most (urgency) and how much fits (budget).
package interest

import (
	"math"

	"ridgeline/shared/building"
	"ridgeline/shared/protocol"
	"ridgeline/terrain"
)

// ViewCone is the angle, in radians, either side of a viewer's heading that
// counts as on screen. It covers the client's field of view on a 21:9 monitor.
const ViewCone = 60 * math.Pi / 180

// Config describes a scene.
type Config struct {
	Width, Depth float32 // of the map
	Radius       float32 // measured over the map, ignoring height
	ViewCone     float64
	Occluders    []Occluder
}

// Body is what viewers read of a character, kept small so that a whole scene
// stays in cache.
type Body struct {
	Feet terrain.Vec3
	Pose protocol.Pose
	life uint32 // tells apart the characters that have had this index; 0 if it is empty
}

// habit is what lets a viewer test a body less often.
type habit struct {
	movedAt  uint32 // the tick before it last moved
	creature bool
}

// Scene is every character at one tick. One goroutine changes it and calls
// Freeze; until its next change, any number of viewers may read it at once.
type Scene struct {
	config      Config
	coneCos     float32
	tick        uint32
	strain      Strain
	pacing      pacing
	mostTracked int
	bodies      []Body
	identities  []protocol.Identity
	habits      []habit // by index
	vacant      []int32
	lives       uint32
	arriving    []int32 // added since the last Freeze
	arrivals    []int32 // added just before it
	grid        grid
	walls       *walls // nil in a world without buildings
}

// NewScene returns an empty scene.
func NewScene(c Config, site *building.Site, machines *building.Machines) *Scene {
	s := &Scene{config: c, coneCos: float32(math.Cos(c.ViewCone)), grid: newGrid(c.Width, c.Depth, c.Radius)}
	s.SetStrain(Unstrained)
	if len(site.Buildings) > 0 {
		s.walls = &walls{site: site, machines: machines, screens: newScreens(site)}
	}
	return s
}

// Add returns the index of a new character, which must be Set before the next
// Freeze.
func (s *Scene) Add(who protocol.Identity) (index int32) {
	if n := len(s.vacant); n > 0 {
		index = s.vacant[n-1]
		s.vacant = s.vacant[:n-1]
	} else {
		index = int32(len(s.bodies))
		s.bodies = append(s.bodies, Body{})
		s.identities = append(s.identities, protocol.Identity{})
		s.habits = append(s.habits, habit{})
	}
	s.Renew(index, who)
	return index
}

// Renew is for a character that jumps across the map, or changes sides. Viewers see it
// leave and enter, and sight is tested afresh.
func (s *Scene) Renew(index int32, who protocol.Identity) {
	s.lives = max(s.lives+1, 1)
	s.bodies[index].life = s.lives
	s.identities[index] = who
	s.habits[index] = habit{movedAt: s.tick, creature: who.ID >= protocol.FirstThingID}
	s.arriving = append(s.arriving, index)
}

// Remove empties an index.
func (s *Scene) Remove(index int32) {
	s.bodies[index] = Body{}
	s.identities[index] = protocol.Identity{}
	s.vacant = append(s.vacant, index)
}

// Set moves a character.
func (s *Scene) Set(index int32, feet terrain.Vec3, pose protocol.Pose) {
	b := &s.bodies[index]
	if b.Feet != feet || b.Pose.Stance != pose.Stance {
		s.habits[index].movedAt = s.tick
	}
	b.Feet = feet
	b.Pose = pose
}

// Freeze indexes the scene as it stands at a tick.
func (s *Scene) Freeze(tick uint32) {
	s.tick = tick
	s.arrivals, s.arriving = s.arriving, s.arrivals[:0]
	s.grid.rebuild(s.bodies)
	if s.walls != nil {
		s.walls.survey(s.bodies, tick)
	}
}

// Indices yields the occupied indices as of the last Freeze, neighbours together.
// Serving viewers in this order keeps the ground around them in cache.
func (s *Scene) Indices(yield func(int32) bool) {
	for _, p := range s.grid.points {
		if !yield(p.index) {
			return
		}
	}
}
