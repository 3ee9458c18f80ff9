package building

import (
	"math"

	"ridgeline/terrain"
)

// Role is what a solid is part of.
type Role uint8

// The roles.
const (
	Walling Role = iota // it takes the look of the room that each face is in
	Flooring
	Fitting // it has a material of its own
	Glass   // it stops bodies, and not light
)

// Solid is a block of a building that never moves.
type Solid struct {
	terrain.Box
	Role     Role
	Material Material
}

const (
	wallTop    = StoreyMetres - SlabMetres
	roofRim    = 0.5
	foundation = 1
	// A step is as deep as one tick's run, which makes the climb even.
	stepsPerCell = 8
	stepDepth    = 0.4375
)

func (b *Building) add(box terrain.Box, role Role, material Material) {
	for p := range b.cellsIn(box) {
		c := &b.cells[b.Index(p)]
		c.solids = append(c.solids, int32(len(b.Solids)))
		middle := b.PlaceOf(box.Centre())
		if role == Fitting && p.Col == middle.Col && p.Row == middle.Row {
			c.fittings = append(c.fittings, int32(len(b.Solids)))
		}
	}
	b.Solids = append(b.Solids, Solid{box, role, material})
}

// within adds a fitting, measured from a cell's corner.
func (b *Building) within(p Place, material Material, x0, y0, z0, x1, y1, z1 float32) {
	box := terrain.Box{Low: terrain.Vec3{X: x0, Y: y0, Z: z0}, High: terrain.Vec3{X: x1, Y: y1, Z: z1}}
	b.add(box.Moved(b.Corner(p)), Fitting, material)
}

func (b *Building) raise() {
	for p := range b.Places {
		if b.Floored(p) && (b.At(p).Use != Shaft || p.Storey > 0) { // a car is the floor of its shaft
			slab := terrain.Box{Low: terrain.Vec3{Y: underside(p)}, High: terrain.Vec3{X: CellMetres, Z: CellMetres}}
			b.add(slab.Moved(b.Corner(p)), Flooring, 0)
		}
		b.addEdge(p, North)
		b.addEdge(p, West)
		b.addPost(p)
		throughEastWest := min(b.top(p, North), b.top(p.Towards(West), North))
		throughNorthSouth := min(b.top(p, West), b.top(p.Towards(North), West))
		b.cells[b.Index(p)].post = max(b.post(p), throughEastWest, throughNorthSouth)
		if b.HasStairs(p) {
			b.addSteps(p)
		}
		b.furnish(p)
	}
}

func underside(p Place) float32 {
	if p.Storey == 0 {
		return -foundation
	}
	return -SlabMetres
}

// top returns how high an edge stands, or 0. A wall with only roof above it goes on
// up as the roof's rim.
func (b *Building) top(p Place, s Side) float32 {
	switch edge, below := b.Edge(p, s), p.Up(-1); {
	case edge == Parapet:
		return openings[Parapet].Low
	case edge != Open:
		return wallTop
	case b.Edge(below, s) > Parapet && b.Floored(p) != b.Floored(p.Towards(s)) && max(b.At(p).Use, b.At(p.Towards(s)).Use) == Outside:
		return roofRim
	}
	return 0
}

// post returns the height of the post at a cell's north-west corner. A wall that
// runs straight through needs none.
func (b *Building) post(p Place) float32 {
	east := b.top(p, North)
	west := b.top(p.Towards(West), North)
	south := b.top(p, West)
	north := b.top(p.Towards(North), West)
	if east == west && south == north && min(east, south) == 0 {
		return 0
	}
	return max(east, west, south, north)
}

func (b *Building) addPost(p Place) {
	if top := b.post(p); top > 0 {
		post := terrain.Box{
			Low:  terrain.Vec3{X: -halfWall, Y: underside(p), Z: -halfWall},
			High: terrain.Vec3{X: halfWall, Y: top, Z: halfWall},
		}
		b.add(post.Moved(b.Corner(p)), Walling, 0)
	}
}

// addEdge adds what stands on a cell's north or west side.
func (b *Building) addEdge(p Place, s Side) {
	top, hole := b.top(p, s), b.Edge(p, s).Opening()
	if top == 0 {
		return
	}
	from := float32(-CellMetres / 2)
	to := float32(CellMetres / 2)
	if b.post(p) > 0 {
		from += halfWall
	}
	if b.post(p.Towards(map[Side]Side{North: East, West: South}[s])) > 0 {
		to -= halfWall
	}
	wall := func(from, to, low, high float32) { b.add(b.EdgeBox(p, s, from, to, low, high, halfWall), Walling, 0) }
	if hole.Half != halfOpening {
		wall(from, to, underside(p), top)
		return
	}
	wall(from, -hole.Half, underside(p), top)
	wall(hole.Half, to, underside(p), top)
	wall(-hole.Half, hole.Half, hole.High, top)
	if b.Edge(p, s) == Window {
		wall(-hole.Half, hole.Half, underside(p), hole.Low)
		b.add(b.EdgeBox(p, s, -hole.Half, hole.Half, hole.Low, hole.High, halfWall), Glass, 0)
	}
}

func (b *Building) addSteps(p Place) {
	c := b.cells[b.Index(p)]
	rises, _ := b.At(p).Use.Rises()
	for step := range stepsPerCell {
		share := float64(int(c.before)*stepsPerCell+step+1) / float64(int(c.length)*stepsPerCell)
		top := float32(math.Round(share*StoreyMetres*64) / 64)
		along := step
		if rises == North || rises == West {
			along = stepsPerCell - 1 - step
		}
		from := float32(along) * CellMetres / stepsPerCell
		to := float32(along+1) * CellMetres / stepsPerCell
		if rises == North || rises == South {
			b.within(p, Concrete, 0, top-stepDepth, from, CellMetres, top, to)
		} else {
			b.within(p, Concrete, from, top-stepDepth, 0, to, top, CellMetres)
		}
	}
}

func (b *Building) furnish(p Place) {
	legs := func(material Material, low, high, height float32) {
		const side = 0.09375
		for _, x := range [...]float32{low, high - side} {
			for _, z := range [...]float32{low, high - side} {
				b.within(p, material, x, 0, z, x+side, height, z+side)
			}
		}
	}
	switch b.At(p).Use {
	case Table:
		legs(Metal, 0.375, 1.625, 0.6875)
		b.within(p, Wood, 0.3125, 0.6875, 0.3125, 1.6875, 0.78125, 1.6875)
	case Bed: // a loft bed, with room to crouch under
		legs(Wood, 0.15625, 1.84375, 1.375)
		b.within(p, Wood, 0.15625, 1.375, 0.15625, 1.84375, 1.5, 1.84375)
		b.within(p, Fabric, 0.21875, 1.5, 0.21875, 1.78125, 1.6875, 1.78125)
	case Crate: // it hides someone who is crouching
		b.within(p, Wood, 0.3125, 0, 0.3125, 1.6875, 1.3125, 1.6875)
	default:
	}
}
