package app

import (
	"math"

	"ridgeline/client/session"
	"ridgeline/internal/siting"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/shared/world"
	"ridgeline/terrain"
)

const (
	// placeStep is the grid that things are placed on, so that walls meet.
	placeStep = 0.25
	// farthestPlace leaves room for snapping, and for the server's slightly different idea of where the player is.
	farthestPlace = protocol.PlaceMetres - 0.75
	// largestThing is further than any thing's solids reach from where it stands.
	largestThing = 16
)

// place moves the ghost of the thing that is held, if it can be placed.
func (h *hands) place(p *play) {
	a := h.app
	kind := a.bag.inHand()
	p.ghost = ghost{}
	h.obstacle = ""
	self := p.session.Self()
	if !kind.Placeable || self.Out || a.inMenu() {
		h.turns = 0
		return
	}

	from, direction := p.sightLine()
	const halfTurn, quarterTurn = 2, 1 << 14
	turns := protocol.QuarterTurns(self.Yaw) + halfTurn + h.turns
	p.ghost.Kind = stackAt(a.bag.stacks, a.bag.held).Kind
	p.ghost.At = spotAhead(p.world, self, from, direction)
	p.ghost.Yaw = movement.Angle(turns % 4 * quarterTurn)

	p.near = p.session.AppendThings(p.near[:0], p.ghost.At, largestThing)
	p.near = p.session.AppendScenery(p.near, p.ghost.At, largestThing)
	h.obstacle = obstacleTo(p.ghost, a.game.catalogue, p.world, p.near, movement.Body(self.Feet, self.Crouched))
	if siting.InSpawn(p.ghost.At, 0, p.session.Spawn(), p.world) {
		h.obstacle = siting.NearSpawn.Brief
	}
	p.ghost.Fits = h.obstacle == ""
}

// spotAhead returns where a ray meets the ground or, if that is too far, the farthest spot that way.
func spotAhead(w *world.World, self session.Character, from, direction terrain.Vec3) terrain.Vec3 {
	x, z := self.Yaw.Heading()
	at := self.Feet.Add(terrain.Vec3{X: x, Z: z}.Scale(farthestPlace))
	hit, ok := w.Ground.Raycast(from, from.Add(direction.Scale(2*farthestPlace)))
	if ok && hit.Sub(self.Feet).Len() < farthestPlace {
		at = hit
	}
	at.Y = w.Ground.Height(at.X, at.Z)
	if metres := at.Sub(self.Feet).Len(); metres > farthestPlace { // on a slope
		at = self.Feet.Lerp(at, farthestPlace/metres)
	}
	snap := func(metres float32) float32 { return placeStep * float32(math.Round(float64(metres/placeStep))) }
	at.X = snap(at.X)
	at.Z = snap(at.Z)
	at.Y = w.Ground.Height(at.X, at.Z)
	return at
}

// obstacleTo says why a ghost would not fit, as far as the client can tell, or returns "".
func obstacleTo(g ghost, c *protocol.Catalogue, w *world.World, near []protocol.Thing, body terrain.Box) string {
	kind := c.Kind(g.Kind)
	bounds := protocol.Placed(kind.Bounds, g.At, g.Yaw)
	if fault, found := siting.Ground(w, bounds, g.At.Y); found {
		return fault.Brief
	}
	for _, thing := range near {
		other := c.Kind(thing.Kind)
		theirs := protocol.Placed(other.Bounds, thing.At, thing.Yaw)
		_, _, wild := protocol.WildSpot(thing.ID)
		blocks := g.overlaps(kind, other, thing)
		if wild {
			blocks = len(other.Solids) > 0 && !thing.Spent && theirs.Overlaps(bounds)
		}
		keptFree := !wild && !thing.Mine && siting.KeepsOthersOff(other, thing.Owner != "")
		switch {
		case thing.Pile > 0:
		case keptFree && theirs.Overlaps(bounds.Grown(siting.DoorMetres)):
			return siting.NearOthers.Brief
		case blocks:
			return other.Title + " in the way"
		}
	}
	for _, box := range kind.Solids {
		if protocol.Placed(box, g.At, g.Yaw).Overlaps(body) {
			return "you are in the way"
		}
	}
	return ""
}

// overlaps goes by each one's parts, so that furniture fits in a hut.
func (g ghost) overlaps(kind, other *protocol.ThingKind, thing protocol.Thing) bool {
	for _, box := range boxesOf(kind) {
		box = protocol.Placed(box, g.At, g.Yaw).Grown(-siting.Touching)
		for _, taken := range boxesOf(other) {
			if box.Overlaps(protocol.Placed(taken, thing.At, thing.Yaw)) {
				return true
			}
		}
	}
	return false
}

// boxesOf returns the room that a kind takes up.
func boxesOf(kind *protocol.ThingKind) []terrain.Box {
	if len(kind.Solids) > 0 {
		return kind.Solids
	}
	return []terrain.Box{kind.Bounds}
}
