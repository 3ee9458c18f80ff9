package released

import (
	"encoding/json"
	"fmt"
	"slices"
	"testing"

	"ridgeline/internal/testenv"
	"ridgeline/shared/building"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/shared/world"
)

// messages returns the conversation's WebSocket messages, without the ends of connections.
func (r release) messages(t *testing.T) (messages []Message) {
	t.Helper()
	for _, step := range r.conversation(t) {
		if step.Message != nil && step.Message.Bytes != nil {
			messages = append(messages, *step.Message)
		}
	}
	return messages
}

// packedWorld returns the world as the release's game server sent it.
func (r release) packedWorld(t *testing.T) []byte {
	t.Helper()
	chunks := map[int][]byte{}
	var last int
	for _, m := range r.messages(t) {
		if m.Bytes[0] == kindWorldChunk {
			chunks[m.Connection] = append(chunks[m.Connection], m.Bytes[1:]...)
			last = m.Connection
		}
	}
	return chunks[last]
}

func (r release) world(t *testing.T) *world.World {
	t.Helper()
	w, err := world.Unpack(r.packedWorld(t))
	testenv.Must(t, err)
	return w
}

func (r release) site(t *testing.T) site1 {
	t.Helper()
	w := r.world(t)
	site := site1{doors: len(w.Site.Doors)}
	for _, elevator := range w.Site.Lifts {
		site.stops = append(site.stops, len(elevator.Doors))
	}
	return site
}

func TestTodaysDecodersReadEveryRecordedMessageAsTheReleaseDid(t *testing.T) {
	forEachRelease(t, func(t *testing.T, r release) {
		var interpreter Interpreter
		for i, m := range r.messages(t) {
			meaning, err := interpreter.Meaning(m)
			testenv.Must(t, err)
			if m.Meaning != nil {
				expectKept(t, fmt.Sprint("message ", i), m.Meaning, meaning)
			}
		}
		var survey struct{ Shared json.RawMessage }
		testenv.Must(t, json.Unmarshal(r.surveys(t)[playedWorld], &survey))
		expectKept(t, "the packed world", survey.Shared, SharedSurveyOf(r.world(t)))
	})
}

// A released client predicts with its own movement rules, and stutters if the server's differ.
func TestTodaysMovementTakesTheRecordedSteps(t *testing.T) {
	type walker struct {
		decoder  protocol.SnapshotDecoder
		machines *building.Machines
		inputs   map[uint16]movement.Input
		last     protocol.Header
	}
	forEachRelease(t, func(t *testing.T, r release) {
		w := r.world(t)
		walkers := map[int]*walker{}
		moves := 0
		for _, m := range r.messages(t) {
			p := walkers[m.Connection]
			switch m.Bytes[0] {
			case kindHello:
				walkers[m.Connection] = &walker{machines: w.Site.NewMachines(), inputs: map[uint16]movement.Input{}}
			case kindInput:
				in, err := protocol.DecodeInput(m.Bytes)
				testenv.Must(t, err)
				p.inputs[in.Seq] = in.Input
			case kindSnapshot:
				s, err := p.decoder.Decode(m.Bytes)
				testenv.Must(t, err)
				before := p.last.Self
				isOneStep := p.last.Tick > 0 && s.Tick == p.last.Tick+1 && s.Ack == p.last.Ack+1 && !before.Out && !s.Self.Out
				p.last = s.Header
				if !isOneStep {
					continue
				}
				solids := w.Site.AppendSolids(nil, movement.Reach(before), p.machines, building.At(s.Tick))
				if got := movement.Step(before, p.inputs[s.Ack], w, solids); got != s.Self {
					t.Errorf("in tick %d, %+v led to %+v, and now leads to %+v", s.Tick, before, s.Self, got)
				}
				if s.Self.Feet != before.Feet {
					moves++
				}
			}
		}
		if moves < 30 {
			t.Errorf("only %d steps moved anyone", moves)
		}
	})
}

// The frozen client is a fair judge only if it agrees with the release, and can refuse.
func TestTheFrozenClientReadsTheFirstReleaseAsItsOwnClientDid(t *testing.T) {
	r := release("testdata/v1")
	site := r.site(t)
	clients := map[int]*client1{}
	var first []byte // a snapshot that any new connection can read
	for _, m := range r.messages(t) {
		if m.FromClient {
			continue
		}
		if clients[m.Connection] == nil {
			clients[m.Connection] = newClient1(site)
		}
		c := clients[m.Connection]
		testenv.Must(t, c.read(m.Bytes))
		if m.Bytes[0] != kindSnapshot {
			continue
		}
		var header protocol.Header
		testenv.Must(t, json.Unmarshal(m.Meaning, &header))
		feet := header.Self.Feet.Scale(1024)
		if c.tick != header.Tick || c.ack != uint32(header.Ack) || c.feet != [3]int64{int64(feet.X), int64(feet.Y), int64(feet.Z)} {
			t.Fatalf("it read %+v where the release read %+v", c, header)
		}
		if c.snapshots == 1 {
			first = m.Bytes
		}
	}
	for kind := range itemShapes {
		if !clients[2].met[fmt.Sprint("news of kind ", kind)] {
			t.Errorf("the recording lacks news of kind %d", kind)
		}
	}

	for what, message := range map[string][]byte{
		"a short snapshot":     first[:4],
		"an oversized message": make([]byte, 65537),
		"a short goodbye":      {kindGoodbye, 0, 0, 5, 'a'},
		"a short status":       slices.Concat(first, []byte{itemStatus, 0, 1, 0}),
		"an unknown door":      slices.Concat(first, []byte{itemDoor, 0, 7, 9, 9, 0, 0, 0, 0, 0}),
		"an unknown stop":      slices.Concat(first, []byte{itemCar, 0, 8, 0, 0, 0, 9, 0, 0, 0, 0}),
		"an early marker":      slices.Concat(first, []byte{itemMarker, 0, 21, 0, 99}, make([]byte, 19)),
		"chat that is no text": slices.Concat(first, []byte{itemChat, 0, 8, 0, 0, 0, 0, 0, 0, 1, 0xff}),
	} {
		if newClient1(site).read(message) == nil {
			t.Errorf("it accepted %s", what)
		}
	}
	testenv.Must(t, newClient1(site).read(slices.Concat(first, []byte{200, 0, 1, 0}))) // news from the future
}
