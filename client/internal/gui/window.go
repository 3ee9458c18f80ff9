package gui

import (
	"github.com/hajimehoshi/ebiten/v2"

	"ridgeline/client/internal/gui/paint"
)

const (
	titleBarHeight = 52
	gripSize       = 18
)

type windowPart uint8

const (
	windowBody windowPart = iota
	titleBar
	closeButton
	resizeGrip
)

// window is a column under a title bar, which the player can move about.
type window struct {
	column
	title                     template
	font                      paint.Font
	modal, movable, resizable bool
	least                     paint.Point
	onClose                   func()

	content   paint.Rect
	moved     bool // so that its rectangle, not its anchor, says where it is
	hot, held windowPart
	heldAt    paint.Point // from the corner that is being moved
}

func newWindow(e element) widget {
	w := &window{
		column:    readColumn(e),
		title:     e.template("title"),
		font:      e.font("heading"),
		onClose:   e.handler("on-close"),
		modal:     e.Flag("modal", false),
		movable:   e.Flag("movable", true),
		resizable: e.Flag("resizable", false),
		least:     paint.Point{X: e.points("min-width", 240), Y: e.points("min-height", 160)},
	}
	w.background = e.skin.Parts["window"]
	w.padding = paint.Point{X: 24, Y: 22}
	w.view = &w.content
	return w
}

func (w *window) sync() bool {
	hot := windowBody
	if w.hovered() {
		hot = w.partAt(w.input().Pointer)
	}
	changed := hot != w.hot
	w.hot = hot
	return w.title.sync() || changed
}

// headroom is what the title bar takes beyond the padding.
func (w *window) headroom() float32 {
	if len(w.title.pieces) == 0 && w.onClose == nil {
		return 0
	}
	return max(titleBarHeight+6-w.padding.Y, 0)
}

func (w *window) measureWidth(c *paint.Canvas) float32 {
	return max(w.column.measureWidth(c), c.Width(w.title.text, w.font)+titleBarHeight)
}

func (w *window) measureHeight(c *paint.Canvas, width float32) float32 {
	return w.headroom() + w.column.measureHeight(c, width)
}

// placeOn keeps a moved window wholly on the screen.
func (w *window) placeOn(screen paint.Rect) {
	if !w.moved {
		placeAnchored(w, screen)
		return
	}
	height := w.height.within(screen.H, w.want.Y)
	x := min(max(w.rect.X, 0), screen.W-w.rect.W)
	y := min(max(w.rect.Y, 0), screen.H-height)
	place(w, x, y, height)
}

func (w *window) arrange(inner paint.Rect) {
	inner.Y += w.headroom()
	inner.H -= w.headroom()
	w.content = inner.Inset(-4, -4)
	w.column.arrange(inner)
}

func (w *window) closeRect() paint.Rect {
	return paint.Around(paint.Point{X: w.rect.X + w.rect.W - 30, Y: w.rect.Y + 30}, 30)
}

func (w *window) gripRect() paint.Rect {
	return paint.Rect{X: w.rect.X + w.rect.W - gripSize, Y: w.rect.Y + w.rect.H - gripSize, W: gripSize, H: gripSize}
}

func (w *window) partAt(p paint.Point) windowPart {
	switch {
	case w.onClose != nil && w.closeRect().Holds(p):
		return closeButton
	case w.resizable && w.gripRect().Holds(p):
		return resizeGrip
	case w.movable && p.Y < w.rect.Y+w.padding.Y+w.headroom():
		return titleBar
	}
	return windowBody
}

func (w *window) paint(c *paint.Canvas) {
	title := paint.Rect{X: w.rect.X + w.padding.X, Y: w.rect.Y + 8, W: w.rect.W - 2*w.padding.X, H: titleBarHeight - 8}
	if w.onClose != nil {
		title.W -= 30
		if w.hot == closeButton {
			c.Skinned("hover", w.closeRect())
		}
		c.Skinned("close", w.closeRect().Inset(7, 7))
	}
	c.Text(title, w.title.text, w.font, paint.Left)
	if w.resizable {
		c.Skinned("grip", w.gripRect())
	}
}

func (w *window) press(in *Input) bool {
	w.held = w.partAt(in.Pointer)
	w.heldAt = paint.Point{X: in.Pointer.X - w.rect.X, Y: in.Pointer.Y - w.rect.Y}
	if w.held == resizeGrip {
		w.heldAt = paint.Point{X: w.heldAt.X - w.rect.W, Y: w.heldAt.Y - w.rect.H}
	}
	return w.held != windowBody
}

func (w *window) drag(in *Input) {
	x := in.Pointer.X - w.heldAt.X
	y := in.Pointer.Y - w.heldAt.Y
	screen := w.sheet.ui.screen
	switch w.held {
	case titleBar:
		w.moved = true
		w.rect.X = x
		w.rect.Y = y
	case resizeGrip:
		w.moved = true
		w.width = length{points: max(min(x, screen.W)-w.rect.X, w.least.X, 1)}
		w.height = length{points: max(min(y, screen.H)-w.rect.Y, w.least.Y, 1)}
	default:
		if !in.Held && w.closeRect().Holds(in.Pointer) {
			w.onClose()
		}
	}
}

func (w *window) cursor(p paint.Point) ebiten.CursorShapeType {
	if w.partAt(p) == resizeGrip {
		return ebiten.CursorShapeNWSEResize
	}
	return ebiten.CursorShapeDefault
}
