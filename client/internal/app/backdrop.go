package app

import (
	"bytes"
	_ "embed"
	"image/jpeg"

	"github.com/hajimehoshi/ebiten/v2"

	"ridgeline/client/internal/render"
	"ridgeline/client/internal/stage"
)

// backdropFile is a view of the default world. docs/rendering.md has its command.
//
//go:embed backdrop.jpg
var backdropFile []byte

// backdrop is the picture behind the menus, cut to the window's shape.
type backdrop struct{ whole, fitted *ebiten.Image }

func (b *backdrop) draw(s *stage.Stage) {
	if b.whole == nil {
		picture, _ := jpeg.Decode(bytes.NewReader(backdropFile)) // it is compiled in
		b.whole = ebiten.NewImageFromImage(picture)
	}
	if fitted := render.Resized(b.fitted, s.Size()); fitted != b.fitted {
		b.fitted = fitted
		from, to := b.whole.Bounds().Size(), s.Size().Size()
		const faded = 2 // filtering fades the outermost pixel on each side
		scale := max(float64(to.X)/float64(from.X-faded), float64(to.Y)/float64(from.Y-faded))
		options := ebiten.DrawImageOptions{Filter: ebiten.FilterLinear}
		options.GeoM.Scale(scale, scale)
		options.GeoM.Translate((float64(to.X)-scale*float64(from.X))/2, (float64(to.Y)-scale*float64(from.Y))/2)
		fitted.DrawImage(b.whole, &options)
	}
	s.Show(b.fitted)
}
