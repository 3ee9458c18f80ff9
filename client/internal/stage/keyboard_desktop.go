//go:build !js

package stage

import (
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"ridgeline/client/internal/gui"
	"ridgeline/client/internal/platform"
)

const (
	repeatDelay    = 400 * time.Millisecond
	repeatInterval = 35 * time.Millisecond
	// pasteTime is how long typing waits for a program that is slow to hand over the clipboard.
	pasteTime = time.Second
)

// keyboard reads a window's keys and text. The engine reports them separately, and does
// not say in which order they came.
type keyboard struct {
	inputMethod
	clipboard platform.Clipboard

	justPressed []ebiten.Key
	lastKey     ebiten.Key
	repeatAt    time.Time

	waiting  []gui.Stroke // behind a paste
	guessed  bool         // whether the order of the waiting strokes is a guess
	pasteDue time.Time
}

func newKeyboard(clipboard platform.Clipboard) *keyboard {
	return &keyboard{clipboard: clipboard}
}

// read adds a frame's strokes to the input.
func (k *keyboard) read(in *gui.Input) {
	in.PressAfter = len(in.Strokes)
	in.Shift = ebiten.IsKeyPressed(ebiten.KeyShift)
	wasComposing := k.composition != ""
	text := k.typed(in.Press)
	in.Composition = k.composition

	presses := k.presses(in.Now)
	if platform.OnMac() && (wasComposing || k.composition != "") {
		presses = nil // elsewhere the engine leaves out the keys that the input method took
	}
	strokes, guessed := inOrder(text, presses)
	k.waiting = append(k.waiting, strokes...)
	if !wasComposing { // a composition ends before the key or the click that ends it
		k.guessed = k.guessed || guessed || (in.Press && text != "")
	}
	k.release(in)
	if wasComposing {
		in.PressAfter = len(in.Strokes)
	}
}

// release passes strokes on. Those after a paste wait for its text, or they could move
// the focus from under it.
func (k *keyboard) release(in *gui.Input) {
	select {
	case text := <-k.clipboard.Pasted:
		in.Strokes = append(in.Strokes, gui.Stroke{Key: gui.NoKey, Text: text})
		k.pasteDue = time.Time{}
	default:
	}
	in.Guessed = k.guessed
	for len(k.waiting) > 0 && in.Now.After(k.pasteDue) {
		stroke := k.waiting[0]
		k.waiting = k.waiting[1:]
		in.Strokes = append(in.Strokes, stroke)
		pastes := (stroke.Command && stroke.Key == ebiten.KeyV) || (stroke.Shift && stroke.Key == ebiten.KeyInsert)
		if pastes {
			k.clipboard.Paste()
			k.pasteDue = in.Now.Add(pasteTime)
		}
	}
	k.guessed = k.guessed && len(k.waiting) > 0
}

// presses returns the keys that went down in this frame, or repeat in it.
func (k *keyboard) presses(now time.Time) (presses []press) {
	down := modifiers{
		shift:   ebiten.IsKeyPressed(ebiten.KeyShift),
		control: ebiten.IsKeyPressed(ebiten.KeyControl),
		alt:     ebiten.IsKeyPressed(ebiten.KeyAlt),
		meta:    ebiten.IsKeyPressed(ebiten.KeyMeta),
	}
	k.justPressed = inpututil.AppendJustPressedKeys(k.justPressed[:0])
	for _, key := range k.justPressed {
		k.lastKey = key
		k.repeatAt = now.Add(repeatDelay)
		p := press{Stroke: down.stroke(key), printed: ebiten.KeyName(key), held: !inpututil.IsKeyJustReleased(key)}
		if p.Command {
			p.Key = shortcutKey(key, p.printed)
		}
		presses = append(presses, p)
	}
	if slices.Contains(repeating, k.lastKey) && now.After(k.repeatAt) && ebiten.IsKeyPressed(k.lastKey) {
		presses = append(presses, press{Stroke: down.stroke(k.lastKey), held: true})
		k.repeatAt = now.Add(repeatInterval)
	}
	return presses
}
