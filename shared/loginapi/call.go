package loginapi

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"sync"
	"time"
)

const (
	callTimeout   = 15 * time.Second
	maxReplyBytes = 2 << 20
)

// endpoint is a login server and the secret to show it.
type endpoint struct{ url, bearer string }

func (e endpoint) base() string {
	if !strings.Contains(e.url, "://") {
		return "http://" + strings.TrimRight(e.url, "/")
	}
	return strings.TrimRight(e.url, "/")
}

// web follows no redirect, which could take a password somewhere that the player was not warned
// of. It keeps enough connections for a game server's rush of joins.
var web = sync.OnceValue(func() *http.Client {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.MaxIdleConnsPerHost, transport.IdleConnTimeout = 64, 20*time.Second
	return &http.Client{Transport: transport, CheckRedirect: func(r *http.Request, _ []*http.Request) error {
		return fmt.Errorf("it has moved to %s://%s; use that address", r.URL.Scheme, r.URL.Host)
	}}
})

func call[Reply, Request Body](ctx context.Context, to endpoint, method, path string, request Request) (reply Reply, err error) {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	var body []byte
	if method == http.MethodPost {
		if body, err = json.Marshal(request); err != nil {
			return reply, err
		}
	}
	base := to.base()
	r, err := http.NewRequestWithContext(ctx, method, base+path, bytes.NewReader(body))
	if err != nil {
		return reply, fmt.Errorf("%q is not a login server's URL, such as http://127.0.0.1:7770: %w", to.url, err)
	}
	r.Header.Set("Content-Type", "application/json")
	if to.bearer != "" {
		r.Header.Set("Authorization", "Bearer "+to.bearer)
	}
	response, err := web().Do(r)
	if failed, ok := errors.AsType[*url.Error](err); ok {
		return reply, fmt.Errorf("cannot reach the login server at %s: %w", base, failed.Err)
	}
	defer response.Body.Close()

	decoder := json.NewDecoder(io.LimitReader(response.Body, maxReplyBytes))
	if response.StatusCode >= http.StatusBadRequest {
		var refusal ErrorReply
		if decoder.Decode(&refusal) != nil || refusal.Error == nil {
			return reply, fmt.Errorf("%s answered %s; is it a Ridgeline login server?", base, response.Status)
		}
		seconds, _ := strconv.Atoi(response.Header.Get("Retry-After"))
		refusal.Error.Status, refusal.Error.RetryAfter = response.StatusCode, time.Duration(seconds)*time.Second
		return reply, refusal.Error
	}
	if response.StatusCode != http.StatusNoContent {
		if err := decoder.Decode(&reply); err != nil {
			return reply, fmt.Errorf("%s did not answer as a Ridgeline login server does: %w", base, err)
		}
	}
	return reply, nil
}
