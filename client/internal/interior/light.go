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

// addLamps hangs one where four cells of a room meet, and then wherever it is still dark.
// Each window lets in some sky.
func (h *House) addLamps() {
	ceiled := func(p building.Place, room int32) bool { return h.roomAt(p) == room && h.Floored(p.Up(1)) }
	for pass, apart := range [...]float32{5, 3.5} {
		for p := range h.Places {
			number, at := h.roomAt(p), h.Corner(p).Add(terrain.Vec3{X: float32(pass), Y: lampHeight, Z: float32(pass)})
			r, north, west := &h.rooms[number], p.Towards(building.North), p.Towards(building.West)
			amid := ceiled(north, number) && ceiled(west, number) && ceiled(north.Towards(building.West), number) &&
				max(h.Edge(p, building.North), h.Edge(p, building.West), h.Edge(north, building.West), h.Edge(west, building.North)) == building.Open
			if number == outdoors || r.lift >= 0 || !ceiled(p, number) || (pass == 0 && !amid) ||
				slices.ContainsFunc(r.lights, func(l light) bool { return l.at.Sub(at).Len() < apart }) {
				continue
			}
			r.lights = append(r.lights, light{at.Sub(terrain.Vec3{Y: 0.7}), lampLight})
			for f := range facesOf(terrain.Box{Low: terrain.Vec3{X: -0.3, Y: -0.07, Z: -0.3}, High: terrain.Vec3{X: 0.3, Z: 0.3}}.Moved(at)) {
				r.faces = append(r.faces, f.glowing(lampGlow.Scale(0.95-0.1*f.normal.Y)))
			}
		}
	}
	for i := range h.rooms[1:] {
		r := &h.rooms[i+1]
		for _, p := range r.portals {
			if p.to == outdoors && p.door < 0 {
				r.lights = append(r.lights, light{p.Centre().Sub(p.outward.Scale(0.8)), daylight})
			}
		}
	}
}

// lightAt wraps light round to what faces away, as walls that bounce it would.
func (r *room) lightAt(p, normal terrain.Vec3) geometry.Colour {
	sum := ambient
	for _, l := range r.lights {
		way := l.at.Sub(p)
		if metres := way.Len() + 1e-3; metres < lightReach {
			sum = sum.Add(l.colour.Scale((0.3 + 0.7*max(way.Dot(normal)/metres, 0)) * (1 - metres/lightReach) / (1 + 0.1*metres*metres)))
		}
	}
	return geometry.Colour{X: min(sum.X, 1.06), Y: min(sum.Y, 1.02), Z: min(sum.Z, 0.96)}
}
