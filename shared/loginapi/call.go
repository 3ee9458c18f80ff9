package loginapi

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"strconv"
	"strings"
	"time"

	"ridgeline/internal/plain"
)

const (
	callTimeout   = 15 * time.Second
	maxReplyBytes = 2 << 20
	// slowestBytesPerSecond is how slowly a large request may be sent and stored.
	slowestBytesPerSecond = 512 << 10
)

// HTTP's methods and statuses. Importing net/http for its own would put it in the browser client.
const (
	methodGet    = "GET"
	methodPost   = "POST"
	methodDelete = "DELETE"

	statusNoContent       = 204
	statusBadRequest      = 400
	statusTooManyRequests = 429
	statusServerError     = 500
)

// endpoint is a login server and the secret to show it.
type endpoint struct{ url, bearer string }

func (e endpoint) base() string {
	if !strings.Contains(e.url, "://") {
		return "http://" + strings.TrimRight(e.url, "/")
	}
	return strings.TrimRight(e.url, "/")
}

// question is an HTTP request, for the platform's exchange to send.
type question struct {
	method, url string
	headers     map[string]string
	body        []byte
	maxReply    int // bytes
}

// answer is an HTTP response.
type answer struct {
	status     int
	statusLine string // such as "502 Bad Gateway"
	retryAfter string // the header
	body       []byte // as much of it as the question allows
}

func call[Reply, Request Body](ctx context.Context, to endpoint, method, path string, request Request) (Reply, error) {
	return callFor[Reply](ctx, to, method, path, request, maxReplyBytes)
}

// callFor is call for a reply of up to so many bytes.
func callFor[Reply, Request Body](ctx context.Context, to endpoint, method, path string, request Request, size int) (Reply, error) {
	var reply Reply
	var err error
	base := to.base()
	q := question{method: method, url: base + path, headers: map[string]string{"Content-Type": "application/json"}, maxReply: size}
	if err := checkURL(q.url); err != nil {
		err = fmt.Errorf("%q is not a login server's URL, such as http://127.0.0.1:7770: %w", to.url, err)
		return reply, plain.Wrap(err, "The login server's address is not valid. It should be like http://127.0.0.1:7770.")
	}
	if to.bearer != "" {
		q.headers["Authorization"] = "Bearer " + to.bearer
	}
	if method == methodPost {
		q.body, err = json.Marshal(request)
		if err != nil {
			return reply, err
		}
	}

	ctx, cancel := context.WithTimeout(ctx, callTimeout+time.Duration(len(q.body)/slowestBytesPerSecond)*time.Second)
	defer cancel()
	a, err := exchange(ctx, q)
	switch {
	case err != nil:
		return reply, unreachable(base, err)
	case a.status >= statusBadRequest:
		return reply, refusal(base, a)
	case a.status == statusNoContent:
		return reply, nil
	}
	if err := json.Unmarshal(a.body, &reply); err != nil {
		return reply, plain.Wrap(fmt.Errorf("%s did not answer as a Ridgeline login server does: %w", base, err), notALoginServer)
	}
	return reply, nil
}

func checkURL(address string) error {
	parsed, err := url.Parse(address)
	if err != nil {
		return err
	}
	if parsed.Scheme != "http" && parsed.Scheme != "https" {
		return errors.New("it starts with neither http nor https")
	}
	return nil
}

const notALoginServer = "What answered is not a Ridgeline login server. Check the address, and whether this network wants you to sign in."

func unreachable(base string, cause error) error {
	return plain.Unreachable("the login server", fmt.Errorf("cannot reach the login server at %s: %w", base, cause))
}

// refusal reads an answer with a status of 400 or more, which may be a proxy's and not the login server's own.
func refusal(base string, a answer) error {
	status := a.status
	wait := retryAfter(a.retryAfter)
	var reply ErrorReply
	if json.Unmarshal(a.body, &reply) == nil && reply.Error != nil {
		reply.Error.Status = status
		reply.Error.RetryAfter = wait
		return reply.Error
	}
	if status >= statusServerError || status == statusTooManyRequests {
		busy := &Error{
			Status:     status,
			Code:       CodeUnavailable,
			Message:    fmt.Sprintf("%s answered %s; the login server is down or too busy", base, a.statusLine),
			RetryAfter: wait,
		}
		return plain.Wrap(busy, "The login server is down or too busy. Try again in a moment.")
	}
	return plain.Wrap(fmt.Errorf("%s answered %s; is it a Ridgeline login server?", base, a.statusLine), notALoginServer)
}

// retryAfter reads a header that is either seconds or a date.
func retryAfter(value string) time.Duration {
	if date, err := parseDate(value); err == nil {
		return max(time.Until(date), 0)
	}
	seconds, _ := strconv.ParseUint(value, 10, 32) // 0 if there is none
	return time.Duration(seconds) * time.Second
}
