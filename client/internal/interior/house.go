// Package interior makes buildings ready to draw: faces with their light baked in, sorted
// into rooms, and the openings through which one room is seen from another.
package interior

import (
	"ridgeline/client/internal/geometry"
	"ridgeline/shared/building"
	"ridgeline/terrain"
)

// outdoors is the number of the room that is everything outside.
const outdoors = 0

// House is a building made ready to draw. It belongs to the goroutine that draws.
type House struct {
	*building.Building
	// Skin is the first row of the texture atlas that holds its materials.
	Skin int
	// Sunlight is how much the hills let through to it.
	Sunlight float32

	site      *building.Site
	roomOf    []int32 // by cell
	rooms     []room
	hull      []hullPart
	reached   []int32 // in this frame
	frame     int
	quad      [4]terrain.Vec3 // what is being added: the batch keeps hold of it
	quadLight [4]geometry.Colour
	doors     map[int]int // the frame in which each was last drawn
}

type room struct {
	faces    []face
	portals  []portal
	lights   []light
	elevator int // whose shaft it is, or -1

	frame int
	seen  geometry.Window // through its portals, in that frame
}

// portal is an opening that leads out of a room.
type portal struct {
	terrain.Box              // flat
	outward     terrain.Vec3 // from the room
	to          int32
	door        int  // or -1
	filling     face // what is drawn in it from far off, flush with the wall
}

func newPortal(box terrain.Box, outward terrain.Vec3, to int32, door int) portal {
	p := portal{Box: box, outward: outward, to: to, door: door}
	for f := range facesOf(box.Moved(outward.Scale(-building.WallMetres / 2))) {
		if f.normal.Dot(outward) < 0 {
			p.filling = f
		}
	}
	return p
}

// New is slow for a large building, and may run on any goroutine.
func New(site *building.Site, b *building.Building) *House {
	h := &House{
		Building: b,
		site:     site,
		roomOf:   make([]int32, len(b.Cells)),
		rooms:    []room{{elevator: -1}},
		doors:    map[int]int{},
	}
	for p := range b.Places {
		if b.At(p).Use != building.Outside && h.roomAt(p) == outdoors {
			h.flood(p)
		}
	}
	for p := range b.Places {
		h.addPortals(p)
	}
	h.addLamps()
	h.addDaylight()
	h.addFaces()
	h.addHull()
	return h
}

func (h *House) roomAt(p building.Place) int32 {
	if h.At(p).Use == building.Outside {
		return outdoors
	}
	return h.roomOf[h.Index(p)]
}

// flood makes a room of a cell and all that can be reached from it past no wall. A shaft is one room.
func (h *House) flood(start building.Place) {
	number := int32(len(h.rooms))
	h.rooms = append(h.rooms, room{elevator: h.site.Riding(h.Centre(start))})
	for queue := []building.Place{start}; len(queue) > 0; queue = queue[1:] {
		p := queue[0]
		if h.At(p).Use == building.Outside || h.roomAt(p) != outdoors {
			continue
		}
		h.roomOf[h.Index(p)] = number
		for _, side := range building.Sides {
			if h.Edge(p, side) <= building.Parapet {
				queue = append(queue, p.Towards(side))
			}
		}
		if h.At(p).Use == building.Shaft && h.At(p.Up(1)).Use == building.Shaft {
			queue = append(queue, p.Up(1))
		}
	}
}

func (h *House) addPortals(p building.Place) {
	here := h.roomAt(p)
	join := func(q building.Place, box terrain.Box, door int) {
		if there := h.roomAt(q); there != here {
			outward := h.Corner(q).Sub(h.Corner(p)).Unit()
			h.rooms[here].portals = append(h.rooms[here].portals, newPortal(box, outward, there, door))
			h.rooms[there].portals = append(h.rooms[there].portals, newPortal(box, outward.Scale(-1), here, door))
		}
	}
	for _, side := range [...]building.Side{building.North, building.West} {
		edge := h.Edge(p, side)
		door := -1
		if edge == building.DoorEdge {
			door = h.DoorAt(p, side)
		}
		hole := edge.Opening()
		if edge != building.Wall {
			half := min(hole.Half, building.CellMetres/2)
			box := h.EdgeBox(p, side, -half, half, max(hole.Low, 0), min(hole.High, building.StoreyMetres), 0)
			join(p.Towards(side), box, door)
		}
	}
	if p.Storey > 0 && !h.Floored(p) {
		southEast := p.Towards(building.East).Towards(building.South)
		join(p.Up(-1), terrain.Box{Low: h.Corner(p), High: h.Corner(southEast)}, -1)
	}
}
