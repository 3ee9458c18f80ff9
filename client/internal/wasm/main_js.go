// Command wasm is the game in a browser. Its login server is the one that served
// the page.
package main

import (
	"context"
	"strings"
	"syscall/js"

	"ridgeline/client/internal/app"
)

func main() {
	page := js.Global().Get("location").Get("href")
	folder := js.Global().Get("URL").New(".", page).Get("href").String()
	config := app.Config{LoginURL: strings.TrimSuffix(folder, "/")}
	if err := app.Run(context.Background(), config); err != nil {
		js.Global().Get("ridgeline").Call("fail", err.Error())
	}
}
