package released

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"ridgeline/internal/testenv"
	"ridgeline/shared/loginapi"
)

// caller sends recorded calls to today's login server. They go byte for byte, except that
// recorded tokens and tickets are swapped for those that this server has given out.
type caller struct {
	t       *testing.T
	url     string
	secrets map[string]string // today's, by the recorded ones
}

func newCaller(t *testing.T, url string) *caller {
	return &caller{t: t, url: url, secrets: map[string]string{}}
}

func (c *caller) swap(text string) string {
	for recorded, today := range c.secrets {
		text = strings.ReplaceAll(text, recorded, today)
	}
	return text
}

// reply is the fields of a reply that later steps depend on.
type reply struct {
	Token, Ticket, URL string
	Error              struct{ Code string }
}

func parseReply(t *testing.T, body []byte) (r reply) {
	t.Helper()
	if len(body) > 0 {
		testenv.Must(t, json.Unmarshal(body, &r))
	}
	return r
}

// send fails the test unless the status and any refusal's code are as recorded.
func (c *caller) send(call *Call) json.RawMessage {
	c.t.Helper()
	request, err := http.NewRequestWithContext(c.t.Context(), call.Method, c.url+call.Path, strings.NewReader(c.swap(call.Body)))
	testenv.Must(c.t, err)
	for name, value := range call.Headers {
		request.Header.Set(name, c.swap(value))
	}
	response, err := http.DefaultTransport.RoundTrip(request) // a released client follows no redirect
	testenv.Must(c.t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	testenv.Must(c.t, err)

	then := parseReply(c.t, call.Reply)
	now := parseReply(c.t, body)
	if response.StatusCode != call.Status || now.Error != then.Error {
		c.t.Fatalf("%s %s %s got %d %s, and once got %d %s",
			call.Method, call.Path, call.Body, response.StatusCode, body, call.Status, call.Reply)
	}
	if then.Token != "" {
		c.secrets[then.Token] = now.Token
	}
	if then.Ticket != "" {
		c.secrets[then.Ticket] = now.Ticket
	}
	return body
}

func isGameServers(call *Call) bool { return strings.HasPrefix(call.Path, "/v1/game/") }

func TestTheLoginServerAnswersReleasedClientsAndGameServersAsItDid(t *testing.T) {
	forEachRelease(t, func(t *testing.T, r release) {
		url := testenv.DatabaseURL(t)
		c := newCaller(t, r.up(t, url, 0))
		db := testenv.Connect(t, url)
		for _, step := range r.conversation(t) {
			if step.SQL != "" {
				testenv.Exec(t, db, step.SQL)
			}
			if step.Call == nil {
				continue
			}
			var losses []string
			isSame := func() bool {
				// However slow this machine is, the recorded server is not late with a heartbeat.
				testenv.Exec(t, db, "UPDATE servers SET heartbeat_at = now() WHERE isfinite(heartbeat_at)")
				losses = lost(step.Call.Reply, c.send(step.Call), "token", "ticket", "message")
				return len(losses) == 0
			}
			what := fmt.Sprint(step.Call.Method, " ", step.Call.Path, " ", step.Call.Body)
			switch {
			case isSame():
			case step.Call.Method == http.MethodGet: // a list may be cached for a moment
				t.Logf("%s: at first %q", what, losses)
				testenv.Eventually(t, what+" gets the recorded reply", isSame)
			default:
				t.Errorf("%s: %q", what, losses)
			}
		}
	})
}

// reread decodes a reply as today's clients do, and encodes it again.
func reread[T loginapi.Body](recorded json.RawMessage) (json.RawMessage, error) {
	var value T
	err := json.Unmarshal(recorded, &value)
	return encode(value, err)
}

func TestTodaysClientsReadAllOfAReleasedLoginServersReplies(t *testing.T) {
	readers := map[string]func(json.RawMessage) (json.RawMessage, error){
		"POST /v1/accounts":       reread[loginapi.Account],
		"POST /v1/sessions":       reread[loginapi.Session],
		"POST /v1/password":       reread[loginapi.Session],
		"POST /v1/characters":     reread[loginapi.Character],
		"GET /v1/characters":      reread[loginapi.CharacterList],
		"GET /v1/leaderboard":     reread[loginapi.Leaderboard],
		"GET /v1/servers":         reread[loginapi.ServerList],
		"POST /v1/tickets":        reread[loginapi.Ticket],
		"POST /v1/game/register":  reread[loginapi.Run],
		"POST /v1/game/heartbeat": reread[loginapi.Orders],
		"POST /v1/game/redeem":    reread[loginapi.Grant],
		"POST /v1/game/saves":     reread[loginapi.SaveResult],
	}
	forEachRelease(t, func(t *testing.T, r release) {
		for _, step := range r.conversation(t) {
			if step.Call == nil || step.Call.Status == http.StatusNoContent {
				continue
			}
			route := step.Call.Method + " " + step.Call.Path
			read := readers[route]
			if step.Call.Status >= http.StatusBadRequest {
				read = reread[loginapi.ErrorReply]
			}
			if read == nil {
				t.Fatalf("this test lacks a reader for %s", route)
			}
			now, err := read(step.Call.Reply)
			testenv.Must(t, err)
			expectKept(t, route, step.Call.Reply, now)
		}
	})
}
