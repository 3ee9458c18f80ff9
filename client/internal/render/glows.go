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
	b.points = b.points[:0]
	b.colours = b.colours[:0]
	if g.InHand {
		g.From = b.muzzle
	}
	if g.From == g.To {
		b.addBall(batch, c, g)
	} else {
		b.addLine(batch, c, g)
	}
}

// radiusAt widens a distant glow, so that it can still be seen.
func (g *Glow) radiusAt(p terrain.Vec3, c *geometry.Camera) float32 {
	return max(g.Radius, 1.3*p.Sub(c.Eye).Len()/c.Focal)
}

func (b *builder) addPoint(p terrain.Vec3, colour geometry.Colour) {
	b.points = append(b.points, p)
	b.colours = append(b.colours, colour)
}

func (b *builder) addBall(batch *geometry.Batch, c *geometry.Camera, g Glow) {
	// It is drawn a little nearer, to stand clear of whatever it is on.
	centre := g.From.Lerp(c.Eye, min(g.Radius/g.From.Sub(c.Eye).Len(), 0.5))
	radius := g.radiusAt(centre, c)
	b.addPoint(centre, g.Colour)
	for i := range 8 {
		sin, cos := math.Sincos(float64(i) * math.Pi / 4)
		outward := c.Right.Scale(float32(cos)).Add(c.Up.Scale(float32(sin)))
		b.addPoint(centre.Add(outward.Scale(radius)), geometry.Colour{})
	}
	batch.Add(b.points, b.colours, ballIndices)
}

func (b *builder) addLine(batch *geometry.Batch, c *geometry.Camera, g Glow) {
	aside := g.To.Sub(g.From).Cross(c.Eye.Sub(g.From))
	aside = aside.Scale(1 / (aside.Len() + 1e-9))
	for _, end := range [...]terrain.Vec3{g.From, g.To} {
		half := aside.Scale(g.radiusAt(end, c))
		if g.InHand && end == g.From {
			half = half.Scale(0.12) // as small as the blaster is
		}
		b.addPoint(end.Sub(half), geometry.Colour{})
		b.addPoint(end, g.Colour)
		b.addPoint(end.Add(half), geometry.Colour{})
	}
	batch.Add(b.points, b.colours, lineIndices)
}
