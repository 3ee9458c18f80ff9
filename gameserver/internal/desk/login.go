package desk

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"ridgeline/internal/social"
	"ridgeline/shared/loginapi"
)

const (
	callTimeout = 5 * time.Second
	// maxReplyBytes holds a batch of the largest circles.
	maxReplyBytes = 64 << 20
	// After a failure an errand is tried again in retryPause, or in oldPause if the login server has to be upgraded first.
	retryPause = time.Second
	oldPause   = 15 * time.Second
)

var errOldLogin = errors.New("the login server is of an older release")

// login calls the routes that loginapi keeps out of its promises.
type login struct {
	url, key string
	web      *http.Client
}

func newLogin(c loginapi.GameClient) login {
	url := strings.TrimRight(c.URL, "/")
	if !strings.Contains(url, "://") {
		url = "http://" + url
	}
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.MaxIdleConnsPerHost = relays + 2 // and one each for circles and chat
	transport.IdleConnTimeout = 20 * time.Second
	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return login{url: url, key: c.Key, web: &http.Client{Transport: transport, Timeout: callTimeout, CheckRedirect: stay}}
}

type body interface{ social.Body | loginapi.Empty }

func post[Out, In body](ctx context.Context, l login, path string, in In) (out Out, err error) {
	text, err := json.Marshal(in)
	if err != nil {
		return out, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, l.url+path, bytes.NewReader(text))
	if err != nil {
		return out, err
	}
	request.Header.Set("Authorization", "Bearer "+l.key)
	request.Header.Set("Content-Type", "application/json")
	response, err := l.web.Do(request)
	if err != nil {
		return out, err
	}
	defer response.Body.Close()

	reply := json.NewDecoder(io.LimitReader(response.Body, maxReplyBytes))
	switch response.StatusCode {
	case http.StatusOK:
		err = reply.Decode(&out)
		return out, err
	case http.StatusNoContent:
		return out, nil
	case http.StatusNotFound, http.StatusMethodNotAllowed:
		return out, errOldLogin
	}
	var refusal loginapi.ErrorReply
	if reply.Decode(&refusal) == nil && refusal.Error != nil {
		return out, refusal.Error
	}
	return out, fmt.Errorf("%s answered %s", l.url, response.Status)
}

func pauseAfter(err error) time.Duration {
	if errors.Is(err, errOldLogin) {
		return oldPause
	}
	return retryPause
}
