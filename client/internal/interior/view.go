package interior

import (
	"ridgeline/client/internal/geometry"
	"ridgeline/shared/building"
	"ridgeline/terrain"
)

const (
	// maxPortals is the most openings that are looked through in a row.
	maxPortals = 12
	// darkMetres is how far away windows are drawn dark instead of being looked through.
	darkMetres = 220
)

var (
	darkWindow  = geometry.Colour{X: 0.2, Y: 0.23, Z: 0.28}
	litWindow   = geometry.Colour{X: 0.85, Y: 0.7, Z: 0.45}
	quadIndices = []uint16{0, 1, 2, 0, 2, 3}
)

// View is what a house is drawn into, and when.
type View struct {
	Batch    *geometry.Batch
	Camera   *geometry.Camera
	Machines *building.Machines
	Tick     building.Tick
	Night    bool // far windows are lit
}

func (v *View) farWindow() geometry.Colour {
	if v.Night {
		return litWindow
	}
	return darkWindow
}

// Holds reports whether a point is in one of its rooms.
func (h *House) Holds(p terrain.Vec3) bool { return h.roomAt(h.PlaceOf(p)) != outdoors }

// AddTo adds what can be seen of it within a window of the picture, and returns the window
// within which the outdoors can be seen.
func (h *House) AddTo(v *View, within geometry.Window) (outside geometry.Window) {
	if c := v.Camera.Through(within); !c.Sees(h.Bounds.Centre(), h.Bounds.High.Sub(h.Bounds.Low).Len()/2) {
		return within
	}
	h.frame++
	h.reached = h.reached[:0]
	h.look(v, h.roomAt(h.PlaceOf(v.Camera.Eye)), within, maxPortals)
	far := h.Bounds.Distance(v.Camera.Eye) > darkMetres // so its openings are filled in
	for _, number := range h.reached {
		r := &h.rooms[number]
		c := v.Camera.Through(r.seen)
		for i := range r.faces {
			f := &r.faces[i]
			if far && f.lining {
				continue
			}
			if c.Eye.Sub(f.centre).Dot(f.normal) > 0 && c.Sees(f.centre, f.radius) {
				h.add(v, f)
			}
		}
		if r.elevator >= 0 {
			h.addCar(v, r.elevator)
		}
		if number == outdoors {
			outside = r.seen
		}
	}
	return outside
}

// look notes that a room is seen through a window, and looks on through its openings.
func (h *House) look(v *View, number int32, through geometry.Window, depth int) {
	r := &h.rooms[number]
	if r.frame != h.frame {
		r.frame = h.frame
		r.seen = through
		h.reached = append(h.reached, number)
	} else if wider := r.seen.Union(through); wider != r.seen {
		r.seen = wider
	} else {
		return
	}
	for i := range r.portals {
		p := &r.portals[i]
		// The near plane reaches past an opening that the eye is almost in.
		const almost = 0.4
		opening := through
		metres := p.Distance(v.Camera.Eye)
		if metres > almost {
			if p.Low.Sub(v.Camera.Eye).Dot(p.outward) < 0 {
				continue
			}
			opening = v.Camera.WindowOn(p.Box).Intersect(through)
		}
		switch {
		case opening.Empty():
		case p.door >= 0 && !h.addDoor(v, p, number):
		case metres > darkMetres && number == outdoors:
			h.add(v, new(p.filling.glowing(v.farWindow())))
		case depth > 0:
			h.look(v, p.to, opening, depth-1)
		}
	}
}

func (h *House) add(v *View, f *face) {
	b := v.Batch
	b.Sunlight = f.lighting
	b.Level = float32(h.Skin + int(f.material))
	b.Floor = f.floor
	b.Shift = f.shift
	h.quad = f.points
	h.quadLight = f.light
	for i := 0; f.lighting == sunlit && i < len(h.quadLight); i++ {
		h.quadLight[i].X = h.Sunlight
	}
	b.Add(h.quad[:], h.quadLight[:], quadIndices)
}
