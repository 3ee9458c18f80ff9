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
	"strings"
	"time"
)

const (
	callTimeout   = 15 * time.Second
	maxReplyBytes = 8 << 20
)

// endpoint is a login server and the secret to show it.
type endpoint struct{ url, bearer string }

func call[Reply, Request Body](ctx context.Context, to endpoint, method, path string, request Request) (reply Reply, err error) {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	var body []byte
	if method == http.MethodPost {
		if body, err = json.Marshal(request); err != nil {
			return reply, err
		}
	}
	base := strings.TrimRight(to.url, "/")
	if !strings.Contains(base, "://") {
		base = "http://" + base
	}
	r, err := http.NewRequestWithContext(ctx, method, base+path, bytes.NewReader(body))
	if err != nil {
		return reply, fmt.Errorf("%q is not a login server's URL, such as http://127.0.0.1:7770: %w", to.url, err)
	}
	r.Header.Set("Content-Type", "application/json")
	if to.bearer != "" {
		r.Header.Set("Authorization", "Bearer "+to.bearer)
	}
	response, err := http.DefaultClient.Do(r)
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
		refusal.Error.Status = response.StatusCode
		return reply, refusal.Error
	}
	if response.StatusCode != http.StatusNoContent {
		if err := decoder.Decode(&reply); err != nil {
			return reply, fmt.Errorf("%s did not answer as a Ridgeline login server does: %w", base, err)
		}
	}
	return reply, nil
}
