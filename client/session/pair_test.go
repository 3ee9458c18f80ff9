package session

import (
	"context"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"ridgeline/internal/socket"
	"ridgeline/internal/testenv"
	"ridgeline/shared/loginapi"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/shared/world"
	"ridgeline/terrain"
)

// lagTicks is how long each message takes, each way.
const lagTicks = 2

// fakeRealm is a login server and game servers that follow a script, over real sockets. The test advances the ticks.
type fakeRealm struct {
	*Session
	t      *testing.T
	land   *world.World
	files  map[protocol.Kind][]byte // the world and the catalogue, by the kind that asks for each
	login  *httptest.Server
	tick   uint32
	steer  movement.Input
	broken error // from the last Update

	body     movement.State
	ack      uint16
	outcomes []protocol.Outcome

	mu      sync.Mutex
	servers []*fakeServer
	listed  []loginapi.Server
}

// fakeServer holds one connection at a time.
type fakeServer struct {
	realm *fakeRealm
	url   string
	http  *httptest.Server
	ready chan *socket.Socket

	// These are guarded by the realm's mutex.
	hellos  []protocol.Hello
	fetches int
	refusal *protocol.Goodbye
	mute    bool // it never answers a Hello

	conn    *socket.Socket
	owner   bool
	encoder protocol.SnapshotEncoder
	news    protocol.News
	in, out []delayed
	inputs  []protocol.Input
	acted   []uint32
	said    []string
	left    bool
}

type delayed struct {
	due   uint32
	bytes []byte
}

func newFakeRealm(t *testing.T, polled bool) (r *fakeRealm, a, b *fakeServer) {
	t.Helper()
	t.Parallel()
	r = &fakeRealm{t: t, tick: 1000, steer: movement.Input{Buttons: movement.Forward, Yaw: east}}
	packedWorld, err := testenv.Load(t, world.Load, testenv.WorldFile(t, 129, testenv.Flat, "")).Pack()
	testenv.Must(t, err)
	r.land, err = world.Unpack(packedWorld)
	testenv.Must(t, err)
	catalogue, err := (&protocol.Catalogue{HasThings: true, BagSlots: 1, HotbarSlots: 1}).Pack()
	testenv.Must(t, err)
	r.files = map[protocol.Kind][]byte{protocol.KindFetchWorld: packedWorld, protocol.KindFetchAsset: catalogue}
	r.body = movement.Stand(terrain.Vec3{X: 5, Z: 60}, r.land)
	r.login = httptest.NewServer(http.HandlerFunc(r.serveLogin))
	t.Cleanup(r.login.Close)
	a = r.addServer("home")
	b = r.addServer("home")

	a.owner = true
	r.Session, err = Join(t.Context(), Config{
		Login:     loginapi.Client{URL: r.login.URL},
		ServerID:  1,
		Polled:    polled,
		OnOutcome: func(o protocol.Outcome) { r.outcomes = append(r.outcomes, o) },
	})
	testenv.Must(t, err)
	t.Cleanup(r.stop)
	r.run(6)
	return r, a, b
}

func (r *fakeRealm) stop() {
	for _, s := range r.servers {
		s.hangUp()
	}
	r.Close()
}

func (r *fakeRealm) addServer(realm string) *fakeServer {
	s := &fakeServer{realm: r, ready: make(chan *socket.Socket, 4)}
	s.http = httptest.NewServer(http.HandlerFunc(s.serve))
	r.t.Cleanup(s.http.Close)
	s.url = strings.Replace(s.http.URL, "http", "ws", 1)
	r.mu.Lock()
	defer r.mu.Unlock()
	r.servers = append(r.servers, s)
	r.listed = append(r.listed, loginapi.Server{ID: int64(len(r.servers)), URL: s.url, World: r.land.Name, Capacity: 9, Realm: realm})
	return s
}

func (r *fakeRealm) locked(do func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	do()
}

func (r *fakeRealm) serveLogin(w http.ResponseWriter, request *http.Request) {
	r.mu.Lock()
	defer r.mu.Unlock()
	w.Header().Set("Content-Type", "application/json")
	if request.URL.Path == "/v1/servers" {
		_ = json.NewEncoder(w).Encode(loginapi.ServerList{Servers: r.listed})
		return
	}
	var asked loginapi.TicketRequest
	_ = json.NewDecoder(request.Body).Decode(&asked)
	for _, s := range r.listed {
		if s.ID == asked.ServerID {
			_ = json.NewEncoder(w).Encode(loginapi.Ticket{Ticket: "fresh", URL: s.URL, Realm: s.Realm})
			return
		}
	}
	w.WriteHeader(http.StatusNotFound)
	_, _ = w.Write([]byte(`{"error": {"code": "server_offline", "message": "It is offline."}}`))
}

// serve runs the handshake. Only a crossing waits for the script before its first snapshot.
func (s *fakeServer) serve(w http.ResponseWriter, request *http.Request) {
	conn, err := socket.Accept(w, request, socket.Limits{MessageBytes: 1024, BytesPerSecond: 1 << 20, PingsPerSecond: 9})
	if err != nil {
		return
	}
	if !s.shakeHands(conn) {
		conn.Close(nil, func() {})
		return
	}
	conn.Start()
	s.ready <- conn
}

func (s *fakeServer) shakeHands(conn *socket.Socket) bool {
	ctx := context.Background()
	for {
		message, err := conn.Read(ctx)
		if err != nil {
			return false
		}
		var reply []byte
		s.realm.locked(func() { reply = s.answer(message) })
		ready := protocol.KindOf(message) == protocol.KindReady
		if reply != nil && conn.Write(ctx, reply) != nil {
			return false
		}
		if ready {
			return true
		}
	}
}

