package render

import (
	"ridgeline/client/internal/geometry"
	"ridgeline/client/internal/model"
	"ridgeline/terrain"
)

// boxBacks are the triangles of a box, inside out. They cover it on screen just once, even with the eye in it.
var boxBacks = []uint16{
	0, 6, 4, 0, 2, 6,
	1, 7, 3, 1, 5, 7,
	0, 5, 1, 0, 4, 5,
	2, 7, 6, 2, 3, 7,
	0, 3, 2, 0, 1, 3,
	4, 7, 5, 4, 6, 7,
}

// addPatches adds what a thing paints on the ground: the gloom round its foot, and a room's floor.
func (s *scene) addPatches(t *Thing) {
	foot := t.Place.Origin
	if foot.Y < s.frame.Land.World.SeaLevel {
		return
	}
	half := t.footprint().High.Sub(foot)
	s.patches.Level = 0
	switch t.Shape.Shadow {
	case model.RoundShadow:
		half.X = (half.X + half.Z) / 2
		if t.Shape.Tree {
			half.X = 0.7 * t.Shape.Radius * t.Size
		}
		half.Z = half.X
		s.patches.Level = 1
	case model.RoomShadow:
		s.builder.addPatch(&s.floors, s.frame, foot, half)
	case model.BoxShadow, model.ThinShadow:
	}
	s.builder.addPatch(&s.patches, s.frame, foot, half)
}

// addPatch covers the ground under and just round a solid, which has a half width and a half depth.
func (b *builder) addPatch(batch *geometry.Batch, f *Frame, foot, half terrain.Vec3) {
	const soft = 0.35 // metres over which the gloom at its foot fades
	low := foot.Sub(terrain.Vec3{X: half.X + soft, Z: half.Z + soft})
	high := foot.Add(terrain.Vec3{X: half.X + soft, Z: half.Z + soft})
	for _, x := range [...]float32{low.X, high.X} {
		for _, z := range [...]float32{low.Z, high.Z} {
			ground := f.Land.World.Ground.Height(x, z)
			low.Y = min(low.Y, ground)
			high.Y = max(high.Y, ground)
		}
	}

	const bumps = 0.3 // metres by which the ground between the corners may stray
	b.points = b.points[:0]
	b.colours = b.colours[:0]
	for _, z := range [...]float32{low.Z, high.Z} {
		for _, y := range [...]float32{low.Y - bumps, high.Y + bumps} {
			b.addPoint(terrain.Vec3{X: low.X, Y: y, Z: z}, foot)
			b.addPoint(terrain.Vec3{X: high.X, Y: y, Z: z}, foot)
		}
	}
	batch.Sunlight = half.X
	batch.Floor = half.Z
	batch.Add(b.points, b.colours, boxBacks)
}
