package render

import (
	"image"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"ridgeline/client/internal/model"
	"ridgeline/shared/protocol"
	"ridgeline/shared/world"
	"ridgeline/terrain"
)

// Prop is one of the world's trees and rocks, as it is drawn. Only Hidden may be changed.
type Prop struct {
	Place   model.Transform
	Size    float32
	Kind    world.PropKind
	Variant uint8
	// Hidden leaves it out of the picture, while a thing stands in for it.
	Hidden bool

	felled   bool
	horizons horizons
}

func (p *Prop) isTree() bool { return p.Kind == world.Pine || p.Kind == world.Broadleaf }

// AsThing returns a thing that can stand in for it, lit as it is. The land keeps the gloom under it.
func (p *Prop) AsThing(shape *model.Shape) Thing {
	return Thing{Shape: shape, Place: p.Place, Size: p.Size, Shadowless: true, prop: p}
}

// Prop returns the one that has a thing's id, or nil.
func (l *Land) Prop(id int64) *Prop {
	x, z, wild := protocol.WildSpot(id)
	if !wild {
		return nil
	}
	const rounding = 0.25 // metres that an id leaves out
	for p := range l.propsNear(terrain.Vec3{X: x, Z: z}, rounding) {
		if at := p.Place.Origin; protocol.WildID(at.X, at.Z) == id {
			return p
		}
	}
	return nil
}

// propsNear yields all those within some metres of a point, and others besides.
func (l *Land) propsNear(at terrain.Vec3, metres float32) func(func(*Prop) bool) {
	return func(yield func(*Prop) bool) {
		for b := range l.blocksUnder(terrain.Box{Low: at, High: at}.Grown(metres)) {
			for i := range b.props {
				if !yield(&b.props[i]) {
					return
				}
			}
		}
	}
}

// Fell takes a prop and its shadow out of the picture, or puts them back.
func (l *Land) Fell(p *Prop, felled bool) {
	if p.felled != felled {
		p.felled = felled
		l.unshaded = append(l.unshaded, p.Place.Origin)
	}
}

// reliefImage returns the ground's lighting, with the gloom of felled props taken out.
func (l *Land) reliefImage() *ebiten.Image {
	const perFrame = 8 // a cleared forest can come into sight all at once
	count := min(len(l.unshaded), perFrame)
	for _, at := range l.unshaded[:count] {
		l.relief.upload(l.relight(at))
	}
	l.unshaded = slices.Delete(l.unshaded, 0, count)
	return l.relief.image()
}

// relight darkens the relief round a point by just the props that now stand there, and returns the texels that it has redone.
func (l *Land) relight(at terrain.Vec3) image.Rectangle {
	area := l.relief.texelsIn(terrain.Box{Low: at, High: at}.Grown(gloomMetres))
	l.relief.lighten(area)
	for p := range l.propsNear(at, 2*gloomMetres+4/l.relief.texelsPerMetre) {
		if !p.felled {
			l.relief.darken(p, area)
		}
	}
	return area
}
