package session

import (
	"slices"
	"testing"

	"ridgeline/internal/testenv"
	"ridgeline/internal/transport"
	"ridgeline/shared/building"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
)

// feed is the next server's connection, until the script takes it over.
type feed struct {
	transport.Conn
	first *transport.Message
}

func (f *feed) Receive() (transport.Message, bool, error) {
	if m := f.first; m != nil {
		f.first = nil
		return *m, true, nil
	}
	return f.Conn.Receive()
}

// cross has the session find that the next server's first snapshot has come.
func (s *script) cross(content *content) {
	s.t.Helper()
	next := s.connect(s.link.landscape)
	next.content = content
	next.conn = &feed{Conn: s, first: &next.first}
	s.crossing = &crossing{done: make(chan struct{}), next: next}
	close(s.crossing.done)
	testenv.Must(s.t, s.Update(next.first.At, movement.Input{}))
}

func (s *script) wait(ticks int) {
	s.t.Helper()
	for range ticks {
		s.tell(nil)
	}
}

func (s *script) expectOthers(when string, want ...int64) {
	s.t.Helper()
	var drawn []int64
	for _, c := range s.AppendOthers(nil) {
		drawn = append(drawn, c.ID)
	}
	slices.Sort(drawn)
	known := slices.Sorted(slices.Values(s.report.Known))
	if !slices.Equal(drawn, want) || !slices.Equal(known, want) {
		s.t.Errorf("%s, it draws %v and reports %v; want %v", when, drawn, known, want)
	}
}

func TestOthersOutlastACrossingUntilTheyEnterAgainOrTimeIsUp(t *testing.T) {
	s := newScript(t, spot(30, 30), "")
	s.meet(0, protocol.Identity{ID: 7}, movement.State{Feet: spot(32, 30)})
	s.meet(1, protocol.Identity{ID: 8}, movement.State{Feet: spot(30, 40)})
	s.meet(2, protocol.Identity{ID: wolfID, Name: "wolf"}, movement.State{Feet: spot(30, 50)})
	s.tell(noNews.AddLook(protocol.Look{ID: 8, Health: 5}))
	s.cross(s.link.content)
	s.meet(0, protocol.Identity{ID: 8}, movement.State{Feet: spot(30, 40)})
	s.wait(carryTicks - 3)
	s.expectOthers("just after the crossing", 7, 8)
	if s.runEast() > 32 || len(s.AppendCreatures(nil)) != 1 {
		t.Errorf("it runs to x = %v, and draws the creatures %v", s.runEast(), s.AppendCreatures(nil))
	}
	s.wait(1)
	s.expectOthers("half a second later", 8)
	if s.runEast() < 33 || len(s.AppendCreatures(nil)) != 0 || s.Look(8).Health != 5 {
		t.Errorf("it runs to x = %v, draws the creatures %v, and has the look %v", s.runEast(), s.AppendCreatures(nil), s.Look(8))
	}
}

func TestACrowdHasASecondToEnterAgain(t *testing.T) {
	s := newScript(t, spot(30, 30), "")
	s.meet(0, protocol.Identity{ID: 7}, movement.State{Feet: spot(32, 30)})
	s.cross(s.link.content)
	for slot := range crowdTicks - 1 {
		if s.around.other(7) == nil {
			t.Fatalf("it was dropped after %d entries", slot)
		}
		s.meet(slot, protocol.Identity{ID: int64(100 + slot)}, movement.State{Feet: spot(50, 50)})
	}
	if s.around.other(7) != nil {
		t.Error("it is still drawn after a second")
	}
}

func TestARunnerIsDrawnSmoothlyThroughACrossingOrAChangeOfSlot(t *testing.T) {
	const stride = float32(movement.RunSpeed) / movement.TickRate
	s := newScript(t, spot(30, 30), "")
	who := protocol.Identity{ID: 7}
	var told protocol.Pose
	var lastX float32
	for step := range 50 {
		state := movement.State{Feet: spot(40+stride*float32(step), 40), Velocity: spot(movement.RunSpeed, 0)}
		pose := protocol.PoseOf(state, movement.Input{}, true)
		pose.Stance |= protocol.Moving
		record := func(e *protocol.SnapshotEncoder) {
			switch {
			case step == 0 || step == 18 || step == 36:
				e.Enter(0, &who, &pose)
			case step == 34:
				e.Leave(0)
			case step < 10 || (step > 18 && step != 35):
				e.Update(0, &told, &pose)
			}
			told = pose
		}
		if step == 10 {
			s.cross(s.link.content)
		} else {
			testenv.Must(t, s.play(record, nil))
		}
		others := s.AppendOthers(nil)
		if len(others) != 1 {
			t.Fatalf("at step %d it draws %v", step, others)
		}
		if moved := others[0].Feet.X - lastX; step > 3 && (moved < 0.9*stride || moved > 1.1*stride) {
			t.Errorf("at step %d it moved by %v m, want %v", step, moved, stride)
		}
		lastX = others[0].Feet.X
	}
}

