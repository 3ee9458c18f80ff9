package app

import (
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"ridgeline/client/internal/stage"
)

// pointer keeps the mouse captured while the player is playing.
type pointer struct {
	wanted, focused, captured bool // in the last frame
}

// update reports whether the player has taken the mouse back or turned to another
// window. In a browser, Escape does that without the game seeing the key.
func (p *pointer) update(wanted bool, controls *stage.Controls) (escaped bool) {
	focused := ebiten.IsFocused()
	switch {
	case wanted && p.wanted:
		turnedAway := p.focused && !focused
		takenBack := p.captured && !stage.Captured()
		escaped = turnedAway || takenBack
		if !stage.Captured() && inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft) {
			controls.Capture()
		}
	case wanted:
		controls.Capture()
	case p.wanted:
		ebiten.SetCursorMode(ebiten.CursorModeVisible)
	}
	*p = pointer{wanted: wanted, focused: focused, captured: stage.Captured()}
	return escaped
}
