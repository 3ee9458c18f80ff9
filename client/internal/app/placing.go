package app

import (
	"math"
	"strings"

	"ridgeline/client/session"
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
	// mostRise is the difference in height that the ground under a thing may have.
	mostRise = 1
	// touch lets two things stand face to face.
	touch = 1.0 / 32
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
	if problem := badGround(protocol.Placed(kind.Bounds, g.At, g.Yaw), w); problem != "" {
		return problem
	}
	for _, box := range boxesOf(kind) {
		box = protocol.Placed(box, g.At, g.Yaw).Grown(-touch)
		if len(kind.Solids) > 0 && box.Overlaps(body) {
			return "you are in the way"
		}
		for _, thing := range near {
			other := c.Kind(thing.Kind)
			for _, taken := range boxesOf(other) {
				if thing.Pile == 0 && box.Overlaps(protocol.Placed(taken, thing.At, thing.Yaw)) {
					return "too close to the " + strings.ToLower(other.Title)
				}
			}
		}
	}
	return ""
}

// boxesOf returns the room that a kind takes up.
func boxesOf(kind *protocol.ThingKind) []terrain.Box {
	if len(kind.Solids) > 0 {
		return kind.Solids
	}
	return []terrain.Box{kind.Bounds}
}

// badGround tries the ground under a box at points that no trunk fits between.
func badGround(box terrain.Box, w *world.World) string {
	const spacing = 0.5
	size := box.High.Sub(box.Low)
	columns := int(min(size.X, largestThing)/spacing) + 1
	rows := int(min(size.Z, largestThing)/spacing) + 1
	low, high := float32(math.MaxFloat32), float32(-math.MaxFloat32)
	for i := range (columns + 1) * (rows + 1) {
		x := box.Low.X + size.X*float32(i%(columns+1))/float32(columns)
		z := box.Low.Z + size.Z*float32(i/(columns+1))/float32(rows)
		y := w.Ground.Height(x, z)
		low = min(low, y)
		high = max(high, y)
		_, inProp := w.Obstacle(x, z)
		switch {
		case y < w.SeaLevel:
			return "too wet"
		case !w.Walkable(x, z) || high-low > mostRise:
			return "too steep"
		case inProp || w.BuiltOn(x, z, 0):
			return "something is in the way"
		}
	}
	return ""
}
