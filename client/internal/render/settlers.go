package render

import (
	"ridgeline/client/internal/geometry"
	"ridgeline/client/internal/model"
)

// maxCostumes bounds the memory that a long stay among many players can take.
const maxCostumes = 1024

// costume is the meshes of one dress.
type costume struct {
	body [model.Details]*model.Mesh
	fist *model.Mesh
}

func (b *builder) costume(d model.Dress) *costume {
	c := b.costumes[d]
	if c == nil {
		if len(b.costumes) >= maxCostumes {
			clear(b.costumes)
		}
		c = &costume{model.NewSettler(d), model.NewFist(d)}
		b.costumes[d] = c
	}
	return c
}

// addFist holds a settler's hand in view. Like the blaster, it is shrunk towards the eye.
func (b *builder) addFist(batch *geometry.Batch, f *Frame) {
	const shrink = 0.25
	c := &f.Camera
	who := f.Hand
	view := model.Transform{X: c.Right.Scale(shrink), Y: c.Up.Scale(shrink), Z: c.Forward.Scale(-shrink), Origin: c.Eye}
	fist, held := who.InView(view, who.Held != nil && who.Held.Tool)
	batch.Sunlight = b.sunlight(f, who.Feet)
	batch.Level = softLight
	b.addMesh(batch, b.costume(who.Dress).fist, &fist)
	if who.Held != nil {
		b.addHeld(batch, f, who.Held, &held)
	}
	batch.Level = 0
	b.muzzle = held.Origin
}
