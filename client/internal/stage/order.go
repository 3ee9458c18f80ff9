//go:build !js

package stage

import (
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"ridgeline/client/internal/gui"
)

// press is a key that went down during a frame.
type press struct {
	gui.Stroke
	printed string // on the key, if it types
	held    bool   // still, at the end of the frame
}

// finishing are the keys that leave an edit box, which is done after changing it.
var finishing = []ebiten.Key{ebiten.KeyTab, ebiten.KeyEnter, ebiten.KeyNumpadEnter, ebiten.KeyEscape}

func (p press) isShift() bool { return p.Key == ebiten.KeyShiftLeft || p.Key == ebiten.KeyShiftRight }

func (p press) isModifier() bool {
	return p.isShift() || slices.Contains([]ebiten.Key{
		ebiten.KeyShift,
		ebiten.KeyControl, ebiten.KeyControlLeft, ebiten.KeyControlRight,
		ebiten.KeyAlt, ebiten.KeyAltLeft, ebiten.KeyAltRight,
		ebiten.KeyMeta, ebiten.KeyMetaLeft, ebiten.KeyMetaRight,
	}, p.Key)
}

// A turn is how late in its frame a stroke is likely to have come. A key that is still
// held came after one that has been let go.
const (
	editingTurn = iota
	typingTurn
	finishingTurn
	heldTurns // is added to the others
)

type timedStroke struct {
	gui.Stroke
	turn int
}

// inOrder makes strokes of a frame's text and keys. It reports whether it had to guess
// which came first.
func inOrder(text string, presses []press) (strokes []gui.Stroke, guessed bool) {
	shiftCameLast := slices.ContainsFunc(presses, func(p press) bool { return p.isShift() && p.held })
	presses = slices.DeleteFunc(presses, press.isModifier)
	typed, presses := pairWithKeys(text, presses)
	timed := typed
	for _, p := range presses {
		// The engine has a modifier down for the whole of any frame that it touches.
		if text != "" || (shiftCameLast && !p.held) {
			p.Shift = false
		}
		turn := editingTurn
		if slices.Contains(finishing, p.Key) {
			turn = finishingTurn
		}
		if p.held {
			turn += heldTurns
		}
		timed = append(timed, timedStroke{p.Stroke, turn})
		unordered := func(t timedStroke) bool { return t.Key == gui.NoKey || (t.turn >= heldTurns) == p.held }
		guessed = guessed || slices.ContainsFunc(typed, unordered)
	}
	slices.SortStableFunc(timed, func(a, b timedStroke) int { return a.turn - b.turn })
	for _, t := range timed {
		strokes = append(strokes, t.Stroke)
	}
	return strokes, guessed
}

// pairWithKeys gives each character the key that typed it, where that can be told, and
// returns the keys that are left.
func pairWithKeys(text string, presses []press) (typed []timedStroke, unpaired []press) {
	turn := typingTurn
	for i, r := range text {
		stroke := gui.Stroke{Key: gui.NoKey, Text: string(r)}
		at := slices.IndexFunc(presses, func(p press) bool {
			return strings.EqualFold(p.printed, stroke.Text) || (r == ' ' && p.Key == ebiten.KeySpace)
		})
		if at >= 0 {
			stroke.Key = presses[at].Key
			typedAgain := strings.Count(strings.ToLower(text[i:]), strings.ToLower(stroke.Text)) > 1
			if presses[at].held && !typedAgain {
				turn = typingTurn + heldTurns
			}
			presses = slices.Delete(presses, at, at+1)
		}
		typed = append(typed, timedStroke{stroke, turn})
	}
	return typed, presses
}
