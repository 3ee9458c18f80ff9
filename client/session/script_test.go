package session

import (
	"testing"
	"time"

	"ridgeline/internal/testenv"
	"ridgeline/internal/transport"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/shared/world"
	"ridgeline/terrain"
)

// The kinds of the scripted game.
const (
	wall protocol.KindNumber = 1 + iota
	hut
	berries
	wolf
	tree
)

const (
	selfID = 1
	wolfID = protocol.FirstThingID + 99
)

func block(x0, z0, x1, height, z1 float32) terrain.Box {
	return terrain.Box{Low: terrain.Vec3{X: x0, Z: z0}, High: terrain.Vec3{X: x1, Y: height, Z: z1}}
}

func scriptedCatalogue() *protocol.Catalogue {
	long := block(-10, -0.25, 10, 2, 0.25)
	sides := []terrain.Box{block(-2, -2, 2, 3, -1.75), block(-2, 1.75, 2, 3, 2), block(1.75, -2, 2, 3, 2)} // open to the west
	return &protocol.Catalogue{Kinds: []protocol.ThingKind{
		{Name: "wall", Bounds: long, Solids: []terrain.Box{long}, Fields: []protocol.Field{{Name: "paint"}}},
		{Name: "hut", Bounds: block(-2, -2, 2, 3, 2), Solids: sides},
		{Name: "berries", Bounds: block(-0.05, -0.05, 0.05, 0.1, 0.05)},
		{Name: "wolf", Bounds: block(-0.3, -0.7, 0.3, 1, 0.7), Creature: true},
		{
			Name:       "tree",
			Bounds:     block(-0.5, -0.5, 0.5, 5, 0.5),
			Solids:     []terrain.Box{block(-3, -3, 3, 5, 3)},
			Scenery:    []world.PropKind{world.Pine, world.Broadleaf},
			SpentModel: "stump",
		},
	}}
}

// script plays the server's part for one session, a tick at a time.
type script struct {
	transport.Conn
	*Session
	t *testing.T

	full     bool // the connection has no room
	waiting  []transport.Message
	acted    []uint32 // the numbers of the actions that have arrived
	outcomes []protocol.Outcome
	shown    []string // the names of events

	encoder protocol.SnapshotEncoder
	header  protocol.Header
}

// newScript starts on level ground, with more in the world's file.
func newScript(t *testing.T, feet terrain.Vec3, more string) *script {
	t.Helper()
	w := testenv.Load(t, world.Load, testenv.WorldFile(t, 129, testenv.Flat, more))
	s := &script{t: t, Session: &Session{}}
	s.config.OnOutcome = func(o protocol.Outcome) { s.outcomes = append(s.outcomes, o) }
	s.config.OnEvent = func(e protocol.Event) { s.shown = append(s.shown, e.Name) }
	s.header.Self = movement.Stand(feet, w)
	testenv.Must(t, s.adopt(s.connect(&landscape{world: w, props: sortProps(w)}), origin))
	return s
}

func (s *script) connect(land *landscape) *link {
	s.encoder = protocol.SnapshotEncoder{}
	return &link{
		conn:      s,
		welcome:   protocol.Welcome{CharacterID: selfID, Features: protocol.FeatureThings},
		landscape: land,
		content:   contentOf(scriptedCatalogue()),
		first:     s.snapshot(nil, nil),
	}
}

// reconnect has the session find that an attempt to get back in has worked.
func (s *script) reconnect(resumed bool) {
	s.rejoin = &rejoin{done: make(chan struct{}), link: s.connect(s.link.landscape)}
	s.rejoin.link.resumed = resumed
	close(s.rejoin.done)
	s.tell(nil)
	s.tell(nil)
}

func (s *script) snapshot(records func(*protocol.SnapshotEncoder), news protocol.News) transport.Message {
	s.header.Tick++
	s.encoder.Begin(nil, &s.header, 2, protocol.MaxServerMessage)
	if records != nil {
		records(&s.encoder)
	}
	at := origin.Add(time.Duration(s.header.Tick) * movement.Tick)
	return transport.Message{Bytes: append(s.encoder.End(), news...), At: at}
}

// play sends a snapshot, and runs a frame.
func (s *script) play(records func(*protocol.SnapshotEncoder), news protocol.News) error {
	m := s.snapshot(records, news)
	s.waiting = append(s.waiting, m)
	return s.Update(m.At, movement.Input{})
}

func (s *script) tell(news protocol.News) {
	s.t.Helper()
	testenv.Must(s.t, s.play(nil, news))
}

// meet has a creature or a character enter.
func (s *script) meet(slot int, who protocol.Identity, at movement.State) {
	s.t.Helper()
	pose := protocol.PoseOf(at, movement.Input{}, false)
	testenv.Must(s.t, s.play(func(e *protocol.SnapshotEncoder) { e.Enter(slot, &who, &pose) }, nil))
}

func (s *script) put(things ...protocol.Thing) {
	s.t.Helper()
	var news protocol.News
	for _, thing := range things {
		news = news.AddThing(thing)
	}
	s.tell(news)
}

func (s *script) Room() bool                  { return !s.full }
func (s *script) Close(_ []byte, done func()) { done() }

func (s *script) Send(message []byte) {
	if action, err := protocol.DecodeAction(message); err == nil {
		s.acted = append(s.acted, action.Number)
	}
}

func (s *script) Receive() (m transport.Message, ok bool, err error) {
	if len(s.waiting) == 0 {
		return m, false, nil
	}
	m = s.waiting[0]
	s.waiting = s.waiting[1:]
	return m, true, nil
}
