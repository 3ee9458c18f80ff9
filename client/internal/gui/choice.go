package gui

import "ridgeline/client/internal/gui/paint"

// choice is a button that sets a text to its option, and is lit while it is so.
type choice struct {
	clickable
	value  watch[string]
	option string
}

func newChoice(e element) widget {
	e.Require("option")
	k := &choice{readClickable(e, "button"), bind(e, "text", e.scope.Texts), e.Word("option")}
	onChange := e.handler("on-change")
	k.act = func() {
		*k.value.at = k.option
		call(onChange)
	}
	return k
}

func (k *choice) sync() bool { return either(k.text.sync(), k.value.sync()) }

func (k *choice) paint(c *paint.Canvas) {
	if k.value.seen == k.option {
		k.paintFace(c, "choice-on", k.font.Tinted(c.Skin.Colours["accent"]))
	} else {
		k.paintFace(c, "button", k.font)
	}
}
