package render

import (
	"ridgeline/client/internal/geometry"
	"ridgeline/client/internal/model"
	"ridgeline/terrain"
)

// shadowReach is how far a thing's shadow goes east, and north, for each metre of its height: see patches.kage.
const shadowReach = 0.85

// boxBacks are the triangles of a box, inside out. They cover it on screen just once, even with the eye in it.
var boxBacks = []uint16{
	0, 6, 4, 0, 2, 6,
	1, 7, 3, 1, 5, 7,
	0, 5, 1, 0, 4, 5,
	2, 7, 6, 2, 3, 7,
	0, 3, 2, 0, 1, 3,
	4, 7, 5, 4, 6, 7,
}

// addPatches adds what a thing paints on the ground: its shadow, and a room's floor.
func (s *scene) addPatches(t *Thing, sunlight float32) {
	foot := t.Place.Origin
	if foot.Y < s.frame.Land.World.SeaLevel {
		return
	}
	box := t.footprint()
	half := box.High.Sub(foot)
	darkness := 0.38 * max(sunlight, 0)
	if t.Shape.Stuff == model.Leaves { // the light comes through
		darkness *= 0.6
	}
	switch t.Shape.Shadow {
	case model.RoundShadow:
		half.X = (half.X + half.Z) / 2
		if t.Shape.Tree {
			half.X = 0.7 * t.Shape.Radius * t.Size
		}
		half.Z = half.X
		half.Y = -half.Y
	case model.ThinShadow:
		darkness /= 2
	case model.RoomShadow:
		half.Y *= 0.8 // the roof is lower than its ridge
		s.builder.addPatch(&s.floors, s.frame, foot, half, 0)
	case model.BoxShadow:
	}
	s.builder.addPatch(&s.patches, s.frame, foot, half, darkness)
}

// addPatch covers the ground that a solid can shade. half is its half width, its height and its half depth.
func (b *builder) addPatch(batch *geometry.Batch, f *Frame, foot, half terrain.Vec3, darkness float32) {
	const soft = 0.35 // metres over which the gloom at its foot fades
	var length float32
	if darkness > 0 {
		length = shadowReach * max(half.Y, -half.Y)
	}
	low := foot.Sub(terrain.Vec3{X: half.X + soft, Z: half.Z + soft + length})
	high := foot.Add(terrain.Vec3{X: half.X + soft + length, Z: half.Z + soft})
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
	batch.Level = half.Y
	batch.Floor = half.Z
	batch.Shift = darkness
	batch.Add(b.points, b.colours, boxBacks)
}
