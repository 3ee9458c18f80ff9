package stage

import "syscall/js"

var document = js.Global().Get("document")

// canvas returns the engine's.
func canvas() js.Value { return document.Call("querySelector", "canvas") }

// phase is when a listener hears of an event: before the element that it is for, or after.
type phase bool

const (
	goingDown phase = true
	comingUp  phase = false
)

func listen(event string, when phase, handle func(event js.Value)) {
	listener := js.FuncOf(func(_ js.Value, args []js.Value) any {
		handle(args[0])
		return nil
	})
	document.Call("addEventListener", event, listener, bool(when))
}