func (s *fakeServer) answer(message []byte) []byte {
	r := s.realm
	switch kind := protocol.KindOf(message); kind {
	case protocol.KindHello:
		hello, _ := protocol.DecodeHello(message)
		s.hellos = append(s.hellos, hello)
		if s.mute {
			return nil
		}
		if s.refusal != nil {
			return s.refusal.Append(nil)
		}
		packed := protocol.AssetOf(r.files[protocol.KindFetchWorld])
		return protocol.Welcome{
			CharacterID: selfID,
			WorldHash:   packed.Hash,
			WorldBytes:  packed.Bytes,
			ResumeToken: s.url,
			Features:    protocol.KnownFeatures(),
			Catalogue:   protocol.AssetOf(r.files[protocol.KindFetchAsset]),
		}.Append(nil)
	case protocol.KindFetchWorld:
		s.fetches++
		return append([]byte{byte(protocol.KindWorldChunk)}, r.files[kind]...)
	case protocol.KindFetchAsset:
		s.fetches++
		return append([]byte{byte(protocol.KindAssetChunk)}, r.files[kind]...)
	}
	s.encoder = protocol.SnapshotEncoder{}
	if s.hellos[len(s.hellos)-1].Crossing {
		return nil
	}
	r.ack = 0
	return s.snapshot()
}

func (s *fakeServer) snapshot() []byte {
	r := s.realm
	s.encoder.Begin(nil, &protocol.Header{Tick: r.tick, Ack: r.ack, SlackMs: 12, Self: r.body}, 1, protocol.MaxServerMessage)
	message := append(s.encoder.End(), s.news...)
	s.news = nil
	return message
}

func (s *fakeServer) say(message []byte) {
	s.out = append(s.out, delayed{due: s.realm.tick + lagTicks, bytes: message})
}

func (s *fakeServer) hangUp() {
	if s.conn != nil {
		s.conn.Close(nil, func() {})
	}
	s.conn = nil
	s.in = nil
	s.out = nil
	s.inputs = nil
}

func (s *fakeServer) step() {
	select {
	case conn := <-s.ready:
		s.hangUp()
		s.conn = conn
	default:
	}
	if s.conn == nil {
		return
	}
	r := s.realm
	for {
		m, ok, err := s.conn.Receive()
		if !ok || err != nil {
			break
		}
		s.left = s.left || protocol.KindOf(m.Bytes) == protocol.KindLeave
		s.in = append(s.in, delayed{due: r.tick + lagTicks, bytes: slices.Clone(m.Bytes)})
	}
	for ; len(s.in) > 0 && s.in[0].due <= r.tick; s.in = s.in[1:] {
		s.take(s.in[0].bytes)
	}
	if s.owner {
		s.move()
		s.say(s.snapshot())
	}
	for ; len(s.out) > 0 && s.out[0].due <= r.tick && s.conn.Room(); s.out = s.out[1:] {
		s.conn.Send(s.out[0].bytes)
	}
}

func (s *fakeServer) take(message []byte) {
	if in, err := protocol.DecodeInput(message); err == nil {
		s.inputs = append(s.inputs, in)
	} else if action, err := protocol.DecodeAction(message); err == nil {
		s.acted = append(s.acted, action.Number)
	} else if line, err := protocol.DecodeChat(message); err == nil {
		s.said = append(s.said, line.Text)
	}
}

// move applies the inputs that no server has. One that is missing or out of order fails the test.
func (s *fakeServer) move() {
	r := s.realm
	for _, in := range s.inputs {
		ahead := int16(in.Seq - r.ack)
		if ahead > 1 {
			r.t.Errorf("input %d came after %d", in.Seq, r.ack)
		}
		if ahead > 0 {
			r.body = movement.Step(r.body, in.Input, r.land, nil)
			r.ack = in.Seq
		}
	}
	s.inputs = nil
}

// run plays so many ticks, in real time.
func (r *fakeRealm) run(ticks int) {
	for range ticks {
		r.locked(func() {
			r.tick++
			for _, s := range r.servers {
				s.step()
			}
		})
		time.Sleep(movement.Tick)
		r.broken = r.Update(time.Now(), r.steer)
	}
}

// until plays on until something has happened.
func (r *fakeRealm) until(what string, happened func() bool) {
	r.t.Helper()
	giveUp := time.Now().Add(20 * time.Second)
	for !happened() {
		if time.Now().After(giveUp) || r.broken != nil {
			r.t.Fatalf("waiting for %s: the session's error is %v", what, r.broken)
		}
		r.run(1)
	}
}

// order tells the client to cross.
func (r *fakeRealm) order(from *fakeServer, url string) {
	r.t.Helper()
	from.news = from.news.AddCrossing(protocol.Crossing{URL: url, Ticket: "across"})
	r.until("the order to cross", func() bool { return r.crossing != nil })
}

// cross hands the character over, with a gap of two ticks in which no server has it.
func (r *fakeRealm) cross(from, to *fakeServer, url string) {
	r.t.Helper()
	to.hangUp()
	r.order(from, url)
	r.until("Ready", func() bool { return to.conn != nil })
	r.pass(from, to)
}

func (r *fakeRealm) pass(from, to *fakeServer) {
	r.t.Helper()
	before := r.Stats().Handovers
	from.owner = false
	r.run(2)
	to.owner = true
	r.until("the switch", func() bool { return r.Stats().Handovers > before })
}