func TestOneWhoEntersAgainElsewhereIsNotDrawnOnTheWay(t *testing.T) {
	s := newScript(t, spot(30, 30), "")
	s.meet(0, protocol.Identity{ID: 7}, movement.State{Feet: spot(32, 30)})
	s.meet(1, protocol.Identity{ID: 7}, movement.State{Feet: spot(90, 30)})
	testenv.Must(t, s.play(func(e *protocol.SnapshotEncoder) { e.Leave(0) }, nil))
	for range 2 * returnTicks {
		s.expectOthers("after a respawn", 7)
		if x := s.AppendOthers(nil)[0].Feet.X; x != 90 {
			t.Errorf("it is drawn at x = %v", x)
		}
		s.wait(1)
	}
}

func TestThingsThatTheNextServerDoesNotRepeatAreDroppedNearestFirst(t *testing.T) {
	s := newScript(t, spot(30, 30), "")
	at := func(id int64, z float32) protocol.Thing { return protocol.Thing{ID: id, Kind: wall, At: spot(38, z)} }
	expect := func(when string, want ...int64) {
		t.Helper()
		if got := s.known(spot(30, 30), 99); !slices.Equal(got, want) {
			t.Errorf("%s, it knows %v; want %v", when, got, want)
		}
	}
	s.put(at(1, 31), at(2, 29), at(3, 60), at(4, 70))
	s.cross(s.link.content)
	s.put(at(2, 29), at(4, 70))
	s.wait(retellTicks - 3)
	expect("at first", 1, 2, 3, 4)
	s.wait(1)
	expect("after a second", 2, 3, 4)

	s.wait(farThingTicks / 2)
	s.cross(s.link.content)
	s.put(at(2, 29))
	s.wait(farThingTicks/2 + movement.TickRate)
	expect("15 seconds after the first crossing", 2, 4)
	s.wait(farThingTicks / 2)
	expect("15 seconds after the second", 2)
}

func TestDoorsAndMarkersStayUntilTheNextServerHasHadTimeToRepeatThem(t *testing.T) {
	s := newScript(t, spot(30, 30), "")
	s.around.machines.Doors = make([]building.DoorState, 2)
	open := func(number uint16) protocol.Door {
		return protocol.Door{Number: number, DoorState: building.DoorState{Open: true}}
	}
	marker := func(number uint16, x float32) protocol.Marker { return protocol.Marker{Number: number, At: spot(x, 9)} }
	doors := s.around.machines.Doors
	s.tell(protocol.Add(protocol.Add(noNews, open(0)), open(1)))
	s.tell(protocol.Add(protocol.Add(noNews, marker(0, 10)), marker(1, 20)))
	s.tell(noNews.AddBag(protocol.Bag{Slots: []protocol.Stack{{Kind: berries, Count: 3}}}))

	s.cross(s.link.content)
	s.tell(protocol.Add(protocol.Add(noNews, open(1)), marker(0, 20)))
	if !doors[0].Open || len(s.Markers()) != 2 || len(s.Bag().Slots) != 1 {
		t.Errorf("just after the crossing it has the doors %v, markers %v and bag %v", doors, s.Markers(), s.Bag())
	}
	s.wait(retellTicks)
	if doors[0].Open || !doors[1].Open || !slices.Equal(s.Markers(), []protocol.Marker{marker(0, 20)}) {
		t.Errorf("a second later it has the doors %v and markers %v", doors, s.Markers())
	}
}

func TestNoKindIsKeptByItsNumberInAnotherCatalogue(t *testing.T) {
	s := newScript(t, spot(30, 30), "")
	s.put(protocol.Thing{ID: 1, Kind: tree, At: spot(31, 30)})
	s.meet(0, protocol.Identity{ID: wolfID, Name: "wolf"}, movement.State{Feet: spot(30, 50)})
	s.tell(noNews.AddBag(protocol.Bag{Slots: []protocol.Stack{{Kind: berries, Count: 3}}}))
	s.cross(contentOf(&protocol.Catalogue{Kinds: []protocol.ThingKind{{Name: "wolf", Creature: true}}}))
	creatures := s.AppendCreatures(nil)
	if len(s.known(spot(30, 30), 99)) != 0 || len(s.Bag().Slots) != 0 || len(creatures) != 1 || creatures[0].Kind != 1 {
		t.Errorf("it has the things %v, bag %v and creatures %v", s.known(spot(30, 30), 99), s.Bag(), creatures)
	}
}

func TestTheOldServersLastSnapshotsAreAppliedBeforeTheSwitch(t *testing.T) {
	s := newScript(t, spot(30, 30), "")
	s.waiting = append(s.waiting, s.snapshot(nil, noNews.AddThing(protocol.Thing{ID: 1, Kind: wall, At: spot(60, 60)})))
	s.cross(s.link.content)
	if _, ok := s.Thing(1); !ok || s.Tick() != s.header.Tick {
		t.Errorf("it knows the thing: %v, and is at tick %d of %d", ok, s.Tick(), s.header.Tick)
	}
}
