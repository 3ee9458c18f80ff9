package gui

import (
	"slices"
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

	stops     []float32 // where each place was last painted
	scrollX   float32
	touchedAt time.Time
	lit       bool // the caret
}

func newEdit(e element) widget {
	d := &edit{
		box: box{focusable: true, padding: paint.Point{X: textPadding}}, value: bind(e, "text", e.scope.Texts),
		editor:      editor{secret: e.Flag("secret", false), maxRunes: int(e.Number("max-length", 256, 1, 4096))},
		placeholder: e.template("placeholder"), font: e.font("body"), advances: e.Flag("advance", false), onChange: e.handler("on-change"),
	}
	d.reset("")
	return d
}

func (d *edit) sync() bool {
	changed := d.value.sync()
	if d.value.seen != d.text {
		d.reset(d.value.seen)
	}
	lit := d.focused() && d.input().Now.Sub(d.touchedAt)/blinkTime%2 == 0
	changed, d.lit = changed || lit != d.lit, lit
	return d.placeholder.sync() || changed
}

func (*edit) measureWidth(*paint.Canvas) float32           { return usualWidth }
func (*edit) measureHeight(*paint.Canvas, float32) float32 { return controlHeight }
func (*edit) cursor(paint.Point) ebiten.CursorShapeType    { return ebiten.CursorShapeText }

func (d *edit) shownAt(place int) string {
	if d.secret {
		return "•"
	}
	return d.slice(place, place+1)
}

func (d *edit) paint(c *paint.Canvas) {
	part, r := "edit", d.inner()
	if d.focused() {
		part = "edit-focused"
	}
	c.Skinned(part, d.rect)
	if d.text == "" {
		c.Text(r, d.placeholder.text, d.font.Tinted(c.Skin.Colours["faint"]), paint.Left)
	}
	d.stops = append(d.stops[:0], 0)
	for place := range d.length() {
		d.stops = append(d.stops, d.stops[place]+c.Width(d.shownAt(place), d.font))
	}
	d.scrollX = max(min(d.scrollX, d.stops[d.caret], d.stops[d.length()]-r.W), d.stops[d.caret]-r.W, 0)
	defer c.Restore(c.ClipTo(r.Inset(-2, 0)))
	span := func(from, to int) paint.Rect {
		height := d.font.LineHeight()
		return paint.Rect{X: r.X + d.stops[from] - d.scrollX, Y: r.Y + (r.H-height)/2, W: d.stops[to] - d.stops[from], H: height}
	}
	if d.focused() {
		c.Skinned("selection", span(d.selection()))
	}
	for place := range d.length() {
		c.Text(span(place, place+1), d.shownAt(place), d.font, paint.Left)
	}
	if d.lit {
		c.Skinned("caret", span(d.caret, d.caret).Inset(-0.75, 0))
	}
}

// placeAt returns the place nearest to the pointer.
func (d *edit) placeAt(p paint.Point) int {
	x := p.X - d.inner().X + d.scrollX
	place, _ := slices.BinarySearch(d.stops, x)
	if place > 0 && place < len(d.stops) && x-d.stops[place-1] < d.stops[place]-x {
		place--
	}
	return place
}

func (d *edit) press(in *Input) bool {
	d.moveTo(d.placeAt(in.Pointer), in.Shift)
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
		d.moveTo(d.placeAt(in.Pointer), true)
	}
}

func (d *edit) typed(text string) {
	d.insert(text)
	d.touch()
}

// touch lights the caret, and passes a change on to the bound text.
func (d *edit) touch() {
	if d.touchedAt = d.input().Now; d.text != d.value.seen {
		*d.value.at, d.value.seen = d.text, d.text
		call(d.onChange)
	}
}

func (d *edit) key(key ebiten.Key, in *Input) bool {
	from, to := d.selection()
	switch step := sideways(key); {
	case key == ebiten.KeyEnter && d.advances:
		d.sheet.moveFocus(1)
	case step != 0 && from != to && !in.Shift && !in.Word:
		d.moveTo(max(from*step, to*step)*step, false)
	case step != 0:
		d.moveTo(d.next(step, in.Word), in.Shift)
	case key == ebiten.KeyHome:
		d.moveTo(0, in.Shift)
	case key == ebiten.KeyEnd:
		d.moveTo(d.length(), in.Shift)
	case key == ebiten.KeyBackspace:
		d.erase(d.next(-1, in.Word))
	case key == ebiten.KeyDelete:
		d.erase(d.next(1, in.Word))
	case !in.Command || !d.shortcut(key, in):
		return false
	}
	d.touch()
	return true
}

func (d *edit) shortcut(key ebiten.Key, in *Input) bool {
	switch selected := d.slice(d.selection()); {
	case key == ebiten.KeyA:
		d.selectAll()
	case (key == ebiten.KeyC || key == ebiten.KeyX) && !d.secret && selected != "":
		if in.Copied = selected; key == ebiten.KeyX {
			d.insert("")
		}
	case key == ebiten.KeyY || (key == ebiten.KeyZ && in.Shift):
		d.travel(&d.redo, &d.undo)
	case key == ebiten.KeyZ:
		d.travel(&d.undo, &d.redo)
	default:
		return false
	}
	return true
}
