package released

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"maps"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"ridgeline/internal/testenv"
	"ridgeline/shared/loginapi"
)

// line is a recorded connection, played again against today's game server.
type line struct {
	t    *testing.T
	name string
	conn *websocket.Conn
	then *client1 // has read the recording so far
	seq  uint16
	done chan struct{} // closed when nothing more will be read

	mu      sync.Mutex
	now     *client1 // has read today's server so far
	refusal error
}

func dial(t *testing.T, number int, url string, site site1) *line {
	t.Helper()
	conn, response, err := websocket.DefaultDialer.DialContext(t.Context(), url, nil)
	testenv.Must(t, err)
	defer response.Body.Close()
	l := &line{
		t:    t,
		name: fmt.Sprint("connection ", number),
		conn: conn,
		then: newClient1(site),
		now:  newClient1(site),
		done: make(chan struct{}),
	}
	t.Cleanup(l.close)
	go l.listen()
	return l
}

func (l *line) listen() {
	defer close(l.done)
	for {
		_, message, err := l.conn.ReadMessage()
		if err != nil {
			return
		}
		l.mu.Lock()
		if l.refusal == nil {
			if err := l.now.read(message); err != nil {
				l.refusal = fmt.Errorf("%.200x: %w", message, err)
			}
		}
		l.mu.Unlock()
	}
}

func (l *line) close() {
	l.conn.Close()
	<-l.done
}

// holds looks at what today's server has said. It fails the test if a client would have refused it.
func (l *line) holds(condition func(now *client1) bool) bool {
	l.t.Helper()
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.refusal != nil {
		l.t.Fatalf("%s: a released client would refuse %v", l.name, l.refusal)
	}
	return condition(l.now)
}

// await waits for today's server to say something, which it must do before any Goodbye.
func (l *line) await(what string, condition func(now *client1) bool) {
	l.t.Helper()
	testenv.Eventually(l.t, l.name+" gets "+what, func() bool {
		return l.holds(func(now *client1) bool {
			if !condition(now) && now.goodbye != "" {
				l.t.Fatalf("%s got the Goodbye %q, and not %s", l.name, now.goodbye, what)
			}
			return condition(now)
		})
	})
}

// say sends a recorded message. A failure is left for await to report, since the server may
// rightly have said Goodbye sooner than it did in the recording.
func (l *line) say(message []byte) {
	if message[0] == kindInput {
		message = l.pace(message)
	}
	_ = l.conn.WriteMessage(websocket.BinaryMessage, message)
}

// pace waits for the server to take earlier inputs, and fills in the three fields of an Input that
// describe the connection and not the player: seq, received and view.
func (l *line) pace(recorded []byte) []byte {
	const ahead = 2
	hasCaughtUp := func(now *client1) bool { return now.ack+ahead >= uint32(l.seq) || now.goodbye != "" }
	// A server that has stopped sending needs another input before it starts again.
	giveUp := time.Now().Add(time.Second)
	for !l.holds(hasCaughtUp) && time.Now().Before(giveUp) {
		time.Sleep(2 * time.Millisecond)
	}
	l.seq++
	input := bytes.Clone(recorded)
	l.mu.Lock()
	defer l.mu.Unlock()
	binary.BigEndian.PutUint16(input[1:], l.seq)
	binary.BigEndian.PutUint16(input[9:], uint16(l.now.snapshots))
	binary.BigEndian.PutUint16(input[11:], uint16(l.now.tick*16))
	return input
}

// hear reads a recorded message of the server's, and waits for today's to have said as much.
func (l *line) hear(message []byte, secrets map[string]string) {
	l.t.Helper()
	then := l.then
	testenv.Must(l.t, then.read(message))
	switch message[0] {
	case kindPong:
		l.await("a Pong", func(now *client1) bool { return now.pongs == then.pongs })
	case kindWelcome:
		l.await("a Welcome to "+then.name, func(now *client1) bool {
			secrets[then.resume] = now.resume
			return now.name == then.name && now.characterID == then.characterID
		})
	case kindWorldChunk:
		if len(then.world) == then.worldSize {
			l.hearWorld()
		}
	case kindSnapshot:
		if then.snapshots == 1 {
			l.await("a Snapshot", func(now *client1) bool { return now.snapshots > 0 })
		}
	case kindGoodbye:
		l.await("the Goodbye "+then.goodbye, func(now *client1) bool { return now.goodbye == then.goodbye })
	}
}

