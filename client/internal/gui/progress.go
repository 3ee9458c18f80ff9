package gui

import "ridgeline/client/internal/gui/paint"

// progress is a bar that fills as a number goes from 0 to 1.
type progress struct {
	box
	value  watch[float64]
	colour tint
}

func newProgress(e element) widget {
	e.Require("value")
	return &progress{
		box:    box{background: e.skin.Parts["track"]},
		value:  e.share("value", 0),
		colour: e.tint(e.skin.Colours["accent"]),
	}
}

func (p *progress) sync() bool                                 { return either(p.value.sync(), p.colour.name.sync()) }
func (*progress) measureWidth(*paint.Canvas) float32           { return usualWidth }
func (*progress) measureHeight(*paint.Canvas, float32) float32 { return 8 }

func (p *progress) paint(c *paint.Canvas) {
	whole := p.inner()
	filled := whole
	filled.W *= float32(min(max(p.value.seen, 0), 1))
	before := c.ClipTo(filled)
	defer c.Restore(before)
	c.Part(c.Skin.Parts["fill"], whole, p.colour.in(c.Skin))
}
