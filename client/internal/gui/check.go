package gui

import "ridgeline/client/internal/gui/paint"

const checkSide = 22

// check is a box that turns a flag on and off.
type check struct {
	clickable
	value watch[bool]
}

func newCheck(e element) widget {
	k := &check{readClickable(e, "body"), bind(e, "flag", e.scope.Flags)}
	onChange := e.handler("on-change")
	k.act = func() {
		*k.value.at = !*k.value.at
		call(onChange)
	}
	return k
}

func (k *check) sync() bool                                 { return either(k.text.sync(), k.value.sync()) }
func (*check) measureHeight(*paint.Canvas, float32) float32 { return checkSide + 6 }

func (k *check) paint(c *paint.Canvas) {
	r := k.inner()
	part := "check"
	square := paint.Rect{X: r.X, Y: r.Y + (r.H-checkSide)/2, W: checkSide, H: checkSide}
	if k.value.seen {
		part = "check-on"
	}
	c.Skinned(part, square)
	if k.hovered() {
		c.Skinned("hover", square)
	}
	k.ring(c, square)

	r.X += checkSide + usualGap
	r.W -= checkSide + usualGap
	c.Text(r, k.text.text, k.font, paint.Left)
}
