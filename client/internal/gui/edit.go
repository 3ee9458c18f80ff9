package gui

import (
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"ridgeline/client/internal/gui/paint"
)

const blinkTime = 530 * time.Millisecond

// edit is a box to type a line in.
type edit struct {
	box
	editor
	value       watch[string]
	placeholder template
	font        paint.Font
	advances    bool // Enter goes on to the next control
	onChange    func()

	composition string // shown at the caret, but not yet part of the text

	// As last painted.
	characters []paint.Character
	textX      float32 // where the line's left end is
	caretRect  paint.Rect
	scrollX    float32

	touchedAt time.Time
	lit       bool // the caret
}

func newEdit(e element) widget {
	d := &edit{
		box:         box{focusable: true, padding: paint.Point{X: textPadding}},
		value:       bind(e, "text", e.scope.Texts),
		editor:      editor{secret: e.Flag("secret", false), maxRunes: int(e.Number("max-length", 256, 1, 4096))},
		placeholder: e.template("placeholder"),
		font:        e.font("body"),
		advances:    e.Flag("advance", false),
		onChange:    e.handler("on-change"),
	}
	d.reset("")
	return d
}

func (d *edit) sync() bool {
	changed := d.value.sync()
	if d.value.seen != d.text {
		d.reset(d.value.seen)
	}
	composition := ""
	if d.focused() && !d.secret {
		composition = d.input().Composition
	}
	blinkedOn := d.input().Now.Sub(d.touchedAt)/blinkTime%2 == 0
	lit := d.focused() && (blinkedOn || composition != "")
	changed = changed || lit != d.lit || composition != d.composition
	d.lit = lit
	d.composition = composition
	return d.placeholder.sync() || changed
}

func (*edit) measureWidth(*paint.Canvas) float32           { return usualWidth }
func (*edit) measureHeight(*paint.Canvas, float32) float32 { return controlHeight }
func (*edit) cursor(paint.Point) ebiten.CursorShapeType    { return ebiten.CursorShapeText }

func (d *edit) press(in *Input) bool {
	d.moveTo(d.positionAt(in.Pointer), in.Shift)
	if in.Clicks == 2 {
		d.selectWord()
	} else if in.Clicks > 2 {
		d.selectAll()
	}
	d.touch()
	return true
}

func (d *edit) drag(in *Input) {
	if in.Clicks == 1 {
		d.moveTo(d.positionAt(in.Pointer), true)
	}
}

func (d *edit) typed(text string) {
	d.insert(text)
	d.touch()
}

// touch lights the caret, and passes a change on to the bound text.
func (d *edit) touch() {
	d.touchedAt = d.input().Now
	if d.text != d.value.seen {
		*d.value.at = d.text
		d.value.seen = d.text
		call(d.onChange)
	}
}

func (d *edit) key(stroke Stroke) bool {
	key := stroke.Key
	from, to := d.selection()
	step := sideways(key)
	if d.rightToLeft() {
		step = -step
	}
	leavesSelection := from != to && !stroke.Shift && !stroke.Word
	switch {
	case step < 0 && leavesSelection:
		d.moveTo(from, false)
	case step > 0 && leavesSelection:
		d.moveTo(to, false)
	case step != 0:
		d.moveTo(d.next(step, stroke.Word), stroke.Shift)
	case key == ebiten.KeyHome:
		d.moveTo(0, stroke.Shift)
	case key == ebiten.KeyEnd:
		d.moveTo(d.length(), stroke.Shift)
	case key == ebiten.KeyBackspace:
		d.erase(d.next(-1, stroke.Word))
	case key == ebiten.KeyDelete:
		d.erase(d.next(1, stroke.Word))
	case !stroke.Command || !d.shortcut(stroke):
		return false
	}
	d.touch()
	return true
}

func (d *edit) shortcut(stroke Stroke) bool {
	key := stroke.Key
	selected := d.slice(d.selection())
	canCopy := !d.secret && selected != ""
	switch {
	case key == ebiten.KeyA:
		d.selectAll()
	case (key == ebiten.KeyC || key == ebiten.KeyX) && canCopy:
		d.input().Copied = selected
		if key == ebiten.KeyX {
			d.insert("")
		}
	case key == ebiten.KeyY || (key == ebiten.KeyZ && stroke.Shift):
		d.travel(&d.redo, &d.undo)
	case key == ebiten.KeyZ:
		d.travel(&d.undo, &d.redo)
	default:
		return false
	}
	return true
}
