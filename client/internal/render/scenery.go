package render

import (
	"ridgeline/client/internal/geometry"
	"ridgeline/client/internal/model"
	"ridgeline/shared/world"
	"ridgeline/terrain"
)

// builder puts models into a batch.
type builder struct {
	props      [world.Stone + 1][model.PropVariants]model.Prop
	outfits    map[geometry.Colour]*outfit
	healthPack *model.Mesh
	fullDetail bool
	// outside is the camera, narrowed to where the outdoors can be seen.
	outside geometry.Camera
	muzzle  terrain.Vec3 // of the blaster in hand

	points  []terrain.Vec3
	colours []geometry.Colour
	indices []uint16
}

// detail picks a model's level of detail from its height on screen.
func (b *builder) detail(pixels, fine, middle float32) int {
	switch {
	case pixels > fine || b.fullDetail:
		return 0
	case pixels > middle:
		return 1
	}
	return 2
}

// addProps adds those that stand on the blocks in view.
func (b *builder) addProps(batch *geometry.Batch, f *Frame) {
	camera := &b.outside
	for i := range f.Land.ground.Patches {
		col, row := f.Land.ground.Patches[i].Block()
		props := f.Land.props[[2]int{col, row}]
		for j := range props {
			p := &props[j]
			shape := &b.props[p.kind][p.variant]
			height := shape.Height * p.size
			distance := p.transform.Origin.Sub(camera.Eye).Len()
			// A prop sinks into the ground over the last of its range, rather than popping.
			const sinking, leastPixels = 0.15, 2.5
			left := (1 - distance/min(f.Quality.propMetres, height*camera.Focal/leastPixels)) / sinking
			if left <= 0 || !camera.Sees(p.transform.Origin.Add(terrain.Vec3{Y: height / 2}), height/2+shape.Radius) {
				continue
			}
			transform := p.transform
			if left < 1 {
				transform.Origin.Y -= (1 - left) * height
			}
			mesh := shape.Meshes[b.detail((height+2)*camera.Focal/distance, 130, 55)]
			b.points = mesh.AppendPlaced(b.points[:0], &transform)
			batch.Sunlight = p.sunlight
			batch.Add(b.points, mesh.Colours, mesh.Indices)
		}
	}
}

var (
	grassRoot, grassTip = geometry.Colour{X: 0.36, Y: 0.53, Z: 0.22}, geometry.Colour{X: 0.64, Y: 0.78, Z: 0.34}
	flowers             = [...]geometry.Colour{{X: 1, Y: 0.97, Z: 0.9}, {X: 1, Y: 0.85, Z: 0.25}, {X: 0.75, Y: 0.55, Z: 1}}
)

// addGrass adds tufts round the eye. They are not stored: each square of ground
// grows the same one every time.
func (b *builder) addGrass(batch *geometry.Batch, f *Frame) {
	const spacing = 1.1
	camera, reach := &b.outside, f.Quality.grassMetres
	batch.Level = 1
	for row := int((camera.Eye.Z - reach) / spacing); row < int((camera.Eye.Z+reach)/spacing); row++ {
		for col := int((camera.Eye.X - reach) / spacing); col < int((camera.Eye.X+reach)/spacing); col++ {
			dice := scramble(uint32(row<<16 + col))
			at := terrain.Vec3{X: spacing * (float32(col) + float32(dice&255)/256), Z: spacing * (float32(row) + float32(dice>>8&255)/256)}
			if dice>>16&3 > scramble(uint32(row/4<<16+col/4))&3 { // in drifts
				continue
			}
			var riseX, riseZ float32
			at.Y, riseX, riseZ = f.Land.World.Ground.Surface(at.X, at.Z)
			// This stays inside what landscape.kage paints as grass.
			height := (at.Y - f.Land.lowest) * f.Land.perHeight
			grassy := 0.4*(riseX*riseX+riseZ*riseZ)+0.2*height < 0.17 && height < 0.48 && at.Y > f.Land.World.SeaLevel+1.3
			size := min(3*(1-at.Sub(camera.Eye).Len()/reach), 1)
			inView := size > 0 && camera.Sees(at, 0.5)
			if inView && grassy && f.Land.World.Contains(at) && !f.Land.World.BuiltOn(at.X, at.Z, 0.3) {
				batch.Sunlight = f.Land.relief.sunlight(at)
				b.addTuft(batch, at, terrain.Vec3{X: camera.Right.X, Z: camera.Right.Z}, size, dice>>18)
			}
		}
	}
	batch.Level = 0
}

func (b *builder) addTuft(batch *geometry.Batch, at, across terrain.Vec3, size float32, dice uint32) {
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
		root := at.Add(across.Scale(0.04 * lean))
		tip := root.Add(across.Scale(0.11 * lean * size)).Add(terrain.Vec3{Y: size * (0.2 + 0.045*float32(dice>>(2*blade)&3))})
		triangle(root.Sub(across.Scale(0.025)), root.Add(across.Scale(0.025)), tip, grassRoot, grassTip)
		if flower := dice >> 6 % 24; blade == 1 && int(flower) < len(flowers) {
			petal := across.Scale(0.04 * size)
			triangle(tip.Add(petal), tip.Sub(petal), tip.Sub(terrain.Vec3{Y: 0.05 * size}), flowers[flower], flowers[flower])
			triangle(tip.Sub(petal), tip.Add(petal), tip.Add(terrain.Vec3{Y: 0.025 * size}), flowers[flower], flowers[flower])
		}
	}
	batch.Add(b.points, b.colours, b.indices)
}
