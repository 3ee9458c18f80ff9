// Package minimap draws the ground around the player, turned so that ahead is up.
// It shows only the characters that it is given, which are those the client knows, and those of its party.
package minimap

import (
	"cmp"
	"math"
	"slices"

	"ridgeline/client/internal/gui/paint"
	"ridgeline/client/internal/stage"
	"ridgeline/client/session"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/shared/world"
	"ridgeline/terrain"
)

// How far it is from the map's middle to its rim.
const (
	outdoorMetres = 80
	indoorMetres  = 28
)

// Map is a gui.Drawing.
type Map struct {
	chart   chart
	view    view
	marks   []mark
	party   []Member
	painted struct {
		view  view
		marks []mark
		party []Member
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
	size         float32
	pinned       bool // to the rim, when it is further
}

// Update follows a character.
func (m *Map) Update(w *world.World, self session.Character, others []session.Character, markers []protocol.Marker) {
	m.chart.cover(w, self.Feet)
	m.view = view{self.Feet, self.Yaw, m.chart.picture.Version}
	m.marks = m.marks[:0]
	for i := range w.Teams {
		m.marks = append(m.marks, mark{w.Base(i + 1), "map-base", stage.TeamColour(uint8(i + 1)), 11, true})
	}
	for _, k := range markers {
		rise := k.At.Y - self.Feet.Y
		onAnotherStorey := rise*rise >= 4 && w.Site.Indoors(k.At)
		switch {
		case !k.Present:
		case k.Kind == protocol.Zone:
			m.marks = append(m.marks, mark{k.At, "map-other", stage.TeamColour(k.Team), 13, true})
		case !onAnotherStorey:
			m.marks = append(m.marks, mark{k.At, "map-pack", "good", 8, false})
		}
	}
	for i := range others {
		if !others[i].Out {
			m.marks = append(m.marks, mark{others[i].Feet, "map-other", stage.TeamColour(others[i].Team), 7, false})
		}
	}
}

// Landmark is something to find the way back to.
type Landmark struct {
	ID  int64
	At  terrain.Vec3
	Own bool // the player placed it
}

// Pin adds landmarks, and where players start, to what Update has marked. The start and the player's own things show at the
// rim when they are off the map.
func (m *Map) Pin(landmarks []Landmark, spawn protocol.Spawn) {
	if spawn != (protocol.Spawn{}) {
		m.marks = append(m.marks, mark{spawn.At, "map-base", "accent", 11, true})
	}
	for _, l := range landmarks {
		if l.Own {
			m.marks = append(m.marks, mark{l.At, "map-home", "good", 9, true})
		} else {
			m.marks = append(m.marks, mark{l.At, "map-other", "accent", 5, false})
		}
	}
}

// Changed implements gui.Drawing.
func (m *Map) Changed() bool {
	return m.view != m.painted.view || !slices.Equal(m.marks, m.painted.marks) || !slices.Equal(m.party, m.painted.party)
}

// Paint implements gui.Drawing.
func (m *Map) Paint(c *paint.Canvas, r paint.Rect) {
	m.painted.view = m.view
	m.painted.marks = append(m.painted.marks[:0], m.marks...)
	m.painted.party = append(m.painted.party[:0], m.party...)

	centre := r.Centre()
	radius := min(r.W, r.H) / 2
	yaw := m.view.yaw.Radians()
	sin, cos := math.Sincos(yaw)
	rangeMetres := shownRadius / cmp.Or(m.chart.pixelsPerMetre, 1)
	pointAt := func(way terrain.Vec3) paint.Point {
		way = way.Scale(radius / rangeMetres)
		return paint.Point{
			X: centre.X + way.X*float32(cos) + way.Z*float32(sin),
			Y: centre.Y + way.Z*float32(cos) - way.X*float32(sin),
		}
	}

	c.Skinned("map-back", paint.Around(centre, 2*radius))
	if m.chart.world != nil {
		c.Disc(centre, radius, &m.chart.picture, m.chart.pixel(m.view.at), shownRadius, -yaw)
	}
	c.Skinned("map-rim", paint.Around(centre, 2*radius))
	for _, k := range m.marks {
		way := k.at.Sub(m.view.at)
		way.Y = 0
		if k.pinned || way.Len() < 0.95*rangeMetres {
			withinRim := way.Scale(min(0.92*rangeMetres/way.Len(), 1))
			c.Sprite(c.Skin.Parts[k.part], pointAt(withinRim), k.size, 0, c.Skin.Colours[k.colour])
		}
	}
	for _, member := range m.party {
		way := member.At.Sub(m.view.at)
		way.Y = 0
		member.paint(c, pointAt(way.Scale(min(0.92*rangeMetres/way.Len(), 1))))
	}
	c.Sprite(c.Skin.Parts["map-self"], centre, 11, 0, paint.White)
	north := paint.Around(pointAt(terrain.Vec3{Z: -rangeMetres}), 18)
	c.Skinned("map-north", north)
	c.Text(north, "N", c.Skin.Fonts["name"], paint.Centre)
}
