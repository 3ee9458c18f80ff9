package stage

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"syscall/js"
	"unicode/utf8"

	"github.com/hajimehoshi/ebiten/v2"

	"ridgeline/client/internal/gui"
	"ridgeline/client/internal/platform"
)

// composingKeyCode is what browsers give every key that an input method takes.
const composingKeyCode = 229

// keyboard reads the page's own events, which keep their order. An input method works
// only in a field, so an unseen one lies at the caret and has the focus.
//
// The engine's textinput package is of no use here: it calls eval, which the page's
// security policy forbids.
type keyboard struct {
	field js.Value
	caret image.Rectangle

	strokes      []gui.Stroke
	pressAfter   int
	composition  string
	shiftClicked bool // the engine does not see Shift while the field has the focus
	keyTyped     bool // the last key down gave its own text
}

func newKeyboard(clipboard platform.Clipboard) *keyboard {
	k := &keyboard{field: document.Call("getElementById", "typing")}
	listen("keydown", goingDown, k.keyDown)
	listen("keypress", goingDown, func(event js.Value) {
		if k.keyTyped { // a program that types for the player may send this despite the cancelled keydown
			event.Call("preventDefault")
		}
	})
	listen("mousedown", comingUp, func(event js.Value) {
		k.pressAfter = len(k.strokes)
		k.shiftClicked = event.Get("shiftKey").Truthy()
	})
	listen("compositionupdate", goingDown, func(event js.Value) { k.composition = event.Get("data").String() })
	listen("compositionend", goingDown, func(event js.Value) {
		k.composition = ""
		k.add(event.Get("data").String())
	})
	listen("input", goingDown, func(event js.Value) {
		inserted := event.Get("inputType").String() == "insertText" && event.Get("data").Truthy()
		if inserted && !event.Get("isComposing").Truthy() {
			k.add(event.Get("data").String())
		}
	})
	listen("paste", comingUp, func(event js.Value) { // after the clipboard's own listener
		event.Call("preventDefault")
		select {
		case text := <-clipboard.Pasted:
			k.add(text)
		default:
		}
	})
	return k
}

func (k *keyboard) add(text string) {
	k.strokes = append(k.strokes, gui.Stroke{Key: gui.NoKey, Text: text})
}

func (k *keyboard) keyDown(event js.Value) {
	k.keyTyped = false
	meaning := event.Get("key").String()
	if event.Get("isComposing").Truthy() || event.Get("keyCode").Equal(js.ValueOf(composingKeyCode)) {
		return
	}
	if meaning != "Dead" { // an accent, which starts a composition
		event.Call("preventDefault")
	}
	down := modifiers{
		shift:   event.Get("shiftKey").Truthy(),
		control: event.Get("ctrlKey").Truthy(),
		alt:     event.Get("altKey").Truthy(),
		meta:    event.Get("metaKey").Truthy(),
	}
	stroke := down.stroke(keyOf(event))
	if stroke.Command {
		stroke.Key = shortcutKey(stroke.Key, strings.ToLower(meaning))
	} else if isText(meaning) {
		stroke.Text = meaning
		k.keyTyped = true
	}
	if event.Get("repeat").Truthy() && !slices.Contains(repeating, stroke.Key) {
		stroke.Key = gui.NoKey
	}
	k.strokes = append(k.strokes, stroke)
}

// keyOf goes by a key's position. A touch screen's keys have none, so there it goes by their meaning.
func keyOf(event js.Value) ebiten.Key {
	for _, property := range [...]string{"code", "key"} {
		var key ebiten.Key
		name := strings.TrimPrefix(event.Get(property).String(), "Key")
		if err := key.UnmarshalText([]byte(name)); err == nil {
			return key
		}
	}
	return gui.NoKey
}

// isText tells what a key types from the name of one that types nothing, such as "Tab".
func isText(meaning string) bool {
	return len(meaning) == 1 || len(meaning) != utf8.RuneCountInString(meaning)
}

// read adds a frame's strokes to the input.
func (k *keyboard) read(in *gui.Input) {
	in.PressAfter = len(in.Strokes) + k.pressAfter
	in.Strokes = append(in.Strokes, k.strokes...)
	in.Composition = k.composition
	in.Shift = k.shiftClicked
	k.strokes = k.strokes[:0]
	k.pressAfter = 0
}

// follow gives the focus to the field while there is a caret, and otherwise to the game.
func (k *keyboard) follow(caret image.Rectangle, ok bool) {
	focused := document.Get("activeElement").Equal(k.field)
	if !ok {
		if focused {
			canvas().Call("focus")
		}
		return
	}
	if caret != k.caret {
		k.caret = caret
		k.field.Get("style").Set("cssText", fieldStyle(caret))
	}
	// The engine lets go of every button when its canvas loses the focus, which would end a drag.
	if !focused && !ebiten.IsMouseButtonPressed(ebiten.MouseButtonLeft) {
		k.field.Set("value", "")
		k.field.Call("focus", map[string]any{"preventScroll": true})
	}
}

// fieldStyle puts the field at the caret, where the input method then lists its candidates.
func fieldStyle(caret image.Rectangle) string {
	scale := ebiten.Monitor().DeviceScaleFactor()
	left := float64(caret.Min.X) / scale
	top := float64(caret.Min.Y) / scale
	height := float64(caret.Dy()) / scale
	return fmt.Sprintf("left: %.0fpx; top: %.0fpx; height: %.0fpx", left, top, height)
}
