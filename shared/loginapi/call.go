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

	"ridgeline/internal/plain"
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
	transport.MaxIdleConnsPerHost = 64
	transport.IdleConnTimeout = 20 * time.Second
	return &http.Client{Transport: transport, CheckRedirect: refuseRedirect}
})

func refuseRedirect(r *http.Request, _ []*http.Request) error {
	address := r.URL.Scheme + "://" + r.URL.Host
	moved := fmt.Errorf("it has moved to %s; use that address", address)
	return plain.Wrap(moved, fmt.Sprintf("The login server has moved to %.100s. Use that address.", address))
}

func call[Reply, Request Body](ctx context.Context, to endpoint, method, path string, request Request) (reply Reply, err error) {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	var body []byte
	if method == http.MethodPost {
		body, err = json.Marshal(request)
		if err != nil {
			return reply, err
		}
	}

	base := to.base()
	r, err := http.NewRequestWithContext(ctx, method, base+path, bytes.NewReader(body))
	if err == nil && r.URL.Scheme != "http" && r.URL.Scheme != "https" {
		err = errors.New("it starts with neither http nor https")
	}
	if err != nil {
		err = fmt.Errorf("%q is not a login server's URL, such as http://127.0.0.1:7770: %w", to.url, err)
		return reply, plain.Wrap(err, "The login server's address is not valid. It should be like http://127.0.0.1:7770.")
	}
	r.Header.Set("Content-Type", "application/json")
	if to.bearer != "" {
		r.Header.Set("Authorization", "Bearer "+to.bearer)
	}

	response, err := web().Do(r)
	if failed, ok := errors.AsType[*url.Error](err); ok {
		return reply, unreachable(base, failed.Err)
	}
	defer response.Body.Close()
	content, err := io.ReadAll(io.LimitReader(response.Body, maxReplyBytes))
	if err != nil {
		return reply, unreachable(base, err)
	}

	if response.StatusCode >= http.StatusBadRequest {
		return reply, refusal(base, response, content)
	}
	if response.StatusCode == http.StatusNoContent {
		return reply, nil
	}
	if err := json.Unmarshal(content, &reply); err != nil {
		return reply, plain.Wrap(fmt.Errorf("%s did not answer as a Ridgeline login server does: %w", base, err), notALoginServer)
	}
	return reply, nil
}

const notALoginServer = "What answered is not a Ridgeline login server. Check the address, and whether this network wants you to sign in."

func unreachable(base string, cause error) error {
	return plain.Unreachable("the login server", fmt.Errorf("cannot reach the login server at %s: %w", base, cause))
}

// refusal reads an answer with a status of 400 or more, which may be a proxy's and not the login server's own.
func refusal(base string, response *http.Response, content []byte) error {
	status := response.StatusCode
	wait := retryAfter(response.Header)
	var reply ErrorReply
	if json.Unmarshal(content, &reply) == nil && reply.Error != nil {
		reply.Error.Status = status
		reply.Error.RetryAfter = wait
		return reply.Error
	}
	if status >= http.StatusInternalServerError || status == http.StatusTooManyRequests {
		busy := &Error{
			Status:     status,
			Code:       CodeUnavailable,
			Message:    fmt.Sprintf("%s answered %s; the login server is down or too busy", base, response.Status),
			RetryAfter: wait,
		}
		return plain.Wrap(busy, "The login server is down or too busy. Try again in a moment.")
	}
	return plain.Wrap(fmt.Errorf("%s answered %s; is it a Ridgeline login server?", base, response.Status), notALoginServer)
}

// retryAfter reads a header that is either seconds or a date.
func retryAfter(header http.Header) time.Duration {
	value := header.Get("Retry-After")
	if date, err := http.ParseTime(value); err == nil {
		return max(time.Until(date), 0)
	}
	seconds, _ := strconv.ParseUint(value, 10, 32) // 0 if there is none
	return time.Duration(seconds) * time.Second
}
