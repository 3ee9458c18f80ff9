// Package minimap draws the ground around the player, turned so that ahead is up.
// It shows only the characters that it is given, which are those the client knows.
package minimap

import (
	"math"
	"slices"

	"ridgeline/client/internal/gui/paint"
	"ridgeline/client/session"
	"ridgeline/shared/movement"
	"ridgeline/shared/world"
	"ridgeline/terrain"
)

// rangeMetres is from the middle to the rim.
const rangeMetres = 80

// Map is a gui.Drawing.
type Map struct {
	chart   chart
	view    view
	marks   []mark
	painted struct {
		view  view
		marks []mark
	}
}

type view struct {
	at      terrain.Vec3
	yaw     movement.Angle
	version int
}

type mark struct {
	at           terrain.Vec3
	part, colour string
}

// Update follows a character.
func (m *Map) Update(w *world.World, self session.Character, others []session.Character) {
	m.chart.cover(w, self.Feet)
	m.view, m.marks = view{self.Feet, self.Yaw, m.chart.picture.Version}, m.marks[:0]
	for i := range others {
		m.marks = append(m.marks, mark{others[i].Feet, "map-other", "accent"})
	}
}

// Changed implements gui.Drawing.
func (m *Map) Changed() bool {
	return m.view != m.painted.view || !slices.Equal(m.marks, m.painted.marks)
}

// Paint implements gui.Drawing.
func (m *Map) Paint(c *paint.Canvas, r paint.Rect) {
	m.painted.view, m.painted.marks = m.view, append(m.painted.marks[:0], m.marks...)
	centre, radius, yaw := r.Centre(), min(r.W, r.H)/2, m.view.yaw.Radians()
	sin, cos := math.Sincos(yaw)
	place := func(way terrain.Vec3) paint.Point {
		way = way.Scale(radius / rangeMetres)
		return paint.Point{X: centre.X + way.X*float32(cos) + way.Z*float32(sin), Y: centre.Y + way.Z*float32(cos) - way.X*float32(sin)}
	}
	c.Skinned("map-back", paint.Around(centre, 2*radius))
	if m.chart.world != nil {
		c.Disc(centre, radius, &m.chart.picture, m.chart.pixel(m.view.at), rangeMetres*pixelsPerMetre, -yaw)
	}
	c.Skinned("map-rim", paint.Around(centre, 2*radius))
	for _, k := range m.marks {
		way := k.at.Sub(m.view.at)
		if way.Y = 0; way.Len() < 0.95*rangeMetres {
			c.Sprite(c.Skin.Parts[k.part], place(way), 7, 0, c.Skin.Colours[k.colour])
		}
	}
	c.Sprite(c.Skin.Parts["map-self"], centre, 11, 0, paint.White)
	north := paint.Around(place(terrain.Vec3{Z: -rangeMetres}), 18)
	c.Skinned("map-north", north)
	c.Text(north, "N", c.Skin.Fonts["name"], paint.Centre)
}
