package loginapi

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"syscall/js"
	"time"

	"ridgeline/internal/plain"
)

// exchange sends a request and waits for the whole answer. It calls the browser's fetch
// directly, since net/http brings its own TLS, which would add a fifth to the browser client.
func exchange(ctx context.Context, q question) (answer, error) {
	controller := js.Global().Get("AbortController").New()
	stop := context.AfterFunc(ctx, func() { controller.Call("abort") })
	defer stop()

	response, err := await(ctx, js.Global().Call("fetch", q.url, fetchOptions(q, controller.Get("signal"))))
	if err != nil {
		return answer{}, err
	}
	if response.Get("type").String() == "opaqueredirect" { // a page is not told where to
		return answer{}, plain.Wrap(errors.New("it has moved"), "The login server has moved. Reload the page.")
	}
	buffer, err := await(ctx, response.Call("arrayBuffer"))
	if err != nil {
		return answer{}, err
	}

	array := js.Global().Get("Uint8Array").New(buffer)
	a := answer{
		status: response.Get("status").Int(),
		body:   make([]byte, min(array.Length(), q.maxReply)),
	}
	js.CopyBytesToGo(a.body, array)
	a.statusLine = strings.TrimSpace(fmt.Sprint(a.status, " ", response.Get("statusText").String()))
	if wait := response.Get("headers").Call("get", "Retry-After"); !wait.IsNull() {
		a.retryAfter = wait.String()
	}
	return a, nil
}

func fetchOptions(q question, signal js.Value) map[string]any {
	headers := map[string]any{}
	for name, value := range q.headers {
		headers[name] = value
	}
	options := map[string]any{
		"method":   q.method,
		"headers":  headers,
		"signal":   signal,
		"redirect": "manual", // following one could take a password somewhere that the player was not warned of
	}
	if q.body != nil {
		options["body"] = string(q.body)
	}
	return options
}

// await waits for a promise, which must be one that is rejected when ctx ends.
func await(ctx context.Context, promise js.Value) (js.Value, error) {
	settled := make(chan js.Value, 1)
	listener := js.FuncOf(func(_ js.Value, args []js.Value) any {
		settled <- args[0].Index(0)
		return nil
	})
	defer listener.Release()
	js.Global().Get("Promise").Call("allSettled", []any{promise}).Call("then", listener)

	outcome := <-settled
	switch {
	case outcome.Get("status").String() == "fulfilled":
		return outcome.Get("value"), nil
	case ctx.Err() != nil:
		return js.Value{}, context.Cause(ctx)
	default:
		return js.Value{}, js.Error{Value: outcome.Get("reason")}
	}
}

// parseDate reads the date in a header, in the one form that HTTP still lets a server write.
func parseDate(value string) (time.Time, error) { return time.Parse(time.RFC1123, value) }
