package gui

import (
	"image"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"ridgeline/internal/testenv"
)

// rig draws a form between inputs, as the game does.
type rig struct {
	*Form
	canvas *Canvas
	scale  float32
}

func newRig(t *testing.T, scale float32, widgets ...Widget) rig {
	t.Helper()
	canvas, err := NewCanvas()
	testenv.Must(t, err)
	r := rig{&Form{Width: 400, Widgets: widgets}, canvas, scale}
	r.send(Input{})
	return r
}

func (r rig) send(in Input) {
	r.Update(&in)
	r.canvas.Begin(image.Pt(int(800*r.scale), int(600*r.scale)), r.scale)
	r.Draw(r.canvas)
}

func (r rig) press(keys ...ebiten.Key) {
	for _, key := range keys {
		r.send(Input{Keys: []ebiten.Key{key}})
	}
}

func TestTypingTabbingAndSubmitting(t *testing.T) {
	name, password := &EditBox{}, &EditBox{Secret: true}
	var events []string
	r := newRig(t, 1, name, password, &Button{OnPress: func() { events = append(events, "pressed") }})
	r.OnSubmit, r.OnCancel = func() { events = append(events, "submitted") }, func() { events = append(events, "cancelled") }

	r.send(Input{Typed: []rune("Jsé李x")})
	r.press(ebiten.KeyBackspace, ebiten.KeyHome, ebiten.KeyRight)
	r.send(Input{Typed: []rune("o"), Keys: []ebiten.Key{ebiten.KeyTab}})
	r.send(Input{Typed: []rune(strings.Repeat("x", 999))})
	r.press(ebiten.KeyEnter, ebiten.KeyTab, ebiten.KeyEnter, ebiten.KeyEscape)
	if got := strings.Join(events, " "); name.Text() != "José李" || len(password.Text()) != maxEditLength || got != "submitted pressed cancelled" {
		t.Errorf("got %q, %d characters and %q", name.Text(), len(password.Text()), got)
	}
}

func TestClicksLandOnWhatIsDrawnAtAnyScale(t *testing.T) {
	for _, scale := range []float32{1, 1.25, 2} {
		list := &List{Columns: []Column{{Share: 1}}, Rows: [][]string{{"a"}, {"b"}, {"c"}}, Lines: 3, Selected: 2}
		r := newRig(t, scale, list)
		var highlight ebiten.Vertex
		for _, v := range r.canvas.vertices {
			if v.ColorB == float32(raisedColour.B)/255 {
				highlight = v // the last is the bottom right of the selected row
			}
		}
		list.Selected = 0
		if r.send(Input{X: highlight.DstX/scale - 2, Y: highlight.DstY/scale - 2, Click: true}); list.Selected != 2 {
			t.Errorf("at scale %g the click chose row %d", scale, list.Selected)
		}
	}
}

func TestAnyTextStaysInsideItsPanel(t *testing.T) {
	long := strings.Repeat("李", 200) + " %s\n<b>"
	box := &EditBox{}
	box.SetText(long)
	r := newRig(t, 1, &Label{Text: long, Style: Body}, box, &Button{Text: long}, &List{Columns: []Column{{Share: 1}}, Rows: [][]string{{long}}, Lines: 1})
	if len(r.canvas.vertices) < 4*200 {
		t.Error("characters that the font lacks were left out")
	}
	for _, v := range r.canvas.vertices {
		if v.DstX < 200 || v.DstX > 600 {
			t.Fatalf("something is drawn at x = %g", v.DstX)
		}
	}
}
