package render

import (
	"ridgeline/client/internal/geometry"
	"ridgeline/client/internal/model"
	"ridgeline/internal/affine"
	"ridgeline/internal/art"
)

// blendedPixels is how large a puppet must be on screen to get a pose of its own. Smaller ones share those of whole frames.
const blendedPixels = 60

// artBudget decides how many triangles an author's model may have. A few models get several times what each of a crowd does.
type artBudget struct {
	plenty float32 // by which the least allowance is multiplied
	wanted float32 // the least allowances of this frame so far
	full   bool    // every model is drawn at its finest
}

// reset starts a frame, going by what the last one wanted.
func (b *artBudget) reset(f *Frame) {
	const mostPlenty, easing = 6, 0.1
	var spare float32 = 8000 // triangles that cost about a millisecond
	if f.Quality.rich {
		spare *= 3
	}
	b.plenty += (min(max(spare/(b.wanted+1), 1), mostPlenty) - b.plenty) * easing
	b.plenty = max(b.plenty, 1)
	b.wanted = 0
	b.full = f.fullDetail
}

// least returns the allowance in a crowd, of a model that is so many pixels across. An outline needs triangles in proportion
// to its length, and only a close view shows more than that.
func (*artBudget) least(pixels float32) float32 {
	return min(4.6*pixels+pixels*pixels/90, art.MaxTriangles)
}

// level picks one for a model that is so many pixels across.
func (b *artBudget) level(a *model.Art, pixels float32) *art.Level {
	if b.full {
		return &a.Levels[0]
	}
	b.wanted += min(b.least(pixels), float32(a.Levels[0].Triangles()))
	return a.Within(int(b.least(pixels) * b.plenty))
}

// sitting is one author's model, as it is to be drawn.
type sitting struct {
	model    *model.Art
	level    *art.Level
	pose     *art.Pose
	place    affine.Matrix
	tints    *model.Tints
	sunlight float32 // as a geometry.Batch's
	hurt     float32 // the share by which it is reddened
}

// addArt adds a thing whose shape is an author's model, and what it holds. The batch gives their light.
func (b *builder) addArt(batch *geometry.Batch, f *Frame, t *Thing, place *model.Transform) {
	a := t.Shape.Art
	pixels := t.artPixels(f)
	s := sitting{
		model:    a,
		level:    b.art.budget.level(a, pixels),
		pose:     t.pose(f, pixels),
		place:    fitted(place, &t.Shape.Fit),
		tints:    &t.Shape.Tints,
		sunlight: batch.Sunlight,
	}
	if t.Tints != (model.Tints{}) {
		s.tints = &t.Tints
	}
	if t.Puppet != nil {
		s.hurt = 0.6 * t.Puppet.Hurt()
	}
	b.art.add(&f.Camera, &s)

	if t.Held != nil && a.HasHand && pixels > heldPixels {
		grip := model.Transform(s.place.After(&s.pose.Hand))
		b.addHeld(batch, f, t.Held, &grip)
	}
}

// artMetres returns a thing's longest side. Its span would count a sword held out twice.
func (t *Thing) artMetres() float32 {
	m := &t.Shape.Measure
	return t.Size * max(m.Width, m.Height, m.Depth)
}

// artPixels returns how large that is on screen.
func (t *Thing) artPixels(f *Frame) float32 {
	return t.artMetres() * f.Camera.Focal / (t.Place.Origin.Sub(f.Camera.Eye).Len() + geometry.Near)
}

// pose returns that of a thing whose shape is an author's model, and which is so many pixels across.
func (t *Thing) pose(f *Frame, pixels float32) *art.Pose {
	switch {
	case t.Pile:
		return t.Shape.Art.Rest()
	case t.Puppet == nil:
		return t.Shape.Art.Idling(f.Seconds + float64(t.Place.Origin.X+t.Place.Origin.Z)) // so that no two move together
	case pixels > blendedPixels:
		return t.Puppet.Pose()
	}
	return t.Puppet.SharedPose()
}

// addHeld adds an item whose grip is at a place.
func (b *builder) addHeld(batch *geometry.Batch, f *Frame, item *model.Shape, grip *model.Transform) {
	a := item.Art
	if a == nil {
		b.addMesh(batch, item.Held, grip)
		return
	}
	place := fitted(grip, &item.HeldFit)
	metres := place.Y.Len() * max(item.Height, 2*item.Radius)
	pixels := metres * f.Camera.Focal / (place.Origin.Sub(f.Camera.Eye).Len() + geometry.Near)
	level := b.art.budget.level(a, pixels/2) // it is slender, and the eye is on whoever holds it
	b.art.add(&f.Camera, &sitting{model: a, level: level, pose: a.Rest(), place: place, tints: &item.Tints, sunlight: batch.Sunlight})
}

func fitted(place, fit *model.Transform) affine.Matrix {
	return (*affine.Matrix)(place).After((*affine.Matrix)(fit))
}

// addBodies adds the figures that are not drawn as people, and the shadow of the eye's own if that is one.
func (s *scene) addBodies() {
	f := s.frame
	s.bodies = s.bodies[:0]
	for i := range f.Figures {
		if body := f.Figures[i].Body; body != nil {
			s.bodies = append(s.bodies, *body)
		}
	}
	s.addThings(s.bodies)
	if f.Hand != nil && f.Hand.Body != nil {
		s.bodies = append(s.bodies, *f.Hand.Body)
	}
	s.castThings(s.bodies)
}
