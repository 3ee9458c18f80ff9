package model

import (
	"cmp"
	"strconv"
	"strings"

	"ridgeline/client/internal/geometry"
	"ridgeline/internal/stock"
	"ridgeline/shared/world"
	"ridgeline/terrain"
)

// Shape is a stock model or an author's, in one colour and at size 1.
type Shape struct {
	Traits
	Measure stock.Model
	Main    geometry.Colour
	Meshes  [Details]*Mesh
	// Inside, unless it is nil, is the part that is lit as a room is.
	Inside *Mesh
	// Height is that of its top, and Radius how far it reaches from its upright axis.
	Height, Radius float32

	// Lying is the model as an item on the ground.
	Lying *Shape
	// Held is the model as an item in a hand: its grip is at the origin, its top is up and its edge is towards -z.
	Held *Mesh

	// Art, unless it is nil, is drawn in place of the meshes, which are then rough likenesses of it at rest.
	// Fit takes it to where Meshes are, and HeldFit to where Held is.
	Art          *Art
	Fit, HeldFit Transform
	Tints        Tints
}

// handful is the metres to which an item is shrunk, if it has no handle.
const handful = 0.2

var (
	onItsSide = unmoved.turnedAbout(terrain.Vec3{}, xyz(0, 45, 0)).turnedAbout(terrain.Vec3{}, xyz(0, 0, 80))
	inPalm    = Placed(xyz(0, 0.045, -0.01), 0, 1)
)

// Traits are what a model is like, besides its triangles.
type Traits struct {
	Stuff  Stuff
	Shadow Shadow
	// Plumb is set for a model that stands level, and reaches below the ground. Others follow the slope.
	Plumb bool
	// Tool is set for one that is held by a handle. It is formed as it is held.
	Tool   bool
	Person bool
	Tree   bool
	Sways  bool   // in the wind, as a small plant does
	Breed  *Breed // for an animal
	Fire   Fire
	Light  Light
}

// Stuff is what a model is made of, which decides how it sounds and what it sheds.
type Stuff uint8

// The stuffs.
const (
	Wood Stuff = iota
	Stone
	Leaves
	Flesh
	Bronze
)

// Shadow is the shape of the gloom on the ground round a model's foot.
type Shadow uint8

// The shadows.
const (
	RoundShadow Shadow = iota
	BoxShadow
	ThinShadow // a box in which grass grows
	RoomShadow // a box, with a floor in it
)

// Light is where a model lights what is near it after dark. The zero value is nowhere.
type Light struct {
	At    terrain.Vec3
	Reach float32 // metres
}

// Fire is where a model burns. The zero value is nowhere.
type Fire struct {
	At    terrain.Vec3
	Flame float32 // its height, or 0 for a steady light
	Glow  float32 // the radius of its halo
	Smoke float32 // the height from which that rises, or 0 for none
}

// design is how to make one of the stock models.
type design struct {
	main         uint32 // the colour of its main part, unless its kind gives another
	form, inside func(*sculptor)
	Traits
}

// designOf returns a sack's for a name that it does not know, and the design's own colour for one that is zero.
func designOf(name string, colour geometry.Colour) (design, geometry.Colour) {
	d := designs[known(name)]
	return d, cmp.Or(colour, rgb(d.main))
}

// ParseColour reads #rrggbb, and returns zero for anything else. So black is made very nearly black.
func ParseColour(colour string) geometry.Colour {
	hex, err := strconv.ParseUint(strings.TrimPrefix(colour, "#"), 16, 24)
	if err != nil {
		return same
	}
	return rgb(max(uint32(hex), 1))
}

func known(name string) string {
	if _, ok := designs[name]; !ok {
		return "sack"
	}
	return name
}

// NewShape builds a stock model. colour is #rrggbb, or "" for the model's own. An unknown name gives a sack.
func NewShape(name, colour string) *Shape { return NewColouredShape(name, ParseColour(colour)) }

// NewColouredShape is NewShape for a colour that has been read.
func NewColouredShape(name string, colour geometry.Colour) *Shape {
	d, main := designOf(name, colour)
	s := &Shape{Traits: d.Traits, Measure: stock.Models[known(name)], Main: main}
	for detail := range s.Meshes {
		s.Meshes[detail] = sculpt(detail, main, d.form)
	}
	if d.inside != nil {
		s.Inside = sculpt(0, main, d.inside)
		s.glaze()
	}

	if d.Tool {
		s.Held = s.Meshes[0]
		for detail, mesh := range s.Meshes {
			s.Meshes[detail] = mesh.transformed(onItsSide)
		}
		s.Meshes = shrunk(s.Meshes, stock.Models["sack"].Width)
	}
	s.measure()

	s.Lying = &Shape{Traits: Traits{Stuff: d.Stuff}, Measure: stock.Models["sack"], Main: main}
	s.Lying.Meshes = shrunk(s.aboveGround(), s.Lying.Measure.Width)
	s.Lying.measure()
	if !d.Tool {
		s.Held = shrunk(s.Lying.Meshes, handful)[0].transformed(inPalm)
	}
	return s
}

// NewScenery returns one of the world's props as a shape, which cannot be an item.
func NewScenery(kind world.PropKind, variant int) *Shape {
	d := designs["rock"]
	if kind == world.Pine || kind == world.Broadleaf {
		d = designs["oak"]
	}
	s := &Shape{Traits: d.Traits, Meshes: NewProps()[kind][variant].Meshes}
	colours := s.Meshes[0].Colours
	s.Main = colours[len(colours)-1]
	s.measure()
	return s
}

func (s *Shape) measure() {
	bounds := s.Meshes[0].turningBounds()
	s.Height, s.Radius = bounds.High.Y, bounds.High.X
}

// aboveGround returns the meshes without their foundations.
func (s *Shape) aboveGround() (meshes [Details]*Mesh) {
	for detail, mesh := range s.Meshes {
		meshes[detail] = mesh.transformed(unmoved)
		meshes[detail].cutAtGround()
	}
	return meshes
}

func (m *Mesh) cutAtGround() {
	for i := range m.Points {
		m.Points[i].Y = max(m.Points[i].Y, 0)
	}
}

// shrunk returns meshes that stand on the origin, and are no larger than a cube.
func shrunk(meshes [Details]*Mesh, side float32) [Details]*Mesh {
	fit := shrinking(meshes[0], side)
	for detail, mesh := range meshes {
		meshes[detail] = mesh.transformed(fit)
	}
	return meshes
}

// shrinking returns the transform that does that to a mesh.
func shrinking(m *Mesh, side float32) Transform {
	bounds := boundsOf(m.Points)
	size := bounds.High.Sub(bounds.Low)
	foot := bounds.Centre()
	foot.Y = bounds.Low.Y
	scale := min(side/max(size.X, size.Y, size.Z), 1)
	return Placed(foot.Scale(-scale), 0, scale)
}

// transformed returns a mesh that shares all but its points with this one.
func (m *Mesh) transformed(t Transform) *Mesh {
	moved := *m
	moved.Points = m.AppendPlaced(nil, &t)
	return &moved
}
