package model

import (
	"image"

	"ridgeline/client/internal/geometry"
	"ridgeline/internal/art"
	"ridgeline/terrain"
)

// ArtIcon is Icon for an author's model.
func ArtIcon(a *Art, colour string, pixels int) *image.RGBA {
	const triangles = 5000
	level := a.Within(triangles)
	tints := Tints{ParseColour(colour)}
	points := make([]terrain.Vec3, len(level.Points))
	for i := range points {
		points[i] = level.Points[i].Posed(a.Rest().Joints)
	}
	bounds := boundsOf(points)
	size := bounds.High.Sub(bounds.Low)
	view := iconView(&design{Traits: Traits{Tool: isLong(size)}}, bounds)
	if isLong(size) && size.X > size.Z { // its broad side is its front
		view = view.turnedAbout(terrain.Vec3{}, xyz(0, 90, 0))
	}
	for i, p := range points {
		points[i] = view.Apply(p)
	}

	c := newCanvas(max(pixels, 0) * iconSamples)
	c.fitted(points)
	for i := range level.Parts {
		part := &level.Parts[i]
		for t := 0; t < len(part.Indices); t += 3 {
			corners := [3]*art.Vertex{&part.Vertices[part.Indices[t]], &part.Vertices[part.Indices[t+1]], &part.Vertices[part.Indices[t+2]]}
			a.fill(c, points, part.Surface, corners, &tints)
			if part.TwoSided {
				a.fill(c, points, part.Surface, [3]*art.Vertex{corners[0], corners[2], corners[1]}, &tints)
			}
		}
	}
	return c.averaged()
}

func (a *Art) fill(c *canvas, points []terrain.Vec3, surface art.Surface, corners [3]*art.Vertex, tints *Tints) {
	paint := func(shares [3]float32) (geometry.Colour, bool) {
		var colour geometry.Colour
		var uv [2]float32
		for i, v := range corners {
			colour = colour.Add(v.RGB().Scale(shares[i]))
			uv[0] += v.UV[0] * shares[i]
			uv[1] += v.UV[1] * shares[i]
		}
		return a.paint(surface, colour, uv, tints)
	}
	c.fill(points[corners[0].Point], points[corners[1].Point], points[corners[2].Point], paint)
}
