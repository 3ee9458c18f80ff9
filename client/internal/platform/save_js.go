package platform

import (
	"syscall/js"
	"time"
)

// Save has the browser download a file, and says where it is.
func Save(name string, content []byte) (where string, err error) {
	bytes := js.Global().Get("Uint8Array").New(len(content))
	js.CopyBytesToJS(bytes, content)
	urls := js.Global().Get("URL")
	url := urls.Call("createObjectURL", js.Global().Get("Blob").New([]any{bytes}, map[string]any{"type": "application/octet-stream"}))
	link := js.Global().Get("document").Call("createElement", "a")
	link.Set("href", url)
	link.Set("download", name)
	link.Call("click")
	time.AfterFunc(time.Minute, func() { urls.Call("revokeObjectURL", url) }) // the browser has read it by then
	return name + ", among your browser's downloads", nil
}
