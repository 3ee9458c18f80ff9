package render

import (
	"math"

	"ridgeline/client/internal/geometry"
	"ridgeline/client/internal/model"
	"ridgeline/shared/world"
	"ridgeline/terrain"
)

const (
	// foothillCells is the width of the made-up ground round a map, over which its
	// edge comes down to a plain or under the sea.
	foothillCells = 256
	// farCells is the view distance, at which haze is complete.
	farCells = 1500
	// farthest limits it, in metres, to what the depth images can hold.
	farthest = 6400
	// tallestProp and widestProp, which is a radius, are in metres.
	tallestProp, widestProp = 13, 4.5
	// The sun reaches what stands on the ground before it reaches the ground: so much sooner, in quarter turns of its path.
	figureClimb, treeClimb = 0.012, 0.035
)

// Land is a world made ready to draw.
type Land struct {
	World *world.World

	ground                   geometry.Ground
	relief                   *relief
	houses                   houses
	lowest, perHeight, plain float32
	blocks                   blocks
	unshaded                 []terrain.Vec3 // where the relief has yet to follow a felling or a regrowth
	pools                    []*block       // those that have one
	openSea                  [4]terrain.Box
	climb                    float32 // the frame's: see Daylight
}

// NewLand is slow for a large map, and may run on any goroutine.
func NewLand(w *world.World) *Land {
	low, high := w.Ground.Bounds()
	const leastRelief = 100 // metres; a flatter world has no snow
	const seaBed = 8        // metres below the surface
	l := &Land{
		World:     w,
		lowest:    low.Y,
		perHeight: 1 / max(high.Y-low.Y, leastRelief),
		plain:     low.Y,
	}
	if w.SeaLevel != world.NoSea {
		l.plain = w.SeaLevel - seaBed
	}
	field, margin := withFoothills(w.Ground, l.plain)
	cell := field.CellSize()
	l.ground = geometry.Ground{
		Origin:   terrain.Vec3{X: -margin, Z: -margin},
		CellSize: cell,
		Far:      min(farCells*max(cell, 1), farthest),
	}
	l.blocks = newBlocks(field)
	tree := make(chan *terrain.Quadtree)
	go func() { tree <- terrain.NewQuadtree(field) }()
	l.relief = newRelief(field, l.ground.Origin)

	l.houses = newHouses(&w.Site)
	for i, house := range l.houses.all {
		b := l.blocks.at(l.ground.BlockAt(house.Bounds.Centre()))
		b.houses = append(b.houses, i)
	}
	l.relief.darkenSite(&w.Site)
	if w.SeaLevel != world.NoSea {
		near, far := field.Bounds()
		l.findPools(field)
		l.openSea = seaRound(terrain.Box{Low: near, High: far}.Moved(l.ground.Origin), w.SeaLevel)
	}

	for i, p := range w.Props {
		at := terrain.Vec3{X: p.X, Y: w.Ground.Height(p.X, p.Z), Z: p.Z}
		dice := scramble(uint32(i))
		prop := Prop{
			Place:   model.Placed(at, float64(dice>>8), p.Size),
			Size:    p.Size,
			Kind:    p.Kind,
			Variant: uint8(dice % 13 % model.PropVariants),
		}
		prop.horizons = l.relief.horizonsAt(at)
		l.blocks.at(l.ground.BlockAt(at)).plant(prop)
		l.relief.darken(&prop, l.relief.texels.Rect)
		l.ground.Headroom = tallestProp
	}
	l.ground.Tree = <-tree
	return l
}

// follow sets the land to an hour.
func (l *Land) follow(d *Daylight) {
	l.relief.face(d.setting)
	l.climb = d.climb
}

// sunlightOn returns how much the hills let through to a prop.
func (l *Land) sunlightOn(p *Prop) float32 {
	horizon := p.horizons.rising
	if l.relief.setting {
		horizon = p.horizons.setting
	}
	if p.isTree() {
		return sunlightOver(horizon, l.climb+treeClimb)
	}
	return sunlightOver(horizon, l.climb)
}

// sunlight returns how much the hills let through to someone standing at a point, or -1 indoors.
func (l *Land) sunlight(feet terrain.Vec3) float32 {
	if l.World.Site.Indoors(feet) {
		return -1
	}
	return l.relief.sunlight(feet, l.climb+figureClimb)
}

// withFoothills returns the ground with a margin, of so many metres, in which it is
// mirrored and sinks to a plain.
func withFoothills(f *terrain.Heightfield, plain float32) (*terrain.Heightfield, float32) {
	cols, rows := f.Size()
	room := min(terrain.MaxSamples, int(terrain.MaxExtent/f.CellSize())) - max(cols, rows)
	margin := min(foothillCells, room/2) / terrain.BlockCells * terrain.BlockCells
	if margin <= 0 {
		return f, 0
	}
	// mirror returns the sample to copy, and how far off the map i is.
	mirror := func(i, n int) (int, int) {
		inside := min(max(i, 0), n-1)
		return 2*inside - i, i - inside
	}
	heights := make([]float32, 0, (cols+2*margin)*(rows+2*margin))
	for r := -margin; r < rows+margin; r++ {
		row, down := mirror(r, rows)
		for c := -margin; c < cols+margin; c++ {
			col, across := mirror(c, cols)
			h := f.Sample(col, row)
			if across != 0 || down != 0 {
				h += (plain - h) * smoothstep(float32(math.Sqrt(float64(across*across+down*down)))/float32(margin))
			}
			heights = append(heights, h)
		}
	}
	padded, err := terrain.NewHeightfield(cols+2*margin, rows+2*margin, f.CellSize(), heights)
	if err != nil { // only at the very limits of height and size
		return f, 0
	}
	return padded, float32(margin) * f.CellSize()
}

func smoothstep(t float32) float32 {
	if t <= 0 {
		return 0
	}
	if t >= 1 {
		return 1
	}
	return t * t * (3 - 2*t)
}

// scramble turns a count into bits that look random.
func scramble(n uint32) uint32 {
	n = (n ^ n>>16) * 0x45d9f3b
	n = (n ^ n>>16) * 0x45d9f3b
	return n ^ n>>16
}
