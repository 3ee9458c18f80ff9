package platform

import "syscall/js"

// ReadTab returns what WriteTab stored, or nil.
func ReadTab(name string) (content []byte) {
	withTabStorage(func(storage js.Value) {
		if text := storage.Call("getItem", Path(name)); !text.IsNull() {
			content = []byte(text.String())
		}
	})
	return content
}

// WriteTab stores something for this tab alone, which outlasts a reload.
func WriteTab(name string, content []byte) {
	withTabStorage(func(storage js.Value) { storage.Call("setItem", Path(name), string(content)) })
}

// withTabStorage does nothing if the browser forbids storage, which Write reports.
func withTabStorage(use func(storage js.Value)) {
	defer func() { _ = recover() }()
	// Merely reading the property can throw, and only a call turns that into a panic.
	use(js.Global().Get("Reflect").Call("get", js.Global(), "sessionStorage"))
}
