package interior

import (
	"ridgeline/client/internal/geometry"
	"ridgeline/shared/building"
	"ridgeline/terrain"
)

// hullPoints is the most in one part of a hull, which keeps its indices within 16 bits.
const hullPoints = 1 << 12

// hullPart is some of the faces between a house's rooms and the outdoors, with no openings. They cast its shadow.
type hullPart struct {
	points  []terrain.Vec3
	indices []uint16
}

func (h *House) addHull() {
	for p := range h.Places {
		if h.roomAt(p) == outdoors {
			continue
		}
		cell := terrain.Box{Low: h.Corner(p), High: h.Corner(p.Towards(building.East).Towards(building.South).Up(1))}
		if p.Storey == 0 {
			cell.Low.Y-- // into the foundations
		}
		for f := range facesOf(cell) {
			beyond := p
			beyond.Col += int(f.normal.X)
			beyond.Row += int(f.normal.Z)
			if h.roomAt(beyond.Up(int(f.normal.Y))) == outdoors {
				h.addToHull(f)
			}
		}
	}
}

func (h *House) addToHull(f face) {
	if len(h.hull) == 0 || len(h.hull[len(h.hull)-1].points) >= hullPoints {
		h.hull = append(h.hull, hullPart{})
	}
	part := &h.hull[len(h.hull)-1]
	for _, i := range quadIndices {
		part.indices = append(part.indices, uint16(len(part.points))+i)
	}
	part.points = append(part.points, f.points[:]...)
}

// Cast adds its shadow.
func (h *House) Cast(m *geometry.ShadowMap) {
	cascades := m.Catching(h.Bounds.Centre(), h.Bounds.High.Sub(h.Bounds.Low).Len()/2)
	for _, part := range h.hull {
		m.Add(cascades, part.points, part.indices)
	}
}
