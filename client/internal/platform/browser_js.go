package platform

import (
	"errors"
	"io/fs"
	"strings"
	"syscall/js"
)

// InBrowser reports whether the game is a page, which has nothing to quit to.
const InBrowser = true

// WheelNotch is what the engine reports for one notch of the wheel.
const WheelNotch = 100

// page is what the page's own script offers: see host/internal/webclient.
func page() js.Value { return js.Global().Get("ridgeline") }

// OnMac reports whether shortcuts use the Command key.
func OnMac() bool {
	return strings.HasPrefix(js.Global().Get("navigator").Get("platform").String(), "Mac")
}

func listen(event string, handle func(js.Value)) {
	listener := js.FuncOf(func(_ js.Value, args []js.Value) any {
		handle(args[0])
		return nil
	})
	js.Global().Get("document").Call("addEventListener", event, listener)
}

// OnHide has a function told when the tab is hidden or shown. No frames run meanwhile.
func OnHide(tell func(hidden bool)) {
	listen("visibilitychange", func(js.Value) { tell(js.Global().Get("document").Get("hidden").Bool()) })
}

// NewClipboard returns the browser's clipboard.
func NewClipboard() Clipboard {
	c := Clipboard{Pasted: make(chan string, 1)}
	listen("paste", func(event js.Value) {
		text := event.Get("clipboardData").Call("getData", "text/plain").String()
		c.deliver(text)
	})
	return c
}

// Copy puts text on the clipboard.
func (Clipboard) Copy(text string) { page().Call("copy", text) }

// Paste does nothing here: the browser sees the keys, and sends the text unasked.
func (Clipboard) Paste() {}

// Path returns how the user's file of that name is known.
func Path(name string) string { return "ridgeline/" + name }

// Read returns one of the user's files. The error for a missing one is fs.ErrNotExist.
func Read(name string) ([]byte, error) {
	if text := page().Call("read", Path(name)); !text.IsNull() {
		return []byte(text.String()), nil
	}
	return nil, fs.ErrNotExist
}

// Write replaces one of the user's files.
func Write(name string, content []byte) error {
	if !page().Call("write", Path(name), string(content)).Bool() {
		return errors.New("the browser does not let this page store anything")
	}
	return nil
}
