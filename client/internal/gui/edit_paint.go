package gui

import (
	"math"
	"strings"

	"ridgeline/client/internal/gui/paint"
)

const bullet = "•"

// rightToLeft reports whether the box is read from the right, as its first letter is.
func (d *edit) rightToLeft() bool { return !d.secret && paint.StartsRightToLeft(d.text+d.composition) }

// shown returns the text as it is painted, and in bytes the part that is selected or
// being composed. A composition hides the selection that it will replace.
func (d *edit) shown() (text string, from, to int) {
	first, last := d.selection()
	from, to = d.offsetOf(first), d.offsetOf(last)
	switch {
	case d.secret:
		return strings.Repeat(bullet, d.length()), from, to
	case d.composition != "":
		return d.text[:from] + d.composition + d.text[to:], from, from + len(d.composition)
	default:
		return d.text, from, to
	}
}

// offsetOf returns how many bytes of the shown text lie before a position.
func (d *edit) offsetOf(position int) int {
	if d.secret {
		return position * len(bullet)
	}
	return d.starts[position]
}

// xOf returns where the caret stands at an offset: just after the character before it.
func (d *edit) xOf(offset int) float32 {
	x := d.textX
	for i, character := range d.characters {
		passed := character.Start < offset
		if !passed && i > 0 {
			break
		}
		x = d.textX + character.Left
		if passed != character.RightToLeft {
			x += character.Width
		}
	}
	return x
}

// positionAt returns the position nearest to the pointer.
func (d *edit) positionAt(p paint.Point) (nearest int) {
	least := math.Inf(1)
	for position := range d.length() + 1 {
		if distance := math.Abs(float64(d.xOf(d.offsetOf(position)) - p.X)); distance < least {
			nearest = position
			least = distance
		}
	}
	return nearest
}

// scrollTo keeps the caret in view. Text that fits starts at its own side of the box.
func (d *edit) scrollTo(caret int, width float32) {
	r := d.inner()
	x := d.xOf(caret) - d.textX
	d.scrollX = max(min(d.scrollX, x, width-r.W), x-r.W, 0)
	d.textX = r.X - d.scrollX
	if d.rightToLeft() && width < r.W {
		d.textX = r.X + r.W - width
	}
}

func (d *edit) paint(c *paint.Canvas) {
	part := "edit"
	if d.focused() {
		part = "edit-focused"
	}
	c.Skinned(part, d.rect)
	r := d.inner()
	text, from, to := d.shown()
	if text == "" {
		c.Text(r, d.placeholder.text, d.font.Tinted(c.Skin.Colours["faint"]), paint.Left)
	}
	caret := d.offsetOf(d.caret)
	if d.composition != "" {
		caret = to
	}
	font := d.font
	font.RightToLeft = d.rightToLeft()
	width := c.Width(text, font)
	d.characters = c.AppendCharacters(d.characters[:0], text, font)
	d.scrollTo(caret, width)

	before := c.ClipTo(r.Inset(-2, 0))
	defer c.Restore(before)
	line := paint.Rect{X: d.textX, Y: r.Y + (r.H-font.LineHeight())/2, W: width, H: font.LineHeight()}
	if d.focused() {
		d.mark(c, line, from, to)
	}
	c.Text(line, text, font, paint.Left)
	d.caretRect = paint.Rect{X: d.xOf(caret), Y: line.Y, H: line.H}
	if d.lit {
		c.Skinned("caret", d.caretRect.Inset(-0.75, 0))
	}
}

// mark underlines a composition, or highlights a selection. Where directions mix, either
// may lie in several parts.
func (d *edit) mark(c *paint.Canvas, line paint.Rect, from, to int) {
	var left, right float32
	flush := func() {
		span := paint.Rect{X: line.X + left, Y: line.Y, W: right - left, H: line.H}
		if d.composition == "" {
			c.Skinned("selection", span)
			return
		}
		span.Y = line.Y + line.H - 1
		span.H = 1
		c.Fill(span, d.font.Colour)
	}
	for _, character := range d.characters {
		if character.Start < from || character.Start >= to {
			continue
		}
		const touching = 0.1
		end := character.Left + character.Width
		if character.Left > right+touching || end < left-touching {
			flush()
			left, right = character.Left, end
		}
		left = min(left, character.Left)
		right = max(right, end)
	}
	flush()
}
