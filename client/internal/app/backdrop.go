package app

import (
	"github.com/hajimehoshi/ebiten/v2"

	"ridgeline/client/internal/geometry"
	"ridgeline/client/internal/render"
	"ridgeline/terrain"
)

// backdrop is the mountains behind the menus. It is drawn once for each size of
// window, so that menus stay quick on any machine.
type backdrop struct {
	land    *render.Land
	picture *ebiten.Image
}

func newBackdrop() (backdrop, error) {
	const side, relief = 513, 120
	m, err := terrain.Generate(3, side)
	if err != nil {
		return backdrop{}, err
	}
	for i := range m.Levels {
		m.Levels[i] *= relief / m.White
	}
	field, err := terrain.NewHeightfield(side, side, 1.5, m.Levels)
	if err != nil {
		return backdrop{}, err
	}
	return backdrop{land: render.NewLand(field)}, nil
}

func (b *backdrop) draw(dst *ebiten.Image, renderer *render.Renderer) {
	if size := dst.Bounds().Size(); b.picture == nil || b.picture.Bounds().Size() != size {
		b.picture = ebiten.NewImageWithOptions(dst.Bounds(), &ebiten.NewImageOptions{Unmanaged: true})
		renderer.Draw(b.picture, &render.Frame{
			Land: b.land, PixelError: 0.5,
			Camera: geometry.NewCamera(terrain.Vec3{X: 384, Y: 52, Z: 470}, 0.5, 0.02, 0.85, size.X, size.Y),
		})
	}
	dst.DrawImage(b.picture, &ebiten.DrawImageOptions{Blend: ebiten.BlendCopy})
}
