package things

import (
	"ridgeline/gameserver/rules"
	"ridgeline/internal/stock"
	"ridgeline/shared/building"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/terrain"
)

// reachSlack allows for the steps that a client has predicted and the server has not yet taken.
const reachSlack = 0.75

// refusalGone is the same for what is missing, far off and hidden, so that asking tells a client nothing that it cannot see.
const refusalGone = rules.Refusal("That is out of reach.")

// Reaches reports whether it could strike a thing or a player from where it stands.
func (c *Character) Reaches(target rules.Entity) bool {
	return c.reaches(c.world.holder(target.ID()), stock.AttackReach, 0) == nil
}

// reaches checks that a target is there, near and in sight. One that moves is taken to be where the client drew it, or where it is.
func (c *Character) reaches(target *holder, metres float32, view protocol.ViewTime) error {
	if target == nil || target.gone() || target == &c.holder {
		return refusalGone
	}
	eye := c.body.Body().Eye()
	bounds := target.bounds()
	drawn := bounds.Moved(target.drawn(view).Sub(target.feet()))
	near := min(bounds.Distance(eye), drawn.Distance(eye)) <= metres+reachSlack
	if !near || !c.world.inSight(eye, bounds, target.thing) {
		return refusalGone
	}
	if target.thing != nil && target.thing.spent {
		return rules.Refuse("There is nothing left of it.")
	}
	return nil
}

func (h *holder) bounds() terrain.Box {
	if h.thing != nil {
		return h.thing.bounds()
	}
	body := h.character.body.Body()
	return movement.Body(body.Feet, body.Crouched)
}

func (h *holder) drawn(view protocol.ViewTime) terrain.Vec3 {
	switch {
	case h.character != nil:
		return h.character.body.Drawn(view)
	case h.thing.creature != nil:
		return h.thing.creature.trail[0]
	}
	return h.thing.at
}

// inSight tries the middle of a box, the middle of its top, and the point nearest to the eye.
func (w *World) inSight(eye terrain.Vec3, bounds terrain.Box, target *Thing) bool {
	middle := bounds.Centre()
	top := terrain.Vec3{X: middle.X, Y: bounds.High.Y, Z: middle.Z}
	nearest := terrain.Vec3{
		X: min(max(eye.X, bounds.Low.X), bounds.High.X),
		Y: min(max(eye.Y, bounds.Low.Y), bounds.High.Y),
		Z: min(max(eye.Z, bounds.Low.Z), bounds.High.Z),
	}
	return w.clear(eye, middle, target) || w.clear(eye, top, target) || w.clear(eye, nearest, target)
}

// clear reports whether a line passes no ground, no building and nothing that has been built, but for one thing or nil.
func (w *World) clear(from, to terrain.Vec3, except *Thing) bool {
	if !w.land.Ground.Clear(from, to) || w.land.Site.Raycast(from, to, w.machines, building.At(w.tick)) < 1 {
		return false
	}
	path := terrain.Box{Low: from, High: from}.Union(terrain.Box{Low: to, High: to})
	for s := range w.solidsIn(path) {
		_, _, crosses := s.box.Span(from, to)
		if crosses && s.thing != except && s.thing.origin == made {
			return false
		}
	}
	return true
}
