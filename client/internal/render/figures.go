package render

import (
	"cmp"

	"github.com/hajimehoshi/ebiten/v2"

	"ridgeline/client/internal/geometry"
	"ridgeline/client/internal/model"
	"ridgeline/terrain"
)

// heldPixels is how tall a character must be on screen for what it holds to be drawn.
const heldPixels = 20

// Figure is a character to draw.
type Figure struct {
	*model.Animator
	Team geometry.Colour
	Size float32 // 0 for the usual
	// These are a settler's.
	Dress model.Dress
	Held  *model.Shape // or nil
	// Body, unless it is nil, is drawn in place of a person.
	Body *Thing
}

// outfit is the meshes in one team's colour.
type outfit struct {
	body            [model.Details]*model.Mesh
	blaster, banner *model.Mesh
}

func (b *builder) outfit(team geometry.Colour) *outfit {
	o := b.outfits[team]
	if o == nil {
		o = &outfit{model.NewCharacter(team), model.NewBlaster(team), model.NewBanner(team)}
		b.outfits[team] = o
	}
	return o
}

func (b *builder) addFigures(batch *geometry.Batch, shadows *quads, f *Frame) {
	camera := &f.Camera
	for i := range f.Figures {
		figure := &f.Figures[i]
		if figure.Body != nil {
			continue
		}
		size := cmp.Or(figure.Size, 1)
		height := 1.8 * size
		middle := figure.Feet.Add(terrain.Vec3{Y: height / 2})
		cascades := b.shadowMap.Catching(middle, 0.6*height)
		if cascades == 0 && !camera.Sees(middle, height) {
			continue
		}
		pixels := height * camera.Focal / middle.Sub(camera.Eye).Len()
		detail := f.detail(pixels, 110, 48)
		mesh := b.body(figure)[detail]
		pose := figure.Pose()
		root := model.Placed(figure.Feet, figure.Yaw, size)
		if figure.Tagged {
			figure.Recline(&pose, riseAhead(root, f))
		}
		stance := pose.At(root)
		b.points = mesh.AppendSkinned(b.points[:0], &stance)
		batch.Sunlight = b.sunlight(f, figure.Feet)
		if figure.Settler {
			batch.Level = softLight
		}
		batch.Add(b.points, mesh.Colours, mesh.Indices)
		b.castFigure(f, cascades, figure, &stance, detail)
		if figure.Held != nil && pixels > heldPixels {
			grip := stance.Grip()
			b.addHeld(batch, f, figure.Held, &grip)
			b.castHeld(cascades, figure.Held, &grip)
		}
		batch.Level = 0
		if batch.Sunlight >= 0 || under(b.rooms, figure.Feet) {
			addShadow(shadows, figure.Feet, f)
		}
	}
	switch {
	case f.Hand == nil:
	case f.Hand.Settler:
		b.addFist(batch, f)
	default:
		b.addBlaster(batch, f)
	}
}

// riseAhead returns the slope of the ground along the way that someone faces, or 0 if they are on a floor above it.
func riseAhead(root model.Transform, f *Frame) float32 {
	ground := f.Land.World.Ground
	if root.Origin.Y > ground.Height(root.Origin.X, root.Origin.Z)+0.25 {
		return 0
	}
	ahead := root.Origin.Sub(root.Z.Unit())
	behind := root.Origin.Add(root.Z.Unit())
	return (ground.Height(ahead.X, ahead.Z) - ground.Height(behind.X, behind.Z)) / 2
}

func (b *builder) body(figure *Figure) *[model.Details]*model.Mesh {
	if figure.Settler {
		return &b.costume(figure.Dress).body
	}
	return &b.outfit(figure.Team).body
}

// addShadow covers the ground under some feet, for gloom.kage to darken.
func addShadow(shadows *quads, feet terrain.Vec3, f *Frame) {
	const radius = 0.68
	under := terrain.Vec3{X: feet.X, Y: f.Land.World.Ground.Height(feet.X, feet.Z), Z: feet.Z}
	view := f.Camera.View(under)
	if view.Z < radius+geometry.Near || under.Y < f.Land.World.SeaLevel {
		return
	}
	x, y, _ := f.Camera.Project(view)
	pixels := radius * f.Camera.Focal / (view.Z - radius)
	darkness := 0.26 / (1 + feet.Y - under.Y)
	centre := ebiten.Vertex{ColorR: under.X, ColorG: under.Y, ColorB: under.Z, ColorA: darkness}
	shadows.add(x-pixels, y-pixels, x+pixels, y+pixels, centre)
}

// addBlaster holds a blaster low on the right. It is shrunk towards the eye, which
// looks the same and keeps it out of whatever the player walks up to.
func (b *builder) addBlaster(batch *geometry.Batch, f *Frame) {
	const shrink = 0.25
	c := &f.Camera
	bob := f.Hand.Bob()
	aim := c.Forward.Sub(c.Right.Scale(0.07)).Add(c.Up.Scale(0.05)).Unit()
	right := aim.Cross(c.Up).Unit()
	t := model.Transform{X: right.Scale(shrink), Y: aim.Scale(-shrink), Z: aim.Cross(right).Scale(shrink)}
	hand := c.Right.Scale(0.36 + 0.014*bob).
		Add(c.Up.Scale(-0.4 + 0.014*bob*bob)).
		Add(c.Forward.Scale(0.7 - 0.1*f.Hand.Recoil()))
	t.Origin = c.Eye.Add(hand.Scale(shrink)).Sub(t.Apply(model.Grip))

	mesh := b.outfit(f.Hand.Team).blaster
	b.muzzle = t.Apply(model.Muzzle)
	b.points = mesh.AppendPlaced(b.points[:0], &t)
	batch.Sunlight = f.Land.sunlight(f.Hand.Feet)
	batch.Add(b.points, mesh.Colours, mesh.Indices)
}
