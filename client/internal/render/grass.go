package render

import (
	"ridgeline/client/internal/geometry"
	"ridgeline/terrain"
)

const (
	// tuftSpacing is the side, in metres, of the squares of ground that may each grow a tuft.
	tuftSpacing = 1.1
	// driftSquares is the side of a drift, in squares.
	driftSquares = 4
	// tuftSpread is how far off its companions may grow.
	tuftSpread = 0.75
	tuftRadius = 0.5
)

var (
	grassRoot = geometry.Colour{X: 0.29, Y: 0.46, Z: 0.21}
	grassTip  = geometry.Colour{X: 0.64, Y: 0.78, Z: 0.34}
	flowers   = [...]geometry.Colour{
		{X: 1, Y: 0.97, Z: 0.9},
		{X: 1, Y: 0.85, Z: 0.25},
		{X: 0.75, Y: 0.55, Z: 1},
	}
)

// tuftMetres returns the radius of a tuft with its companions.
func (q *Quality) tuftMetres() float32 { return tuftRadius + tuftSpread*float32(min(q.moreTufts, 1)) }

// addGrass adds tufts round the eye. They are not stored: each square of ground
// grows the same one every time.
func (b *builder) addGrass(batch *geometry.Batch, f *Frame, camera *geometry.Camera) {
	eye := camera.Eye
	reach := f.Quality.grassMetres
	if reach == 0 {
		return
	}
	const driftMetres = driftSquares * tuftSpacing
	batch.Level = 1
	for row := int(max(eye.Z-reach, 0) / driftMetres); row <= int((eye.Z+reach)/driftMetres); row++ {
		for col := int(max(eye.X-reach, 0) / driftMetres); col <= int((eye.X+reach)/driftMetres); col++ {
			middle := terrain.Vec3{X: (float32(col) + 0.5) * driftMetres, Z: (float32(row) + 0.5) * driftMetres}
			middle.Y = f.Land.World.Ground.Height(middle.X, middle.Z)
			// Grass grows only on gentle slopes, so a ball of this size holds all of it.
			inReach := middle.Sub(eye).Len() < reach+driftMetres
			if inReach && camera.Sees(middle, driftMetres+f.Quality.tuftMetres()) {
				b.growDrift(batch, f, camera, col, row)
			}
		}
	}
	batch.Level = 0
}

// growDrift adds the tufts of some squares, which grow as thickly as each other.
func (b *builder) growDrift(batch *geometry.Batch, f *Frame, camera *geometry.Camera, driftCol, driftRow int) {
	// Grass is thicker where tufts have companions.
	thickness := scramble(uint32(driftRow<<16+driftCol))&3 + uint32(f.Quality.moreTufts/6)
	for row := driftRow * driftSquares; row < (driftRow+1)*driftSquares; row++ {
		for col := driftCol * driftSquares; col < (driftCol+1)*driftSquares; col++ {
			if dice := scramble(uint32(row<<16 + col)); dice>>16&3 <= thickness {
				b.growTuft(batch, f, camera, col, row, dice)
			}
		}
	}
}

// growTuft adds the tuft of one square, if that is grassy and in view.
func (b *builder) growTuft(batch *geometry.Batch, f *Frame, camera *geometry.Camera, col, row int, dice uint32) {
	reach := f.Quality.grassMetres
	w := f.Land.World
	at := terrain.Vec3{
		X: tuftSpacing * (float32(col) + float32(dice&255)/256),
		Z: tuftSpacing * (float32(row) + float32(dice>>8&255)/256),
	}
	var riseX, riseZ float32
	at.Y, riseX, riseZ = w.Ground.Surface(at.X, at.Z)
	// This stays inside what landscape.kage paints as grass.
	height := (at.Y - f.Land.lowest) * f.Land.perHeight
	grassy := 0.4*(riseX*riseX+riseZ*riseZ)+0.2*height < 0.17 && height < 0.48 && at.Y > w.SeaLevel+0.95
	size := min(3*(1-at.Sub(camera.Eye).Len()/reach), 1)
	inView := size > 0 && camera.Sees(at, f.Quality.tuftMetres())
	if inView && grassy && w.Contains(at) && !w.BuiltOn(at.X, at.Z, f.Quality.tuftMetres()) && !under(b.bare, at) {
		batch.Sunlight = f.Land.relief.sunlight(at, f.Land.climb) * f.Daylight.slant(riseX, riseZ)
		blown := downwind.Scale(grassLean * wind(at, f.Seconds))
		b.addTuft(batch, at, camera.Right, blown, size, dice>>18)
		// The nearer it is, the more companions it has.
		for range int(float32(f.Quality.moreTufts) * min(1.2-at.Sub(camera.Eye).Len()/reach, 1)) {
			dice = scramble(dice)
			beside := at.Add(terrain.Vec3{X: float32(dice&255)/128 - 1, Z: float32(dice>>8&255)/128 - 1}.Scale(tuftSpread))
			beside.Y = w.Ground.Height(beside.X, beside.Z)
			if !under(b.bare, beside) {
				b.addTuft(batch, beside, camera.Right, blown, size*(0.55+float32(dice>>28)/24), dice>>14)
			}
		}
	}
}

func (b *builder) addTuft(batch *geometry.Batch, at, across, blown terrain.Vec3, size float32, dice uint32) {
	b.points = b.points[:0]
	b.colours = b.colours[:0]
	b.indices = b.indices[:0]
	triangle := func(p, q, r terrain.Vec3, base, tip geometry.Colour) {
		n := uint16(len(b.points))
		b.points = append(b.points, p, q, r)
		b.colours = append(b.colours, base, base, tip)
		b.indices = append(b.indices, n, n+1, n+2)
	}

	at.Y -= 0.03
	for blade := range 3 {
		lean := float32(blade - 1)
		height := size * (0.2 + 0.045*float32(dice>>(2*blade)&3))
		root := at.Add(across.Scale(0.04 * lean))
		tip := root.Add(across.Scale(0.11 * lean * size)).Add(terrain.Vec3{Y: height}).Add(blown.Scale(height))
		triangle(root.Sub(across.Scale(0.028)), root.Add(across.Scale(0.028)), tip, grassRoot, grassTip)
		if flower := dice >> 6 % 61; blade == 1 && int(flower) < len(flowers) {
			petal := across.Scale(0.04 * size)
			triangle(tip.Add(petal), tip.Sub(petal), tip.Sub(terrain.Vec3{Y: 0.05 * size}), flowers[flower], flowers[flower])
			triangle(tip.Sub(petal), tip.Add(petal), tip.Add(terrain.Vec3{Y: 0.025 * size}), flowers[flower], flowers[flower])
		}
	}
	batch.Add(b.points, b.colours, b.indices)
}
