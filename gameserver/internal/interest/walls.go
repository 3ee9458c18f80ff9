package interest

import (
	"slices"

	"ridgeline/shared/building"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/terrain"
)

const (
	// peekMetres is how far ahead of where someone stands their sight is taken, each way
	// that they could walk: 300 ms at a run. Only one of a pair is moved at a time.
	peekMetres = 1.5
	// Beyond closeMetres, where someone is a few pixels wide and most pairs are, fewer peeks are tried.
	closeMetres = 16
	// wallMargin is how far from a building's bounds a line stays clear of it until the
	// pair is next tested.
	wallMargin = 2
)

// walls is the buildings as something to hide behind. Raising the line, as over the ground, would
// see through ceilings; so lines are tried between spots that can be walked to.
type walls struct {
	site     *building.Site
	machines *building.Machines
	lookouts []lookout // by index
	solids   []terrain.Box
}

type lookout struct {
	eye, otherEye terrain.Vec3 // the second is standing if it crouches, and crouching if it stands
	knee          terrain.Vec3
	peeks         [4]terrain.Vec3 // from the eye: east, west, south and north
	// storey is its number from 1, if it is indoors and away from any stairs.
	storey int
}

var peekWays = [...]terrain.Vec3{{X: peekMetres}, {X: -peekMetres}, {Z: peekMetres}, {Z: -peekMetres}}

func (w *walls) survey(bodies []Body, tick uint32) {
	w.lookouts = slices.Grow(w.lookouts[:0], len(bodies))[:len(bodies)]
	clear(w.lookouts)
	for i := range bodies {
		b, l := &bodies[i], &w.lookouts[i]
		if b.life == 0 {
			continue
		}
		crouched := b.Pose.Stance&protocol.Crouched != 0
		above := func(metres float32) terrain.Vec3 { return b.Feet.Add(terrain.Vec3{Y: metres}) }
		*l = lookout{
			eye:      above(movement.EyeHeight(crouched)),
			otherEye: above(movement.EyeHeight(!crouched)),
			knee:     above(0.4),
			peeks:    peekWays,
		}
		if near := w.site.Near(l.eye, peekMetres); near != nil {
			w.surveyNear(near, l, movement.Body(b.Feet, crouched), tick)
		}
	}
}

func (w *walls) surveyNear(b *building.Building, l *lookout, body terrain.Box, tick uint32) {
	w.solids = w.site.AppendSolids(w.solids[:0], body.Grown(peekMetres), w.machines, building.At(tick))
	body.Low.Y += 0.6 // over a few stairs
	for i, way := range peekWays {
		l.peeks[i] = movement.Sweep(body, way, w.solids)
	}
	p := b.PlaceOf(l.knee)
	if use := b.At(p).Use; use == building.Outside || use == building.Shaft {
		return
	}
	for i := range 2 * 3 * 3 {
		if b.HasStairs(building.Place{Col: p.Col + i%3 - 1, Row: p.Row + i/3%3 - 1, Storey: p.Storey - i/9}) {
			return
		}
	}
	l.storey = p.Storey + 1
}

// cover returns Open only if no building comes near the line. Unless it is thorough, it
// tries only the plain line to the head.
func (w *walls) cover(viewer, target int32, tick uint32, thorough bool) Cover {
	v, t := &w.lookouts[viewer], &w.lookouts[target]
	head := t.eye.Add(terrain.Vec3{Y: 0.1})
	if !w.site.Hides(v.eye, head, w.machines, tick) {
		for _, b := range w.site.Buildings {
			if _, _, near := b.Bounds.Grown(wallMargin).Span(v.eye, head); near {
				return Glimpsed
			}
		}
		return Open
	}
	if v.storey != t.storey && min(v.storey, t.storey) > 0 {
		return Solid
	}
	if thorough && (w.peeks(v, head, tick) || w.peeks(t, v.eye, tick) ||
		(t.eye.Sub(v.eye).Len() < closeMetres && !w.site.Hides(v.eye, t.knee, w.machines, tick))) {
		return Glimpsed
	}
	return Thin
}

// peeks reports whether a point can be seen from somewhere that a lookout can get to.
func (w *walls) peeks(l *lookout, point terrain.Vec3, tick uint32) bool {
	way := point.Sub(l.eye)
	across := 2 * one(way.X*way.X > way.Z*way.Z)
	// A whole peek can overshoot a doorway, so half of one comes first.
	all := [...]terrain.Vec3{
		l.peeks[across].Scale(0.55),
		l.peeks[across+1].Scale(0.55),
		l.peeks[across],
		l.peeks[across+1],
		l.peeks[2-across],
		l.peeks[3-across],
		l.otherEye.Sub(l.eye),
	}
	tried := all[:]
	if way.Dot(way) > closeMetres*closeMetres {
		tried = all[:2]
	}
	for _, peek := range tried {
		if peek.Dot(peek) > 0.01 && !w.site.Hides(l.eye.Add(peek), point, w.machines, tick) {
			return true
		}
	}
	return false
}

// Shows reports whether a character could see a point, or is about to. It is for things,
// such as doors, whose changes would give away whoever made them.
func (s *Scene) Shows(index int32, point terrain.Vec3) bool {
	viewer := &s.bodies[index]
	thing := Body{Feet: point.Sub(terrain.Vec3{Y: 1})}
	if metres := point.Sub(viewer.Feet).Len(); metres <= touchRadius || metres > s.config.Radius {
		return metres <= touchRadius
	}
	if w := s.walls; w != nil {
		if l := &w.lookouts[index]; w.site.Hides(l.eye, point, w.machines, s.tick) && !w.peeks(l, point, s.tick) {
			return false
		}
	}
	return !slices.ContainsFunc(s.config.Occluders, func(o Occluder) bool { return o.Cover(viewer, &thing) != Open })
}
