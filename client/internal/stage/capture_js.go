package stage

import (
	"syscall/js"

	"github.com/hajimehoshi/ebiten/v2"
)

// Captured reports whether the game has the mouse. The engine knows only that it has asked.
func Captured() bool {
	return ebiten.CursorMode() == ebiten.CursorModeCaptured && document.Get("pointerLockElement").Truthy()
}

// retryCaptureOnClicks repeats a request that was refused, from within the handler of the
// next click. Safari grants the mouse only there, and the engine asks from a frame.
func retryCaptureOnClicks() {
	// An engine that heard of the refusal would withdraw its request for 1.5 s.
	listen("pointerlockerror", goingDown, func(event js.Value) { event.Call("stopImmediatePropagation") })
	listen("mousedown", goingDown, func(js.Value) {
		if ebiten.CursorMode() == ebiten.CursorModeCaptured && !Captured() {
			canvas().Call("requestPointerLock")
		}
	})
}
