package render

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"ridgeline/client/internal/geometry"
	"ridgeline/terrain"
)

// findPools gives a pool to each block that the sea covers some of.
func (l *Land) findPools(f *terrain.Heightfield) {
	cols, rows := f.Size()
	corner := func(p image.Point) terrain.Vec3 {
		return l.ground.Origin.Add(terrain.Vec3{X: float32(p.X) * f.CellSize(), Y: l.World.SeaLevel, Z: float32(p.Y) * f.CellSize()})
	}
	for i := range l.blocks.all {
		first := image.Pt(i%l.blocks.area.Dx(), i/l.blocks.area.Dx()).Mul(terrain.BlockCells)
		square := image.Rect(0, 0, terrain.BlockCells, terrain.BlockCells).Add(first).Intersect(image.Rect(0, 0, cols, rows))
		wet := flooded(f, square, l.World.SeaLevel)
		if wet.Empty() {
			continue
		}
		const slack = 2 // cells; a coarser level of detail moves the shore
		wet = wet.Inset(-slack)
		b := &l.blocks.all[i]
		b.hasPool = true
		b.pool = terrain.Box{Low: corner(wet.Min), High: corner(wet.Max)}
		l.pools = append(l.pools, b)
	}
}

// flooded returns the bounds of the samples in a square that are under the sea.
func flooded(f *terrain.Heightfield, square image.Rectangle, seaLevel float32) image.Rectangle {
	wet := image.Rectangle{Min: square.Max, Max: square.Min}
	for row := square.Min.Y; row < square.Max.Y; row++ {
		for col := square.Min.X; col < square.Max.X; col++ {
			if f.Sample(col, row) < seaLevel {
				wet.Min = image.Pt(min(wet.Min.X, col), min(wet.Min.Y, row))
				wet.Max = image.Pt(max(wet.Max.X, col+1), max(wet.Max.Y, row+1))
			}
		}
	}
	return wet
}

// coverWater covers the part of the picture in which the sea may show, from the row of the horizon down. The ground
// must have been added.
func (s *scene) coverWater(horizon float32) {
	land := s.frame.Land
	c := &s.outside
	if len(land.pools) == 0 || c.Eye.Y <= land.World.SeaLevel {
		return
	}
	var bottoms geometry.Strips
	cover := func(w geometry.Window) {
		crossed := bottoms.Between(c, w.Left, w.Right)
		for i := range crossed {
			crossed[i] = max(crossed[i], w.Bottom)
		}
	}
	for _, b := range land.pools {
		if !b.poolHidden && c.SeesBox(b.pool) {
			cover(c.WindowOn(b.pool))
		}
		b.poolHidden = false
	}
	for _, open := range land.openSea {
		cover(c.WindowOn(open))
	}

	for i, bottom := range bottoms {
		s.addStrip(&s.water, i, horizon-1, bottom)
	}
}

// seaRound returns the surface of the sea on each side of some ground.
func seaRound(ground terrain.Box, seaLevel float32) [4]terrain.Box {
	const far = 4 * terrain.MaxExtent
	flat := func(west, north, east, south float32) terrain.Box {
		return terrain.Box{Low: terrain.Vec3{X: west, Y: seaLevel, Z: north}, High: terrain.Vec3{X: east, Y: seaLevel, Z: south}}
	}
	return [...]terrain.Box{
		flat(-far, -far, ground.Low.X, far),
		flat(ground.High.X, -far, far, far),
		flat(-far, -far, far, ground.Low.Z),
		flat(-far, ground.High.Z, far, far),
	}
}

// drawWater lays the sea over the scene. Above the lowest preset it mirrors the scene, and so needs a copy of that.
func (r *Renderer) drawWater(dst *ebiten.Image, v variant) {
	water := &r.scene.water
	if len(water.Indices) == 0 {
		return
	}
	from := r.depths()
	if v.rich {
		r.spare = Resized(r.spare, dst.Bounds())
		r.cover(r.spare, dst, r.shaders.copy, 0)
		r.DrawCalls++
		from[3] = r.spare
	}
	r.pass(dst, r.shaders.water[v], ebiten.BlendSourceOver, from, water)
}
