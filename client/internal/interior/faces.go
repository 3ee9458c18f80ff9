package interior

import (
	"slices"

	"ridgeline/client/internal/geometry"
	"ridgeline/shared/building"
	"ridgeline/terrain"
)

// How building.kage lights a face.
const (
	lamplit  = iota // by its corners' colours
	skirted         // likewise, and it is a wall with a skirting board
	sunlit          // by the sun and the sky
	emissive        // it is its colour
)

// face is a rectangle, which winds anticlockwise seen from the front.
type face struct {
	points         [4]terrain.Vec3
	light          [4]geometry.Colour
	normal, centre terrain.Vec3
	radius         float32
	material       building.Material
	lighting       float32
	floor          float32 // the height from which its texture is laid
	shift          float32 // and how far along
	lining         bool    // it is within an opening that leads from one room to another
}

// facesOf yields a box's sides. Each is a hair too large, so that no crack shows where
// one ends against the middle of another.
func facesOf(box terrain.Box) func(func(face) bool) {
	return func(yield func(face) bool) {
		const overlap = 0.001
		centre := box.Centre()
		half := box.High.Sub(box.Low).Scale(0.5)
		axes := [...]terrain.Vec3{{X: 1}, {Y: 1}, {Z: 1}}
		for i := range 6 {
			normal := axes[i%3]
			u, v := axes[(i+1)%3], axes[(i+2)%3]
			depth := half.Dot(normal)
			u = u.Scale(half.Dot(u) + overlap)
			v = v.Scale(half.Dot(v) + overlap)
			if i >= 3 {
				normal = normal.Scale(-1)
				u, v = v, u
			}
			c := centre.Add(normal.Scale(depth))
			side := face{
				points: [...]terrain.Vec3{c.Sub(u).Sub(v), c.Add(u).Sub(v), c.Add(u).Add(v), c.Sub(u).Add(v)},
				normal: normal,
				centre: c,
				radius: u.Add(v).Len(),
			}
			if !yield(side) {
				return
			}
		}
	}
}

func (f face) evenly(colour geometry.Colour) face {
	f.light = [...]geometry.Colour{colour, colour, colour, colour}
	return f
}

func (f face) glowing(colour geometry.Colour) face {
	f.lighting = emissive
	return f.evenly(colour)
}

// lit returns the face as it looks in a room.
func (h *House) lit(f face, number int32) face {
	if number == outdoors {
		f.lighting = sunlit
		return f.evenly(geometry.Colour{X: 1, Y: 1, Z: 1})
	}
	for i, p := range f.points {
		if f.lighting == skirted { // alike from top to bottom, so that no seam shows round an opening
			p.Y = f.floor + 1.6
		}
		f.light[i] = h.rooms[number].lightAt(p, f.normal)
	}
	return f
}

func (h *House) addFaces() {
	for _, solid := range h.Solids {
		if solid.Role == building.Glass {
			h.addBars(solid.Box)
			continue
		}
		for f := range facesOf(solid.Box) {
			if !h.buried(f) {
				h.addFace(f, solid)
			}
		}
	}
}

// buried reports whether a face is under the ground or against other solids.
func (h *House) buried(f face) bool {
	u := f.points[1].Sub(f.points[0]).Scale(0.48)
	v := f.points[3].Sub(f.points[0]).Scale(0.48)
	for i := range 3 * 3 {
		p := f.centre.Add(f.normal.Scale(0.02)).Add(u.Scale(float32(i%3 - 1))).Add(v.Scale(float32(i/3 - 1)))
		if p.Y > h.Bounds.Low.Y-0.2 && !h.Opaque(p) {
			return false
		}
	}
	return true
}

