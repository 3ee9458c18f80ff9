package gui

import "ridgeline/client/internal/gui/paint"

// maxCount bounds a number that a layout writes out for a bar.
const maxCount = 1e9

// progress is a bar that fills as a number goes from 0 to its most.
type progress struct {
	box
	value, most watch[float64]
	colour      tint
}

func newProgress(e element) widget {
	e.Require("value")
	return &progress{
		box:    box{background: e.skin.Parts["track"]},
		value:  e.number("value", 0, maxCount),
		most:   e.number("max", 1, maxCount),
		colour: e.tint(e.skin.Colours["accent"]),
	}
}

func (p *progress) sync() bool                                 { return either(p.value.sync(), p.most.sync(), p.colour.name.sync()) }
func (*progress) measureWidth(*paint.Canvas) float32           { return usualWidth }
func (*progress) measureHeight(*paint.Canvas, float32) float32 { return 8 }

func (p *progress) paint(c *paint.Canvas) {
	whole := p.inner()
	filled := whole
	if p.most.seen <= 0 {
		return
	}
	filled.W *= float32(min(max(p.value.seen/p.most.seen, 0), 1))
	before := c.ClipTo(filled)
	defer c.Restore(before)
	c.Part(c.Skin.Parts["fill"], whole, p.colour.in(c.Skin))
}
