package app

import (
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"ridgeline/client/internal/stage"
)

// refusalTime is how soon a capture must end to have been refused, as a browser
// does when no click led to it, rather than ended by the player.
const refusalTime = 600 * time.Millisecond

// pointer keeps the mouse captured while the player is playing.
type pointer struct {
	wanted, focused bool
	capturedAt      time.Time // zero while it is free
}

// update reports whether the player has taken the mouse back or turned to another
// window. In a browser, Escape does that without the game seeing the key.
func (p *pointer) update(wanted bool, controls *stage.Controls) (escaped bool) {
	now, focused := controls.Stage.Now, ebiten.IsFocused()
	if wanted && p.wanted {
		escaped = (p.focused && !focused) || (!stage.Captured() && !p.capturedAt.IsZero() && now.Sub(p.capturedAt) > refusalTime)
	}
	switch {
	case !wanted && p.wanted:
		ebiten.SetCursorMode(ebiten.CursorModeVisible)
	case wanted && (!p.wanted || (!stage.Captured() && inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft))):
		controls.Capture()
	}
	if p.wanted, p.focused = wanted, focused; !stage.Captured() {
		p.capturedAt = time.Time{}
	} else if p.capturedAt.IsZero() {
		p.capturedAt = now
	}
	return escaped
}
