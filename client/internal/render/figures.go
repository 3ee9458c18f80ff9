package render

import (
	"github.com/hajimehoshi/ebiten/v2"

	"ridgeline/client/internal/geometry"
	"ridgeline/client/internal/model"
	"ridgeline/terrain"
)

// Figure is a character to draw.
type Figure struct {
	*model.Animator
	Team geometry.Colour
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
	const height = 1.8
	camera := &f.Camera
	for _, figure := range f.Figures {
		middle := figure.Feet.Add(terrain.Vec3{Y: height / 2})
		if !camera.Sees(middle, height) {
			continue
		}
		pixels := height * camera.Focal / middle.Sub(camera.Eye).Len()
		mesh := b.outfit(figure.Team).body[f.detail(pixels, 110, 48)]
		pose := figure.Pose()
		b.points = mesh.AppendSkinned(b.points[:0], &pose, model.Placed(figure.Feet, figure.Yaw, 1))
		batch.Sunlight = f.Land.sunlight(figure.Feet)
		batch.Add(b.points, mesh.Colours, mesh.Indices)
		if batch.Sunlight >= 0 {
			addShadow(shadows, figure.Feet, f)
		}
	}
	if f.Blaster != nil {
		b.addBlaster(batch, f)
	}
}

// addShadow covers the ground under some feet, for shadows.kage to darken.
func addShadow(shadows *quads, feet terrain.Vec3, f *Frame) {
	const radius = 0.68
	under := terrain.Vec3{X: feet.X, Y: f.Land.World.Ground.Height(feet.X, feet.Z), Z: feet.Z}
	view := f.Camera.View(under)
	if view.Z < radius+geometry.Near || under.Y < f.Land.World.SeaLevel {
		return
	}
	x, y, _ := f.Camera.Project(view)
	pixels := radius * f.Camera.Focal / (view.Z - radius)
	darkness := 0.42 / (1 + feet.Y - under.Y)
	centre := ebiten.Vertex{ColorR: under.X, ColorG: under.Y, ColorB: under.Z, ColorA: darkness}
	shadows.add(x-pixels, y-pixels, x+pixels, y+pixels, centre)
}

// addBlaster holds a blaster low on the right. It is shrunk towards the eye, which
// looks the same and keeps it out of whatever the player walks up to.
func (b *builder) addBlaster(batch *geometry.Batch, f *Frame) {
	const shrink = 0.25
	c := &f.Camera
	bob := f.Blaster.Bob()
	aim := c.Forward.Sub(c.Right.Scale(0.07)).Add(c.Up.Scale(0.05)).Unit()
	right := aim.Cross(c.Up).Unit()
	t := model.Transform{X: right.Scale(shrink), Y: aim.Scale(-shrink), Z: aim.Cross(right).Scale(shrink)}
	hand := c.Right.Scale(0.36 + 0.014*bob).
		Add(c.Up.Scale(-0.4 + 0.014*bob*bob)).
		Add(c.Forward.Scale(0.7 - 0.1*f.Blaster.Recoil()))
	t.Origin = c.Eye.Add(hand.Scale(shrink)).Sub(t.Apply(model.Grip))

	mesh := b.outfit(f.Blaster.Team).blaster
	b.muzzle = t.Apply(model.Muzzle)
	b.points = mesh.AppendPlaced(b.points[:0], &t)
	batch.Sunlight = f.Land.sunlight(f.Blaster.Feet)
	batch.Add(b.points, mesh.Colours, mesh.Indices)
}
