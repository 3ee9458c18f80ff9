package render

import (
	"math"

	"ridgeline/client/internal/geometry"
	"ridgeline/terrain"
)

// Glow is a line of light with soft edges or, if both its ends are the same, a ball.
type Glow struct {
	From, To terrain.Vec3
	Radius   float32
	Colour   geometry.Colour // black is clear, and over 1 goes towards white
	InHand   bool            // it starts at the blaster that is held in view
}

var (
	// Both windings are listed, and the one that faces away is dropped.
	lineIndices = []uint16{0, 1, 4, 0, 4, 3, 1, 2, 5, 1, 5, 4, 4, 1, 0, 3, 4, 0, 5, 2, 1, 4, 5, 1}
	ballIndices = []uint16{0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 5, 0, 5, 6, 0, 6, 7, 0, 7, 8, 0, 8, 1}
)

func (b *builder) addGlow(batch *geometry.Batch, c *geometry.Camera, g Glow) {
	b.points, b.colours = b.points[:0], b.colours[:0]
	if g.InHand {
		g.From = b.muzzle
	}
	// However far, it stays wide enough to be seen.
	radiusAt := func(p terrain.Vec3) float32 { return max(g.Radius, 1.3*p.Sub(c.Eye).Len()/c.Focal) }
	if g.From == g.To {
		centre := g.From.Lerp(c.Eye, min(g.Radius/g.From.Sub(c.Eye).Len(), 0.5)) // clear of what it is on
		b.points, b.colours = append(b.points, centre), append(b.colours, g.Colour)
		for i := range 8 {
			sin, cos := math.Sincos(float64(i) * math.Pi / 4)
			b.points, b.colours = append(b.points, centre.Add(c.Right.Scale(float32(cos)).Add(c.Up.Scale(float32(sin))).Scale(radiusAt(centre)))), append(b.colours, geometry.Colour{})
		}
		batch.Add(b.points, b.colours, ballIndices)
		return
	}
	aside := g.To.Sub(g.From).Cross(c.Eye.Sub(g.From))
	aside = aside.Scale(1 / (aside.Len() + 1e-9))
	for _, end := range [...]terrain.Vec3{g.From, g.To} {
		half := aside.Scale(radiusAt(end))
		if g.InHand && end == g.From {
			half = half.Scale(0.12) // as small as the blaster is
		}
		b.points, b.colours = append(b.points, end.Sub(half), end, end.Add(half)), append(b.colours, geometry.Colour{}, g.Colour, geometry.Colour{})
	}
	batch.Add(b.points, b.colours, lineIndices)
}
