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
	here := js.Global().Get("URL").New(".", js.Global().Get("location").Get("href")).Get("href").String()
	if err := app.Run(context.Background(), app.Config{LoginURL: strings.TrimSuffix(here, "/")}); err != nil {
		js.Global().Get("ridgeline").Call("fail", err.Error())
	}
}
