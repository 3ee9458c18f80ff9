package gui

import (
	"image"
	"testing"

	"ridgeline/client/internal/gui/paint"
)

func TestABoxOfArabicIsEditedFromTheRight(t *testing.T) {
	d := newDesk(t, `<edit value="text" width="300"/>`)
	d.do("'سلام")
	d.awaitFonts()
	atEnd, _ := d.Caret()
	d.do("Right")
	oneBack, _ := d.Caret()
	box := d.find(0)
	d.click(paint.Point{X: box.X + box.W - 2, Y: box.Centre().Y}, 1)
	d.do("'ال")
	if float32(atEnd.Min.X) < box.Centre().X || oneBack.Min.X <= atEnd.Min.X || d.text != "السلام" {
		t.Errorf("in %v the caret went from %v to %v, and the text is %q", box, atEnd, oneBack, d.text)
	}
}

func TestNoFrameHasGapsWhileChatOverflowsTheAtlas(t *testing.T) {
	const perLine, lines = 40, 150
	d := newDesk(t, `<label text="{text}" width="780"/>`)
	d.Resize(image.Pt(2400, 1800), 3) // so that 6,000 glyphs fill it three times
	for line := range rune(lines) {
		d.text = ""
		for i := range rune(perLine) {
			d.text += string('一' + line*perLine + i)
		}
		d.frame()
		if d.Loading() {
			d.awaitFonts()
		}
		if len(d.vertices) != 4*perLine {
			t.Fatalf("line %d has %d glyphs of %d", line, len(d.vertices)/4, perLine)
		}
	}
}
