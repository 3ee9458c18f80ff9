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
	Clicks  int     // in quick succession, up to the last Press
	Wheel   float32 // notches, upwards

	Text string       // typed or pasted
	Keys []ebiten.Key // that went down or repeated; with Command, letters are as the layout has them
	// Command is the shortcut key, and Word the one that makes the caret jump.
	Shift, Command, Word bool

	// Copied is set by the UI to what should go on the clipboard.
	Copied string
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
