//go:build !js

package stage

import "github.com/hajimehoshi/ebiten/v2"

// Captured reports whether the game has the mouse.
func Captured() bool { return ebiten.CursorMode() == ebiten.CursorModeCaptured }

// retryCaptureOnClicks has nothing to do, since a desktop never refuses the mouse.
func retryCaptureOnClicks() {}
