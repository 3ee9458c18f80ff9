package model

import (
	"image"
	"image/color"

	"ridgeline/client/internal/geometry"
	"ridgeline/terrain"
)

const (
	// iconSamples is how many samples an icon's pixel has along each side.
	iconSamples = 3
	// iconMargin is the share of an icon's side that is left clear at each edge.
	iconMargin = 0.05
)

// Icon returns a square picture of a stock model, on a clear background. colour is #rrggbb, or "" for the model's own.
func Icon(name, colour string, pixels int) *image.RGBA {
	d, main := designOf(name, ParseColour(colour))
	mesh := sculpt(0, main, d.form)
	view := iconView(&d, boundsOf(mesh.Points))
	if d.Tool {
		mesh.embolden()
	} else {
		mesh.cutAtGround()
	}
	if d.Fire.Flame > 0 {
		mesh.add(NewFlame().transformed(Placed(d.Fire.At, 0, d.Fire.Flame)))
	}

	c := newCanvas(max(pixels, 0) * iconSamples)
	points := c.fitted(mesh.AppendPlaced(nil, &view))
	for i := 0; i < len(mesh.Indices); i += 3 {
		corners := mesh.Indices[i : i+3]
		paint := func([3]float32) (geometry.Colour, bool) { return mesh.Colours[corners[0]], false }
		c.fill(points[corners[0]], points[corners[1]], points[corners[2]], paint)
	}
	return c.averaged()
}

// embolden makes an upright tool stouter and brighter, since at an icon's size its haft would be a dim line.
func (m *Mesh) embolden() {
	for i, p := range m.Points {
		m.Points[i] = xyz(1.9*p.X, p.Y, 1.35*p.Z)
		m.Colours[i] = shade(m.Colours[i], 1.25)
	}
}

// iconView turns a model to show its best side.
func iconView(d *design, bounds terrain.Box) Transform {
	const flat = 0.12 // metres
	tilt, turn := xyz(28, 0, 0), xyz(0, 148, 0)
	switch {
	case d.Tool:
		tilt, turn = xyz(0, 0, -45), xyz(0, 72, 0)
	case d.Breed != nil:
		tilt, turn = xyz(15, 0, 0), xyz(0, 118, 0)
	case bounds.High.Y < flat:
		tilt.X = 55
	}
	return unmoved.turnedAbout(terrain.Vec3{}, tilt).turnedAbout(terrain.Vec3{}, turn)
}

// canvas is a square of samples, seen from +z with y up, that has a depth buffer.
type canvas struct {
	side    int
	colours []geometry.Colour
	depths  []float32 // 0 where nothing is drawn, and greater for what is nearer
}

func newCanvas(side int) *canvas {
	return &canvas{side: side, colours: make([]geometry.Colour, side*side), depths: make([]float32, side*side)}
}

// fitted scales and moves points, in place, to fill the canvas.
func (c *canvas) fitted(points []terrain.Vec3) []terrain.Vec3 {
	bounds := boundsOf(points)
	size := bounds.High.Sub(bounds.Low)
	middle := bounds.Low.Lerp(bounds.High, 0.5)
	middle.Z = bounds.Low.Z
	side := float32(c.side)
	scale := side * (1 - 2*iconMargin) / max(size.X, size.Y, 1e-3)
	for i, p := range points {
		points[i] = p.Sub(middle).Scale(scale).Add(xyz(side/2, side/2, 1))
	}
	return points
}

func boundsOf(points []terrain.Vec3) terrain.Box {
	bounds := terrain.Box{Low: points[0], High: points[0]}
	for _, p := range points {
		bounds = bounds.Union(terrain.Box{Low: p, High: p})
	}
	return bounds
}

// fill draws a triangle, if it faces the eye. paint is given the share that each corner has in a sample.
func (c *canvas) fill(p, q, r terrain.Vec3, paint func(shares [3]float32) (colour geometry.Colour, hole bool)) {
	normal := q.Sub(p).Cross(r.Sub(p))
	if normal.Z <= 0 {
		return
	}
	lit := normal.Unit()
	bounds := boundsOf([]terrain.Vec3{p, q, r})
	for row := int(bounds.Low.Y); row <= int(bounds.High.Y); row++ {
		for col := int(bounds.Low.X); col <= int(bounds.High.X); col++ {
			x, y := float32(col)+0.5, float32(row)+0.5
			ofP := ((q.X-x)*(r.Y-y) - (r.X-x)*(q.Y-y)) / normal.Z
			ofQ := ((r.X-x)*(p.Y-y) - (p.X-x)*(r.Y-y)) / normal.Z
			ofR := 1 - ofP - ofQ
			depth := ofP*p.Z + ofQ*q.Z + ofR*r.Z
			at := (c.side-1-row)*c.side + col
			shows := min(ofP, ofQ, ofR) > -1e-4 && depth > c.depths[at]
			if !shows {
				continue
			}
			if colour, hole := paint([3]float32{ofP, ofQ, ofR}); !hole {
				c.depths[at] = depth
				c.colours[at] = iconLight(colour, lit)
			}
		}
	}
}

// iconLight lights a facet from the top left. Colours that shine do so as in objects.kage.
func iconLight(c geometry.Colour, normal terrain.Vec3) geometry.Colour {
	if max(c.X, c.Y, c.Z) > 1.01 {
		return shade(c, 0.6)
	}
	return shade(c, 0.68+0.48*max(normal.Dot(xyz(-0.48, 0.7, 0.53)), 0))
}

func (c *canvas) averaged() *image.RGBA {
	const perSample = 255.0 / (iconSamples * iconSamples)
	pixels := c.side / iconSamples
	picture := image.NewRGBA(image.Rect(0, 0, pixels, pixels))
	for y := range pixels {
		for x := range pixels {
			var sum geometry.Colour
			var covered float32
			for n := range iconSamples * iconSamples {
				at := (y*iconSamples+n/iconSamples)*c.side + x*iconSamples + n%iconSamples
				sum = sum.Add(c.colours[at])
				covered += weight(c.depths[at] > 0)
			}
			sum = sum.Scale(perSample)
			picture.SetRGBA(x, y, color.RGBA{R: uint8(sum.X), G: uint8(sum.Y), B: uint8(sum.Z), A: uint8(covered*perSample + 0.5)})
		}
	}
	return picture
}