func (h *House) addFace(f face, solid building.Solid) {
	front := f.centre.Add(f.normal.Scale(0.05))
	front.Y = max(front.Y, h.Bounds.Low.Y)
	p := h.PlaceOf(front)
	size := solid.High.Sub(solid.Low)
	cell := h.At(p)
	f.material = solid.Material
	f.floor = h.Corner(p).Y
	across := terrain.Vec3{X: 1}
	if size.Z == building.WallMetres {
		across = terrain.Vec3{Z: 1}
	}

	isStep := solid.Role == building.Fitting && solid.Material == building.Concrete
	linesOpening := f.normal.Dot(across) == 0 && size.X != size.Z
	switch {
	case isStep && f.normal.Y >= 0:
		underTread := solid.Centre().Add(terrain.Vec3{Y: size.Y/2 - 0.05})
		h.addStep(f, h.roomAt(h.PlaceOf(underTread)), size)
		return
	case solid.Role == building.Fitting:
	case solid.Role == building.Flooring && cell.Use == building.Outside && f.normal.Y > 0:
		f.material = building.Roof
	case solid.Role == building.Flooring && (cell.Use == building.Outside || f.normal.Y == 0):
		f.material = building.Concrete
	case solid.Role == building.Flooring && f.normal.Y > 0:
		f.material = cell.Floor
	case solid.Role == building.Flooring:
		f.material = building.Ceiling
	case f.normal.Y != 0 || linesOpening: // the top or an end of a piece of wall
		f.material = building.Concrete
		h.addBetween(f, across)
		return
	case cell.Use != building.Outside:
		f.material = cell.Walls
		f.lighting = skirted
	}
	h.addTo(f, h.roomAt(p))
}

// addStep shades the face of a step from one edge to the other, which shows where each ends.
func (h *House) addStep(f face, number int32, size terrain.Vec3) {
	f = h.lit(f, number)
	for i, p := range f.points {
		atLowEdge := (size.X < size.Z && p.X < f.centre.X) || (size.Z < size.X && p.Z < f.centre.Z)
		if p.Y < f.centre.Y-0.1 {
			f.light[i] = f.light[i].Scale(0.2) // most of a riser is behind the step below
		} else if atLowEdge {
			f.light[i] = f.light[i].Scale(0.8)
		}
	}
	h.rooms[number].faces = append(h.rooms[number].faces, f)
}

func (h *House) addTo(f face, number int32) {
	if r := &h.rooms[number]; r.elevator < 0 { // a shaft is never seen from outside its car
		r.faces = append(r.faces, h.lit(f, number))
	}
}

// addBetween adds a face that lies within a wall to the rooms on both sides, lit alike.
func (h *House) addBetween(f face, across terrain.Vec3) {
	front := f.centre.Add(f.normal.Scale(0.05))
	sides := []int32{
		h.roomAt(h.PlaceOf(front.Add(across.Scale(0.3)))),
		h.roomAt(h.PlaceOf(front.Sub(across.Scale(0.3)))),
	}
	slices.Sort(sides)
	if h.rooms[sides[0]].elevator >= 0 {
		slices.Reverse(sides)
	}
	// Take back the hair by which it is too large, which would show through the wall.
	for i, p := range f.points {
		f.points[i] = p.Sub(across.Scale(0.012 * p.Sub(f.centre).Dot(across)))
	}
	f = h.lit(f, sides[0])
	f.lining = sides[0] != sides[1]
	for _, number := range slices.Compact(sides) {
		h.rooms[number].faces = append(h.rooms[number].faces, f)
	}
}

// addBars adds a window's frame.
func (h *House) addBars(pane terrain.Box) {
	const bar = 0.03
	centre := pane.Centre()
	half := pane.High.Sub(pane.Low).Scale(0.5)
	across := terrain.Vec3{X: 1}
	along := terrain.Vec3{Z: half.Z}
	if half.Z < half.X {
		across = terrain.Vec3{Z: 1}
		along = terrain.Vec3{X: half.X}
	}
	transom := centre.Add(terrain.Vec3{Y: 0.55 * half.Y})
	bars := [...]terrain.Box{
		{Low: transom, High: centre.Add(terrain.Vec3{Y: half.Y})},
		{Low: transom.Sub(along), High: transom.Add(along)},
	}
	for _, box := range bars {
		for f := range facesOf(box.Grown(bar)) {
			f.material = building.Plaster
			f.floor = pane.Low.Y
			if f.radius > 2*bar {
				h.addBetween(f, across)
			}
		}
	}
}
