package render

import (
	"cmp"
	"image"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"ridgeline/client/internal/model"
	"ridgeline/shared/protocol"
	"ridgeline/shared/world"
	"ridgeline/terrain"
)

// shadeMetres is further than any prop's shadow reaches from it.
const shadeMetres = 15

// Prop is one of the world's trees and rocks, as it is drawn. Only Hidden may be changed.
type Prop struct {
	Place   model.Transform
	Size    float32
	Kind    world.PropKind
	Variant uint8
	// Hidden leaves it out of the picture, but keeps its shadow.
	Hidden bool

	felled   bool
	sunlight float32
	number   int32 // among the world's
}

// AsThing returns a thing that can stand in for it, lit as it is. The land keeps its shadow.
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
	for _, block := range l.blocksNear(terrain.Vec3{X: x, Z: z}, rounding) {
		for i := range block {
			if at := block[i].Place.Origin; protocol.WildID(at.X, at.Z) == id {
				return &block[i]
			}
		}
	}
	return nil
}

func (l *Land) blocksNear(at terrain.Vec3, metres float32) (blocks [][]Prop) {
	area := terrain.Box{Low: at, High: at}.Grown(metres)
	first, last := l.ground.BlockAt(area.Low), l.ground.BlockAt(area.High)
	for y := first.Y; y <= last.Y; y++ {
		for x := first.X; x <= last.X; x++ {
			blocks = append(blocks, l.props[image.Pt(x, y)])
		}
	}
	return blocks
}

// Fell takes a prop and its shadow out of the picture, or puts them back.
func (l *Land) Fell(p *Prop, felled bool) {
	if p.felled != felled {
		p.felled = felled
		l.unshaded = append(l.unshaded, p.Place.Origin)
	}
}

// reliefImage returns the ground's lighting, with the shadows of felled props taken out.
func (l *Land) reliefImage() *ebiten.Image {
	const perFrame = 4 // a cleared forest can come into sight all at once
	whole := l.relief.image()
	count := min(len(l.unshaded), perFrame)
	for _, at := range l.unshaded[:count] {
		part := l.relit(at)
		if sub, ok := whole.SubImage(part.Rect).(*ebiten.Image); ok && !part.Rect.Empty() {
			sub.WritePixels(part.Pix)
		}
	}
	l.unshaded = slices.Delete(l.unshaded, 0, count)
	return whole
}

// relit returns the relief round a point, as the props that now stand there shade it. The baked relief is left as it is, and
// is scaled by how much more light they let through than all of the props did.
func (l *Land) relit(at terrain.Vec3) *image.RGBA {
	left, top := l.relief.texel(at.X-shadeMetres, at.Z-shadeMetres)
	right, bottom := l.relief.texel(at.X+shadeMetres, at.Z+shadeMetres)
	area := image.Rect(int(left)-2, int(top)-2, int(right)+3, int(bottom)+3).Intersect(l.relief.texels.Rect)
	all, standing := l.relief.unshaded(area), l.relief.unshaded(area)

	near := slices.Concat(l.blocksNear(at, 2*shadeMetres+4/l.relief.texelsPerMetre)...)
	slices.SortFunc(near, func(a, b Prop) int { return cmp.Compare(a.number, b.number) }) // shading rounds, so order matters
	for i := range near {
		all.shade(l.World.Props[near[i].number])
		if !near[i].felled {
			standing.shade(l.World.Props[near[i].number])
		}
	}

	for y := area.Min.Y; y < area.Max.Y; y++ {
		baked := l.relief.texels.Pix[l.relief.texels.PixOffset(area.Min.X, y):]
		row := standing.texels.PixOffset(area.Min.X, y)
		for i := range 4 * area.Dx() {
			before, now := int(all.texels.Pix[row+i]), &standing.texels.Pix[row+i]
			if before > 0 {
				*now = byte(min(int(baked[i])*int(*now)/before, 255))
			}
		}
	}
	return standing.texels
}

// unshaded returns a relief of part of the same ground, in which every channel is full.
func (r *relief) unshaded(area image.Rectangle) *relief {
	texels := image.NewRGBA(area)
	for i := range texels.Pix {
		texels.Pix[i] = 255
	}
	return &relief{texels: texels, origin: r.origin, texelsPerMetre: r.texelsPerMetre}
}
