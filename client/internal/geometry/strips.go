package geometry

import (
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"ridgeline/terrain"
)

// StripCount is how many upright strips a picture is cut into, so that a costly shader covers little more than it must.
const StripCount = 8

// StripPixels returns the width of a strip. Pixels are shaded in squares of four by four, and one that two triangles share is
// shaded twice, so strips are few and end where those squares do.
func (c *Camera) StripPixels() int { return (c.Width + 4*StripCount - 1) / (4 * StripCount) * 4 }

// Strips holds a row of the picture for each strip.
type Strips [StripCount]float32

// Fill gives all the same row.
func (s *Strips) Fill(row float32) {
	for i := range s {
		s[i] = row
	}
}

// Between returns those that lie between two columns of a camera's picture.
func (s *Strips) Between(c *Camera, left, right float32) []float32 {
	perPixel := 1 / float32(c.StripPixels())
	first := lesser(greater(left*perPixel, 0), StripCount)
	end := lesser(greater(right*perPixel+1, first), StripCount)
	return s[int(first):int(end)]
}

// Tops returns, for each strip, a row above which none of the ground was added.
func (g *Ground) Tops() *Strips { return &g.tops }

func (g *Ground) noteTops(c *Camera, added []ebiten.Vertex) {
	// Whole numbers are compared without a branch.
	left, right, top := math.MaxInt32, math.MinInt32, math.MaxInt32
	for i := range added {
		x, y := int(added[i].DstX), int(added[i].DstY)
		left = min(left, x)
		right = max(right, x)
		top = min(top, y)
	}
	tops := g.tops.Between(c, float32(left), float32(right))
	for i := range tops {
		tops[i] = lesser(tops[i], float32(top))
	}
}

// Covered returns, for each strip, a row below which there is only ground, or else the row of the horizon.
func (g *Ground) Covered(c *Camera, horizon float32) (rows Strips) {
	const steepest = 0.9 // the cosine of the pitch beyond which the skyline is narrower than the picture
	if c.Up.Y < steepest {
		rows.Fill(horizon)
		return rows
	}
	s := &g.skyline
	before := float32(-endless)
	var rowBefore float32
	for i, height := range s.heights {
		const highest = 2 // times the focal length: out of view
		up := lesser(greater(height/s.focal, 0), highest)
		way := s.ahead.Add(c.Right.Scale((float32(i) - s.middle) * columnPixels / s.focal)).Add(terrain.Vec3{Y: up})
		if height == endless { // this column is out of view, and the next may be only just in it
			way.Y = 0
		}
		x, y, _ := c.Project(terrain.Vec3{X: way.Dot(c.Right), Y: way.Dot(c.Up), Z: way.Dot(c.Forward)})
		crossed := rows.Between(c, lesser(before, x), greater(before, x))
		for n := range crossed {
			crossed[n] = greater(crossed[n], greater(y, rowBefore)+1)
		}
		before, rowBefore = x, y
	}
	last := rows.Between(c, before, endless)
	for n := range last {
		last[n] = horizon
	}
	return rows
}
