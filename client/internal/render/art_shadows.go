package render

import (
	"ridgeline/client/internal/geometry"
	"ridgeline/client/internal/model"
	"ridgeline/internal/affine"
	"ridgeline/internal/art"
)

// castArt adds the shadow of a thing whose shape is an author's model, and that of what it holds.
func (b *builder) castArt(f *Frame, t *Thing, set geometry.CascadeSet) {
	// A shadow is only an outline, and a soft one.
	const coarseness, mostTriangles = 3, 1000
	const trianglesPerTexel = 4 // of its length, in the wider cascades
	place := t.swayed(f.Seconds)
	pixels := t.artPixels(f)
	a := t.Shape.Art
	pose := t.pose(f, pixels)
	root := fitted(&place, &t.Shape.Fit)
	triangles := min(b.art.budget.least(pixels)*b.art.budget.plenty/coarseness, mostTriangles)
	b.castLevel(set&geometry.NearestCascade, a, a.Within(int(triangles)), pose, &root)
	triangles = min(triangles, trianglesPerTexel*t.artMetres()*b.shadowMap.TexelsPerMetre(1))
	b.castLevel(set&^geometry.NearestCascade, a, a.Within(int(triangles)), pose, &root)
	if t.Held != nil && a.HasHand && pixels > blendedPixels {
		b.castHeld(set, t.Held, new(model.Transform(root.After(&pose.Hand))))
	}
}

// castHeld adds the shadow of an item whose grip is at a place.
func (b *builder) castHeld(set geometry.CascadeSet, item *model.Shape, grip *model.Transform) {
	const triangles = 100
	switch {
	case set == 0:
	case item.Art != nil:
		b.castLevel(set, item.Art, item.Art.Within(triangles), item.Art.Rest(), new(fitted(grip, &item.HeldFit)))
	default:
		b.points = item.Held.AppendPlaced(b.points[:0], grip)
		b.shadowMap.Add(set, b.points, item.Held.Indices)
	}
}

func (b *builder) castLevel(set geometry.CascadeSet, a *model.Art, level *art.Level, pose *art.Pose, place *affine.Matrix) {
	if set == 0 {
		return
	}
	b.points = resized(b.points, len(level.Points))
	for i := range level.Points {
		b.points[i] = place.Apply(level.Points[i].Posed(pose.Joints))
	}
	b.shadowMap.Add(set, b.points, a.Outline(level))
}
