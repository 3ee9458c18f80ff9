package minimap

import (
	"ridgeline/client/internal/gui/paint"
	"ridgeline/terrain"
)

// Member is someone of the player's party who has chosen to be shown.
type Member struct {
	At      terrain.Vec3
	Initial string
}

// ShowParty replaces the members. They show at the rim when they are off the map.
func (m *Map) ShowParty(members []Member) { m.party = append(m.party[:0], members...) }

func (m Member) paint(c *paint.Canvas, at paint.Point) {
	const size = 15
	c.Sprite(c.Skin.Parts["map-other"], at, size, 0, c.Skin.Colours["party"])
	c.Text(paint.Around(at, 2*size), m.Initial, c.Skin.Fonts["map-initial"], paint.Centre)
}
