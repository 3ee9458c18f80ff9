package world

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"ridgeline/internal/tomlfile"
	"ridgeline/terrain"
)

// spawnTries finds ground even when only a thousandth of the area is walkable.
const spawnTries = 20000

// A circle of up to meetingMetres is a meeting place, and is kept clear to clearMetres beyond its edge.
const meetingMetres, clearMetres = 30, 4

type spawnArea struct {
	circle *circle      // nil for the whole map
	proven terrain.Vec3 // a walkable spot in the area
}

type circle struct {
	X      float32 `toml:"x"`
	Z      float32 `toml:"z"`
	Radius float32 `toml:"radius"`
}

// keepsClear reports whether a prop would stand in the face of someone who starts
// in the circle. One too large to be a meeting place keeps its props.
func (c *circle) keepsClear(p Prop) bool {
	return c != nil && c.Radius <= meetingMetres && terrain.Vec3{X: p.X - c.X, Z: p.Z - c.Z}.Len() < c.Radius+clearMetres
}

// keepsClear reports whether a prop would be in the way of a building, a base or a health pack.
func (w *World) keepsClear(p Prop) bool {
	nearBase := func(t Team) bool { return t.circle().keepsClear(p) }
	return w.BuiltOn(p.X, p.Z, apronMetres+2) ||
		slices.ContainsFunc(w.Teams, nearBase) ||
		w.nearHealthPack(p)
}

// Spawn picks a position for a new character, evenly over the dry, walkable ground of
// the spawn area or, if the world names none, of the whole map.
func (w *World) Spawn(random *rand.Rand) terrain.Vec3 {
	if p, ok := w.findGround(w.spawn.circle, random); ok {
		return p
	}
	return w.spawn.proven
}

// NearSpawn reports whether a point is in a team's base or in a spawn area small enough to be a meeting place, or within
// so many metres of the middle of one.
func (w *World) NearSpawn(x, z, metres float32) bool {
	near := func(c *circle) bool {
		return c != nil && c.Radius <= meetingMetres && terrain.Vec3{X: x - c.X, Z: z - c.Z}.Len() < max(c.Radius+clearMetres, metres)
	}
	return near(w.spawn.circle) || slices.ContainsFunc(w.Teams, func(t Team) bool { return near(t.circle()) })
}

func (w *World) setSpawn(area *circle) error {
	w.spawn.circle = area
	p, ok := w.provenGround(area)
	switch {
	case ok:
		w.spawn.proven = p
		return nil
	case area != nil:
		return tomlfile.At("spawn", fmt.Errorf("the spawn area is %s; change its x, z or radius", w.whyBarren(area)))
	}
	return tomlfile.At("terrain.height_range", errors.New("all the ground is steeper than 45° or under water; "+
		"lower terrain.height_range or terrain.sea_level, or raise terrain.cell_size"))
}

// provenGround finds the same spot each time.
func (w *World) provenGround(c *circle) (terrain.Vec3, bool) {
	return w.findGround(c, rand.New(rand.NewPCG(0, 0)))
}

// whyBarren says what is wrong with the middle of a circle that has no ground to start on.
func (w *World) whyBarren(c *circle) string {
	_, high := w.Ground.Bounds()
	switch {
	case !w.Contains(terrain.Vec3{X: c.X, Z: c.Z}):
		return fmt.Sprintf("off the map, which is %g by %g m", high.X, high.Z)
	case w.Ground.Height(c.X, c.Z) < w.SeaLevel:
		return fmt.Sprintf("%.1f m under water", w.SeaLevel-w.Ground.Height(c.X, c.Z))
	case w.BuiltOn(c.X, c.Z, 1):
		return "in a building"
	}
	return "steeper than 45° all over"
}

func (w *World) findGround(c *circle, random *rand.Rand) (terrain.Vec3, bool) {
	_, high := w.Ground.Bounds()
	for range spawnTries {
		u, v := random.Float64(), random.Float64()
		p := terrain.Vec3{X: float32(u) * high.X, Z: float32(v) * high.Z}
		if c != nil {
			sin, cos := math.Sincos(2 * math.Pi * u)
			r := float64(c.Radius) * math.Sqrt(v)
			p.X, p.Z = c.X+float32(r*cos), c.Z+float32(r*sin)
		}
		p.Y = w.Ground.Height(p.X, p.Z)
		if w.canStartAt(p) {
			return p, true
		}
	}
	return terrain.Vec3{}, false
}

// canStartAt reports whether a point on the ground is dry, walkable and clear of props and buildings.
func (w *World) canStartAt(p terrain.Vec3) bool {
	if _, taken := w.Obstacle(p.X, p.Z); taken {
		return false
	}
	dry := p.Y >= w.SeaLevel
	return dry && w.Contains(p) && w.Walkable(p.X, p.Z) && !w.BuiltOn(p.X, p.Z, 1)
}
