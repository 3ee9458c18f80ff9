// Command probe lets a test's script make the game's own network calls in a browser.
package main

import (
	"context"
	"errors"
	"fmt"
	"syscall/js"
	"time"

	"ridgeline/client/session"
	"ridgeline/internal/plain"
	"ridgeline/shared/loginapi"
	"ridgeline/shared/protocol"
)

var calls = map[string]func(ctx context.Context, url string) error{
	"register": func(ctx context.Context, url string) error {
		return loginapi.Client{URL: url, Token: "token"}.Register(ctx, "Zoë", "password")
	},
	"ping": func(ctx context.Context, url string) error {
		_, err := session.Ping(ctx, url)
		return err
	},
}

// main offers probe(call, url, milliseconds, done). Done is given the outcome as text.
func main() {
	js.Global().Set("probe", js.FuncOf(func(_ js.Value, args []js.Value) any {
		call := calls[args[0].String()]
		url := args[1].String()
		patience := time.Duration(args[2].Int()) * time.Millisecond
		done := args[3]
		go func() {
			ctx, cancel := context.WithTimeout(context.Background(), patience)
			defer cancel()
			done.Invoke(describe(call(ctx, url)))
		}()
		return nil
	}))
	select {}
}

func describe(err error) string {
	if err == nil {
		return "success"
	}
	if refusal, ok := errors.AsType[*loginapi.Error](err); ok {
		return fmt.Sprintf("refused: %s, wait %v", refusal.Code, refusal.RetryAfter.Round(time.Hour))
	}
	if goodbye, ok := errors.AsType[protocol.Goodbye](err); ok {
		return "goodbye: " + goodbye.Code
	}
	return fmt.Sprintf("%s (%v)", plain.Of(err), err)
}
