package main

import (
	"bytes"
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"sync"

	"github.com/gorilla/websocket"

	"ridgeline/e2e/internal/released"
)

// tape is the steps of a conversation, in the order in which they took effect.
type tape struct {
	mu          sync.Mutex
	steps       []released.Step
	connections []*websocket.Conn // to clients
}

// record does a step while nothing else happens.
func (t *tape) record(do func() released.Step) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.steps = append(t.steps, do())
}

func (t *tape) lines() []byte {
	t.mu.Lock()
	defer t.mu.Unlock()
	var lines bytes.Buffer
	var interpreter released.Interpreter
	for _, step := range t.steps {
		if step.Message != nil {
			step.Message.Meaning = must(interpreter.Meaning(*step.Message))
		}
		check(json.NewEncoder(&lines).Encode(step))
	}
	return lines.Bytes()
}

// tapLogin passes calls on to a login server.
func (t *tape) tapLogin(url string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		t.record(func() released.Step {
			body := must(io.ReadAll(r.Body))
			call := &released.Call{Method: r.Method, Path: r.URL.RequestURI(), Headers: map[string]string{}, Body: string(body)}
			request := must(http.NewRequest(r.Method, url+call.Path, bytes.NewReader(body)))
			for _, name := range []string{"Authorization", "Content-Type", "User-Agent"} {
				if value := r.Header.Get(name); value != "" {
					call.Headers[name] = value
					request.Header.Set(name, value)
				}
			}
			response, err := http.DefaultClient.Do(request)
			check(err)
			defer response.Body.Close()
			call.Status = response.StatusCode
			call.Reply = must(io.ReadAll(response.Body))
			maps.Copy(w.Header(), response.Header)
			w.WriteHeader(call.Status)
			_, _ = w.Write(call.Reply) // a game server that is stopping may have hung up
			return released.Step{Call: call}
		})
	}
}

// tapGame passes connections on to a game server.
func (t *tape) tapGame(url string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		client := must(new(websocket.Upgrader).Upgrade(w, r, nil))
		server, response, err := websocket.DefaultDialer.Dial(url+r.URL.RequestURI(), nil)
		check(err)
		defer response.Body.Close()
		t.mu.Lock()
		number := len(t.connections)
		t.connections = append(t.connections, client)
		t.mu.Unlock()

		var relays sync.WaitGroup
		relays.Go(func() { t.relay(client, server, released.Message{Connection: number, FromClient: true}) })
		relays.Go(func() { t.relay(server, client, released.Message{Connection: number}) })
		relays.Wait()
		t.record(func() released.Step { return released.Step{Message: &released.Message{Connection: number}} })
	}
}

func (t *tape) relay(from, to *websocket.Conn, like released.Message) {
	defer to.Close()
	for {
		kind, content, err := from.ReadMessage()
		if err != nil {
			return
		}
		message := like
		message.Bytes = content
		t.record(func() released.Step { return released.Step{Message: &message} })
		if to.WriteMessage(kind, content) != nil {
			return
		}
	}
}

// cutNewest breaks the newest connection, as a bad link would.
func (t *tape) cutNewest() {
	t.mu.Lock()
	defer t.mu.Unlock()
	check(t.connections[len(t.connections)-1].Close())
}

func (t *tape) connectionCount() int {
	t.mu.Lock()
	defer t.mu.Unlock()
	return len(t.connections)
}
