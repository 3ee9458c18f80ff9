package check

import (
	"encoding/json"
	"net"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"ridgeline/client/session"
	"ridgeline/internal/testenv"
	"ridgeline/shared/loginapi"
	"ridgeline/shared/movement"
)

func TestMain(m *testing.M) { testenv.Main(m) }

func readFile(t *testing.T, path ...string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(testenv.Root(), filepath.Join(path...)))
	testenv.Must(t, err)
	return string(content)
}

// freeAddress returns one on loopback, to stand for a container's.
func freeAddress(t *testing.T) string {
	t.Helper()
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	testenv.Must(t, err)
	defer listener.Close()
	return listener.Addr().String()
}

func replaced(with *strings.Replacer, texts []string) (out []string) {
	for _, text := range texts {
		out = append(out, with.Replace(text))
	}
	return out
}

func succeed(t *testing.T, p *testenv.Process) {
	t.Helper()
	if status := p.Status(t); status != 0 {
		t.Fatalf("%s exited with %d", p.Args, status)
	}
}

// ownedDatabase makes a database whose owner is no superuser, as at a hosting service.
func ownedDatabase(t *testing.T, name, user, password string) (host string) {
	t.Helper()
	server := testenv.DatabaseURL(t)
	admin := testenv.Connect(t, server)
	testenv.Exec(t, admin, "CREATE ROLE "+user+" LOGIN PASSWORD '"+password+"'")
	testenv.Exec(t, admin, "CREATE DATABASE "+name+" OWNER "+user)
	u, err := url.Parse(server)
	testenv.Must(t, err)
	return u.Host
}

// player registers, and returns the game servers that it is offered.
func player(t *testing.T, loginURL string, servers int) (session.Config, []loginapi.Server) {
	t.Helper()
	login := loginapi.Client{URL: loginURL}
	testenv.Must(t, login.Register(t.Context(), "Alice", "secret123"))
	login, err := login.LogIn(t.Context(), "Alice", "secret123")
	testenv.Must(t, err)
	character, err := login.CreateCharacter(t.Context(), "Alice")
	testenv.Must(t, err)
	list, err := login.Servers(t.Context())
	if err != nil || len(list) != servers {
		t.Fatalf("the servers are %v, %v", list, err)
	}
	return session.Config{Login: login, CharacterID: character.ID, Worlds: &session.WorldCache{}}, list
}

func walk(t *testing.T, c session.Config, server loginapi.Server) {
	t.Helper()
	var from, now *session.Report
	c.ServerID = server.ID
	c.OnSnapshot = func(r *session.Report) {
		now = new(*r)
		if from == nil {
			from = now
		}
	}
	s, err := session.Join(t.Context(), c)
	testenv.Must(t, err)
	defer s.Close()
	testenv.Eventually(t, "the character walks on "+server.Name, func() bool {
		testenv.Must(t, s.Update(time.Now(), movement.Input{Buttons: movement.Forward, Yaw: movement.Angle(now.Tick * 300)}))
		return now.Feet.Sub(from.Feet).Len() > 2
	})
}

// expectOnBus asks NATS how many game servers have got in, at the address of its health checks. Each connects for chat, and
// those of a realm connect for that too.
func expectOnBus(t *testing.T, address string, inRealm, alone int) {
	t.Helper()
	testenv.Eventually(t, "the realm's servers are on the bus", func() bool {
		reply, err := http.Get("http://" + address + "/varz")
		testenv.Must(t, err)
		defer reply.Body.Close()
		var state struct {
			Connections  int  `json:"connections"`
			Messages     int  `json:"in_msgs"`
			AuthRequired bool `json:"auth_required"`
		}
		testenv.Must(t, json.NewDecoder(reply.Body).Decode(&state))
		if !state.AuthRequired {
			t.Fatal("the bus takes connections without credentials")
		}
		return state.Connections == 2*inRealm+alone && state.Messages > 0
	})
}
