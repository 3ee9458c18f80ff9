package gui

import (
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"ridgeline/client/internal/gui/paint"
	"ridgeline/internal/markup"
)

// widget is one element of a layout. Each embeds a box, which answers whatever it
// has no interest in.
type widget interface {
	base() *box
	// sync reads its bindings, and reports whether it must be painted again.
	sync() (changed bool)

	// Layout is three passes over the tree, none of which repeats: widths going up,
	// heights going down and up, and positions going down. None includes padding.
	measureWidth(*paint.Canvas) float32
	measureHeight(c *paint.Canvas, width float32) float32
	arrange(inner paint.Rect)
	paint(*paint.Canvas)

	// press takes a click. If it returns true, drag follows in each frame, up to and
	// including the one in which the button is let go.
	press(*Input) (taken bool)
	drag(*Input)
	scroll(points float32) (taken bool)
	// typed and key go to the widget that has the focus.
	typed(text string)
	key(Stroke) (taken bool)
	cursor(paint.Point) ebiten.CursorShapeType
}

// box is what all widgets have in common.
type box struct {
	sheet    *sheet
	parent   widget
	children []widget
	holds    map[string]func(element) widget // the children that it may have

	width, height   length
	grow            float32
	anchor, offset  paint.Point
	padding         paint.Point
	background      paint.Part
	opacity         watch[float64]
	visible, usable condition
	tooltip         template

	onSubmit, onCancel func()
	focusable          bool
	autofocus          condition

	covered        bool // by another tab
	shown, enabled bool
	want           paint.Point // its natural size
	rect           paint.Rect
	view           *paint.Rect // what its children are clipped to, if anything
}

var anchors = map[string]paint.Point{
	"top-left":     {},
	"top":          {X: 0.5},
	"top-right":    {X: 1},
	"left":         {Y: 0.5},
	"centre":       {X: 0.5, Y: 0.5},
	"center":       {X: 0.5, Y: 0.5},
	"right":        {X: 1, Y: 0.5},
	"bottom-left":  {Y: 1},
	"bottom":       {X: 0.5, Y: 1},
	"bottom-right": {X: 1, Y: 1},
}

// read takes the attributes that every element has. What the constructor has set
// is the default.
func (b *box) read(e element, parent widget) {
	b.sheet = e.sheet
	b.parent = parent
	b.width = e.length("width")
	b.height = e.length("height")
	b.grow = e.Number("grow", 0, 0, 1000)
	b.anchor = markup.Pick(e.Element, "anchor", "anchor", anchors, anchors["centre"])
	b.offset = paint.Point{X: e.Number("x", 0, -maxPoints, maxPoints), Y: e.Number("y", 0, -maxPoints, maxPoints)}
	b.padding = paint.Point{
		X: e.points("padding-x", e.points("padding", b.padding.X)),
		Y: e.points("padding-y", e.points("padding", b.padding.Y)),
	}
	b.background = markup.Pick(e.Element, "background", "part", e.skin.Parts, b.background)
	b.opacity = e.share("opacity", 1)
	b.tooltip = e.template("tooltip")
	b.visible = e.condition("visible", true)
	b.usable = e.condition("enabled", true)
	b.onSubmit = e.handler("on-submit")
	b.onCancel = e.handler("on-cancel")
	if b.focusable {
		b.autofocus = e.condition("focus", false)
	}
}

func (b *box) base() *box                                 { return b }
func (*box) sync() bool                                   { return false }
func (*box) measureWidth(*paint.Canvas) float32           { return 0 }
func (*box) measureHeight(*paint.Canvas, float32) float32 { return 0 }
func (*box) arrange(paint.Rect)                           {}
func (*box) paint(*paint.Canvas)                          {}
func (*box) press(*Input) bool                            { return false }
func (*box) drag(*Input)                                  {}
func (*box) scroll(float32) bool                          { return false }
func (*box) typed(string)                                 {}
func (*box) key(Stroke) bool                              { return false }
func (*box) cursor(paint.Point) ebiten.CursorShapeType    { return ebiten.CursorShapeDefault }

func (b *box) inner() paint.Rect { return b.rect.Inset(b.padding.X, b.padding.Y) }
func (b *box) input() *Input     { return b.sheet.ui.input }
func (b *box) hovered() bool     { return b.is(b.sheet.ui.hovered) && b.enabled }
func (b *box) focused() bool     { return b.is(b.sheet.focus) && b.sheet == b.sheet.ui.active }
func (b *box) is(w widget) bool  { return w != nil && w.base() == b }

// ring marks the focus, for those who move it by keyboard.
func (b *box) ring(c *paint.Canvas, r paint.Rect) {
	if b.focused() && b.sheet.ui.byKeyboard {
		c.Skinned("focus", r)
	}
}

// submit calls the nearest on-submit handler.
func (b *box) submit() {
	if !call(b.onSubmit) && b.parent != nil {
		b.parent.base().submit()
	}
}

// shownChildren yields the children that take part in layout.
func (b *box) shownChildren(yield func(widget, *box) bool) {
	for _, child := range b.children {
		if c := child.base(); c.shown && !yield(child, c) {
			return
		}
	}
}

func syncTree(w widget, enabled bool) (changed bool) {
	b := w.base()
	shown := b.visible.holds() && !b.covered
	enabled = enabled && b.usable.holds()
	changed = shown != b.shown || enabled != b.enabled
	b.shown = shown
	b.enabled = enabled
	if !shown {
		return changed
	}
	changed = either(changed, b.opacity.sync(), b.tooltip.sync(), w.sync())
	for _, child := range b.children {
		changed = syncTree(child, enabled) || changed
	}
	return changed
}

func paintTree(w widget, c *paint.Canvas) {
	b := w.base()
	opacity := c.Opacity
	c.Opacity *= float32(min(max(b.opacity.seen, 0), 1))
	if !b.enabled && b.focusable {
		c.Opacity *= 0.45
	}
	if c.Opacity > 0 {
		c.Part(b.background, b.rect, paint.White)
		w.paint(c)
		if b.view != nil {
			before := c.ClipTo(*b.view)
			defer c.Restore(before)
		}
		for child := range b.shownChildren {
			paintTree(child, c)
		}
	}
	c.Opacity = opacity
}

// widgetAt returns the innermost widget under a point, or nil.
func widgetAt(w widget, p paint.Point) widget {
	b := w.base()
	if !b.shown || !b.rect.Holds(p) {
		return nil
	}
	if b.view != nil && !b.view.Holds(p) {
		return w
	}
	for _, child := range slices.Backward(b.children) {
		if inner := widgetAt(child, p); inner != nil {
			return inner
		}
	}
	return w
}

// appendFocusable appends the controls in tab order, which is the layout's.
func appendFocusable(dst []widget, w widget) []widget {
	if b := w.base(); b.shown && b.enabled {
		if b.focusable {
			dst = append(dst, w)
		}
		for _, child := range b.children {
			dst = appendFocusable(dst, child)
		}
	}
	return dst
}
