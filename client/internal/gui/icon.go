package gui

import (
	"strings"

	"ridgeline/client/internal/gui/paint"
)

// maxIconPixels keeps a few icons from filling the atlas. A larger one is stretched.
const maxIconPixels = 192

// Icons returns the square picture of a kind of item, or nil. It must return the same one each time.
type Icons func(kind string, pixels int) *paint.Picture

// paint puts an icon in the middle of a rectangle.
func (icons Icons) paint(c *paint.Canvas, kind string, r paint.Rect, tint paint.Colour) {
	side := min(r.W, r.H)
	pixels := min(c.Pixels(side), maxIconPixels)
	if icons == nil || kind == "" || pixels < 1 {
		return
	}
	if p := icons(kind, pixels); p != nil {
		c.Picture(p, paint.Around(r.Centre(), side), tint)
	}
}

// icon is the picture of a kind of item.
type icon struct {
	box
	kind  template
	icons Icons
}

func newIcon(e element) widget {
	e.Require("kind", "width", "height")
	return &icon{kind: e.template("kind"), icons: e.scope.Icons}
}

func (i *icon) sync() bool { return i.kind.sync() }

func (i *icon) paint(c *paint.Canvas) {
	i.icons.paint(c, strings.ToLower(strings.TrimSpace(i.kind.text)), i.inner(), paint.White)
}