// hearWorld allows new keys in the packed world, and another compression, but no other change.
func (l *line) hearWorld() {
	l.t.Helper()
	var packed []byte
	l.await("the world", func(now *client1) bool {
		packed = now.world
		return len(packed) == now.worldSize
	})
	thenHeader, thenRest, err := unpack1(l.then.world)
	testenv.Must(l.t, err)
	nowHeader, nowRest, err := unpack1(packed)
	testenv.Must(l.t, err)
	if losses := lost(thenHeader, nowHeader); len(losses) > 0 || !bytes.HasPrefix(nowRest, thenRest) {
		l.t.Errorf("the packed world's ground, props or header have changed: %.300q", losses)
	}
}

// unmet returns what the recording has told of so far, and today's server has not.
func (l *line) unmet() (missing []string) {
	l.holds(func(now *client1) bool {
		for _, thing := range slices.Sorted(maps.Keys(l.then.met)) {
			if !now.met[thing] {
				missing = append(missing, l.name+": "+thing)
			}
		}
		return true
	})
	return missing
}

// settle has everyone stand still until today's server has told them all that the recorded one had.
func settle(t *testing.T, lines map[int]*line) {
	t.Helper()
	standStill := append([]byte{kindInput}, make([]byte, 12)...)
	var missing []string
	defer func() {
		if len(missing) > 0 {
			t.Logf("never told: %q", missing)
		}
	}()
	testenv.Eventually(t, "the players are told all that they were", func() bool {
		missing = nil
		for _, l := range lines {
			missing = append(missing, l.unmet()...)
		}
		if len(missing) == 0 {
			return true
		}
		for _, l := range lines {
			l.say(standStill)
		}
		return false
	})
}

// swapCredential returns a Hello with today's ticket or resume token.
func swapCredential(t *testing.T, hello []byte, c *caller) []byte {
	const fixed = 4
	texts, err := readTexts1(hello, fixed, 1)
	testenv.Must(t, err)
	today := c.swap(texts[0])
	size := binary.BigEndian.AppendUint16(nil, uint16(len(today)))
	return slices.Concat(hello[:fixed], size, []byte(today), hello[fixed+2+len(texts[0]):])
}

func TestReleasedClientsPlayOnTodaysServers(t *testing.T) {
	testenv.Long(t)
	forEachRelease(t, func(t *testing.T, r release) {
		url := testenv.DatabaseURL(t)
		c := newCaller(t, r.up(t, url, 1))
		db := testenv.Connect(t, url)
		var gameURL string
		testenv.Eventually(t, "the game server is listed", func() bool {
			servers, err := loginapi.Client{URL: c.url}.Servers(t.Context())
			testenv.Must(t, err)
			for _, server := range servers {
				gameURL = server.URL
			}
			return gameURL != ""
		})
		site := r.site(t)
		lines := map[int]*line{}
		for _, step := range r.conversation(t) {
			m := step.Message
			switch {
			case step.SQL != "":
				settle(t, lines)
				testenv.Exec(t, db, step.SQL)
			case step.Call != nil:
				if !isGameServers(step.Call) {
					gameURL = cmp.Or(parseReply(t, c.send(step.Call)).URL, gameURL)
				}
			case m.Bytes == nil:
				lines[m.Connection].close()
				lines[m.Connection].holds(func(*client1) bool { return true })
				delete(lines, m.Connection)
			case !m.FromClient:
				lines[m.Connection].hear(m.Bytes, c.secrets)
			default:
				if lines[m.Connection] == nil {
					lines[m.Connection] = dial(t, m.Connection, gameURL, site)
				}
				switch m.Bytes[0] {
				case kindHello:
					m.Bytes = swapCredential(t, m.Bytes, c)
				case kindLeave:
					settle(t, lines)
				}
				lines[m.Connection].say(m.Bytes)
			}
		}
		testenv.Eventually(t, "Alice's tag is saved", func() bool {
			return testenv.Query(t, db, "SELECT xp FROM admin.characters WHERE name = 'Alice'") == "70"
		})
	})
}
