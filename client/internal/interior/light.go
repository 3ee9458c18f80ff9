package interior

import (
	"slices"

	"ridgeline/client/internal/geometry"
	"ridgeline/shared/building"
	"ridgeline/terrain"
)

const (
	lampHeight = building.StoreyMetres - building.SlabMetres
	lightReach = 9
)

var (
	ambient   = geometry.Colour{X: 0.43, Y: 0.42, Z: 0.44}
	lampLight = geometry.Colour{X: 1.05, Y: 0.92, Z: 0.68}
	daylight  = geometry.Colour{X: 0.26, Y: 0.34, Z: 0.46}
	lampGlow  = geometry.Colour{X: 1, Y: 0.97, Z: 0.86}
)

type light struct {
	at     terrain.Vec3
	colour geometry.Colour
}

// addLamps hangs a lamp where four cells of a room meet, and then in the middle of
// any cell that is still dark.
func (h *House) addLamps() {
	for cell := range h.Places {
		if h.openAtCorner(cell) {
			h.hangLamp(cell, 0, 5)
		}
	}
	for cell := range h.Places {
		h.hangLamp(cell, building.CellMetres/2, 3.5)
	}
}

// ceiled reports whether a cell is in a room and has a ceiling.
func (h *House) ceiled(cell building.Place, room int32) bool {
	return h.roomAt(cell) == room && h.Floored(cell.Up(1))
}

// openAtCorner reports whether the three other cells at a cell's north-west corner are
// under the same room's ceiling, with nothing between any of the four.
func (h *House) openAtCorner(cell building.Place) bool {
	room := h.roomAt(cell)
	north := cell.Towards(building.North)
	west := cell.Towards(building.West)
	ceiled := h.ceiled(north, room) && h.ceiled(west, room) && h.ceiled(north.Towards(building.West), room)
	return ceiled &&
		h.Edge(cell, building.North) == building.Open &&
		h.Edge(cell, building.West) == building.Open &&
		h.Edge(north, building.West) == building.Open &&
		h.Edge(west, building.North) == building.Open
}

// hangLamp hangs one inset metres from a cell's north-west corner, unless the room
// has another within apart metres.
func (h *House) hangLamp(cell building.Place, inset, apart float32) {
	number := h.roomAt(cell)
	r := &h.rooms[number]
	if number == outdoors || r.elevator >= 0 || !h.ceiled(cell, number) {
		return
	}
	at := h.Corner(cell).Add(terrain.Vec3{X: inset, Y: lampHeight, Z: inset})
	tooNear := func(l light) bool { return l.at.Sub(at).Len() < apart }
	if slices.ContainsFunc(r.lights, tooNear) {
		return
	}

	r.lights = append(r.lights, light{at.Sub(terrain.Vec3{Y: 0.7}), lampLight})
	shade := terrain.Box{Low: terrain.Vec3{X: -0.3, Y: -0.07, Z: -0.3}, High: terrain.Vec3{X: 0.3, Z: 0.3}}
	for f := range facesOf(shade.Moved(at)) {
		r.faces = append(r.faces, f.glowing(lampGlow.Scale(0.95-0.1*f.normal.Y)))
	}
}

// addDaylight puts a light just inside each window.
func (h *House) addDaylight() {
	for i := range h.rooms[1:] {
		r := &h.rooms[i+1]
		for _, p := range r.portals {
			if p.to == outdoors && p.door < 0 {
				r.lights = append(r.lights, light{p.Centre().Sub(p.outward.Scale(0.8)), daylight})
			}
		}
	}
}

// lightAt returns the light on a surface. Some reaches one that faces away from a lamp,
// as if it had bounced off the walls.
func (r *room) lightAt(p, normal terrain.Vec3) geometry.Colour {
	sum := ambient
	for _, l := range r.lights {
		way := l.at.Sub(p)
		if metres := way.Len() + 1e-3; metres < lightReach {
			facing := 0.3 + 0.7*max(way.Dot(normal)/metres, 0)
			sum = sum.Add(l.colour.Scale(facing * (1 - metres/lightReach) / (1 + 0.1*metres*metres)))
		}
	}
	return geometry.Colour{X: min(sum.X, 1.06), Y: min(sum.Y, 1.02), Z: min(sum.Z, 0.96)}
}
