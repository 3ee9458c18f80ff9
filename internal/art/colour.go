package art

import (
	"math"

	"ridgeline/terrain"
)

// RGB returns its colour, with each channel from 0 to 1.
func (v *Vertex) RGB() terrain.Vec3 {
	return terrain.Vec3{X: float32(v.Colour[0]), Y: float32(v.Colour[1]), Z: float32(v.Colour[2])}.Scale(1.0 / 255)
}

// Lightness returns how light a colour looks, from 0 to 1.
func Lightness(c terrain.Vec3) float32 { return 0.3*c.X + 0.59*c.Y + 0.11*c.Z }

// Tinted returns what a colour of one of a tint's parts becomes when another is chosen. It keeps its light and shade.
func (m *Model) Tinted(c terrain.Vec3, tint uint8, chosen terrain.Vec3) terrain.Vec3 {
	return chosen.Scale(Lightness(c) / m.Shades[tint-1])
}

// Paint returns a colour times that of a texture at a place, and whether there is a hole there. Texture 0 is plain white.
func (m *Model) Paint(c terrain.Vec3, texture uint8, uv [2]float32) (painted terrain.Vec3, hole bool) {
	if texture == 0 {
		return c, false
	}
	t := &m.Textures[texture-1]
	size := t.Pixels.Rect.Size()
	texel := t.Pixels.RGBAAt(t.WrapU.texel(uv[0], size.X), t.WrapV.texel(uv[1], size.Y))
	painted = terrain.Vec3{X: c.X * float32(texel.R), Y: c.Y * float32(texel.G), Z: c.Z * float32(texel.B)}
	return painted.Scale(1 / float32(max(texel.A, 1))), texel.A < t.Cutoff
}

// texel returns which of so many a coordinate falls in.
func (w Wrap) texel(at float32, texels int) int {
	share := float64(at)
	switch w {
	case Repeat:
		share -= math.Floor(share)
	case Mirror:
		share = math.Abs(math.Remainder(share, 2))
	case Clamp:
	}
	return min(int(min(max(share, 0), 1)*float64(texels)), texels-1)
}
