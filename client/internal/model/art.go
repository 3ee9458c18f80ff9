package model

import (
	"math"
	"slices"

	"ridgeline/client/internal/geometry"
	"ridgeline/internal/affine"
	"ridgeline/internal/art"
	"ridgeline/internal/stock"
	"ridgeline/terrain"
)

// Art is a model from an author's file. It keeps the poses of its frames, which all who play it share, and so belongs to one goroutine.
type Art struct {
	*art.Model
	poses    [art.States][]*art.Pose
	outlines map[*art.Level][]uint16
}

// Tints are the colours that have been chosen for a model's tints. One that is zero leaves the artist's own.
type Tints [art.MaxTints]geometry.Colour

// Shared returns the pose of the frame that is nearest to a share of a clip.
func (a *Art) Shared(s art.State, share float32) *art.Pose {
	if a.poses[s] == nil {
		a.poses[s] = make([]*art.Pose, a.Clips[s].Frames())
	}
	frame := int(share*float32(len(a.poses[s])-1) + 0.5)
	if a.poses[s][frame] == nil {
		a.poses[s][frame] = a.Frame(s, frame)
	}
	return a.poses[s][frame]
}

// Rest returns the first pose of idling.
func (a *Art) Rest() *art.Pose { return a.Shared(art.Idle, 0) }

// Idling returns the pose at a time, for what does nothing else.
func (a *Art) Idling(seconds float64) *art.Pose {
	return a.Shared(art.Idle, a.looped(art.Idle, seconds))
}

// Exactly is Idling between frames too, and with the clip's very end in place of its second start.
func (a *Art) Exactly(seconds float64) *art.Pose {
	clip := &a.Clips[art.Idle]
	share := a.looped(art.Idle, seconds)
	if seconds < float64(clip.Seconds)+1e-3 {
		share = a.played(art.Idle, seconds)
	}
	keys := make([]affine.TRS, len(a.Bones))
	for bone := range keys {
		keys[bone] = clip.Key(bone, share)
	}
	pose := &art.Pose{}
	a.Arrange(pose, keys)
	return pose
}

// Outline returns all of a level's triangles by their points, for casting a shadow.
func (a *Art) Outline(level *art.Level) []uint16 {
	if a.outlines == nil {
		a.outlines = map[*art.Level][]uint16{}
	}
	if indices, ok := a.outlines[level]; ok {
		return indices
	}
	var indices []uint16
	for _, part := range level.Parts {
		for corners := range slices.Chunk(part.Indices, 3) {
			i, j, k := part.Vertices[corners[0]].Point, part.Vertices[corners[1]].Point, part.Vertices[corners[2]].Point
			indices = append(indices, i, j, k)
			if part.TwoSided {
				indices = append(indices, i, k, j)
			}
		}
	}
	a.outlines[level] = indices
	return indices
}

// looped returns the share of a clip that has been played, if it starts again each time.
func (a *Art) looped(s art.State, seconds float64) float32 {
	cycles := seconds / max(float64(a.Clips[s].Seconds), 1e-3)
	return float32(cycles - math.Floor(cycles))
}

// played returns the share of a clip that has been played, if it stops at its end.
func (a *Art) played(s art.State, seconds float64) float32 {
	return float32(min(seconds/max(float64(a.Clips[s].Seconds), 1e-3), 1))
}

// Has reports whether there is a clip for a state.
func (a *Art) Has(s art.State) bool { return len(a.Clips[s].Keys) > 0 }

// NewArtShape makes a shape of an author's model. It takes its traits from the stock model that stood in for it. colour is for
// its first tint, or zero. What is bulky is shrunk to fit the hand, and anything else is held by its origin.
func NewArtShape(a *Art, standIn string, colour geometry.Colour, bulky bool) *Shape {
	s := &Shape{Traits: designs[known(standIn)].Traits, Art: a, Fit: unmoved, HeldFit: unmoved}
	s.Person = false
	s.Breed = nil
	s.Tool = !bulky
	if s.Shadow == RoomShadow { // the file has its own floor
		s.Shadow = BoxShadow
	}
	s.Tints[0] = colour
	for detail, triangles := range [Details]int{2500, 400, 100} {
		s.Meshes[detail] = a.mesh(a.Within(triangles), &s.Tints)
	}
	s.Held = s.Meshes[0]
	s.Main = meanOf(s.Meshes[Details-1].Colours)
	s.measure()
	bounds := boundsOf(s.Meshes[0].Points)
	size := bounds.High.Sub(bounds.Low)
	s.Measure = stock.Model{Width: size.X, Height: bounds.High.Y, Depth: size.Z}

	laid := unmoved
	if isLong(size) {
		laid = onItsSide
	}
	s.Lying = &Shape{Traits: Traits{Stuff: s.Stuff}, Measure: stock.Models["sack"], Main: s.Main, Art: a, Tints: s.Tints}
	s.Lying.Fit = new(shrinking(s.Meshes[0].transformed(laid), s.Lying.Measure.Width)).after(&laid)
	for detail, mesh := range s.Meshes {
		s.Lying.Meshes[detail] = mesh.transformed(s.Lying.Fit)
	}
	s.Lying.measure()
	if bulky {
		s.HeldFit = inPalm.after(new(shrinking(s.Meshes[0], handful)))
		s.Held = s.Meshes[0].transformed(s.HeldFit)
	}
	return s
}

// isLong reports whether something of a size is shaped as a sword or a staff is.
func isLong(size terrain.Vec3) bool { return size.Y > 2*max(size.X, size.Z) }

func meanOf(colours []geometry.Colour) (sum geometry.Colour) {
	for _, c := range colours {
		sum = sum.Add(c)
	}
	return sum.Scale(1 / float32(len(colours)))
}

// mesh returns a level at rest, with its textures painted onto its vertices.
func (a *Art) mesh(level *art.Level, tints *Tints) *Mesh {
	m := &Mesh{}
	joints := a.Rest().Joints
	for i := range level.Parts {
		part := &level.Parts[i]
		piece := Mesh{Indices: part.Indices}
		for _, v := range part.Vertices {
			colour, _ := a.paint(part.Surface, v.RGB(), v.UV, tints)
			piece.Points = append(piece.Points, level.Points[v.Point].Posed(joints))
			piece.Colours = append(piece.Colours, colour)
		}
		m.add(&piece)
	}
	return m
}

// Chosen returns the colour that a surface is to take, if there is one.
func (t *Tints) Chosen(s art.Surface) (geometry.Colour, bool) {
	if s.Tint == 0 {
		return same, false
	}
	return t[s.Tint-1], t[s.Tint-1] != same
}

// paint returns the colour of a spot on a surface, and whether there is a hole there.
func (a *Art) paint(s art.Surface, colour geometry.Colour, uv [2]float32, tints *Tints) (geometry.Colour, bool) {
	colour, hole := a.Paint(colour, s.Texture, uv)
	if chosen, ok := tints.Chosen(s); ok {
		colour = a.Tinted(colour, s.Tint, chosen)
	}
	return shade(colour, 1), hole
}
