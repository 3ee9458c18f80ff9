package gui

import (
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"ridgeline/client/internal/gui/paint"
)

// wheelPoints is how far one notch of the wheel scrolls.
const wheelPoints = 68

// Input is what the player did in one frame.
type Input struct {
	Now     time.Time
	Pointer paint.Point
	Press   bool // the main button went down
	Held    bool
	Second  bool    // the other button went down
	Clicks  int     // in quick succession, up to the last Press
	Wheel   float32 // notches, upwards

	Shift bool // was held with the Press

	Strokes []Stroke // in the order in which they were made
	// PressAfter is how many of the Strokes came before the Press.
	PressAfter int
	// Guessed is set if the order of the text among the keys and the Press is not known.
	Guessed bool
	// Composition is what an input method is putting together, and has not yet typed.
	Composition string

	// Copied is set by the UI to what should go on the clipboard.
	Copied string
}

// NoKey is the key of text that was pasted, or came from an input method.
const NoKey ebiten.Key = -1

// Stroke is a key that went down or repeated, or some text, or a key with the text that it typed.
type Stroke struct {
	Key  ebiten.Key // with Command, letters are as the layout has them
	Text string
	// Command is the shortcut key, and Word the one that makes the caret jump.
	Shift, Command, Word bool
}

// sideways returns -1 for the left arrow, 1 for the right, and otherwise 0.
func sideways(key ebiten.Key) int {
	switch key {
	case ebiten.KeyLeft:
		return -1
	case ebiten.KeyRight:
		return 1
	default:
		return 0
	}
}
