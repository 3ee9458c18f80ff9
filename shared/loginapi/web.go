//go:build !js

package loginapi

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"sync"
	"time"

	"ridgeline/internal/plain"
)

// web follows no redirect, which could take a password somewhere that the player was not warned
// of. It keeps enough connections for a game server's rush of joins.
var web = sync.OnceValue(func() *http.Client {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.MaxIdleConnsPerHost = 64
	transport.IdleConnTimeout = 20 * time.Second
	return &http.Client{Transport: transport, CheckRedirect: refuseRedirect}
})

func refuseRedirect(r *http.Request, _ []*http.Request) error {
	address := r.URL.Scheme + "://" + r.URL.Host
	moved := fmt.Errorf("it has moved to %s; use that address", address)
	return plain.Wrap(moved, fmt.Sprintf("The login server has moved to %.100s. Use that address.", address))
}

// exchange sends a request and waits for the whole answer.
func exchange(ctx context.Context, q question) (answer, error) {
	request, err := http.NewRequestWithContext(ctx, q.method, q.url, bytes.NewReader(q.body))
	if err != nil {
		return answer{}, err
	}
	for name, value := range q.headers {
		request.Header.Set(name, value)
	}

	response, err := web().Do(request)
	if failed, ok := errors.AsType[*url.Error](err); ok {
		return answer{}, failed.Err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, int64(q.maxReply)))
	return answer{
		status:     response.StatusCode,
		statusLine: response.Status,
		retryAfter: response.Header.Get("Retry-After"),
		body:       body,
	}, err
}

// parseDate reads the date in a header.
func parseDate(value string) (time.Time, error) { return http.ParseTime(value) }
