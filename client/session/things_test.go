package session

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"ridgeline/internal/testenv"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/shared/world"
	"ridgeline/terrain"
)

const east = 1 << 14

var noNews protocol.News

func spot(x, z float32) terrain.Vec3 { return terrain.Vec3{X: x, Z: z} }

func (s *script) known(near terrain.Vec3, metres float32) (ids []int64) {
	for _, thing := range s.AppendThings(nil, near, metres) {
		ids = append(ids, thing.ID)
	}
	slices.Sort(ids)
	return ids
}

// runEast returns how far east the character is predicted to get in two seconds.
func (s *script) runEast() float32 {
	state := s.header.Self
	for range 2 * movement.TickRate {
		state = s.around.step(state, movement.Input{Buttons: movement.Forward, Yaw: east}, 1)
	}
	return state.Feet.X
}

func TestAThingIsKnownUntilItIsGoneOrItsCellIsForgotten(t *testing.T) {
	s := newScript(t, spot(30, 30), "")
	version := s.ThingsVersion()
	expect := func(when string, metres float32, want ...int64) {
		t.Helper()
		if got := s.known(spot(30, 30), metres); !slices.Equal(got, want) || s.ThingsVersion() == version {
			t.Errorf("%s, it knows %v at version %d; want %v at a new one", when, got, s.ThingsVersion(), want)
		}
		version = s.ThingsVersion()
	}
	at := func(id int64, x float32) protocol.Thing { return protocol.Thing{ID: id, Kind: wall, At: spot(x, 30)} }
	s.put(at(1, 20), at(2, 21), at(3, 40), at(4, 100))
	expect("at first", 10, 1, 2, 3)
	s.put(at(2, 41))
	s.tell(noNews.AddForget(protocol.CellAt(spot(20, 30))))
	expect("after one has moved out of a forgotten cell", 1e9, 2, 3, 4)
	s.tell(noNews.AddGone(protocol.Gone{ID: 3}).AddGone(protocol.Gone{ID: 77}))
	expect("after one has gone", 1e9, 2, 4)
	s.reconnect(true)
	expect("on a new connection", 1e9)
}

func TestOnlyStandingThingsStopTheCharacter(t *testing.T) {
	// The wall's middle is in another cell than the runner, and it is turned across the way.
	standing := protocol.Thing{ID: 5, Kind: wall, At: spot(35, 39), Yaw: east}
	spent := standing
	spent.Spent = true
	pile := standing
	pile.Pile = 1
	s := newScript(t, spot(30, 30), "")
	s.meet(0, protocol.Identity{ID: wolfID, Name: "wolf"}, movement.State{Feet: spot(32, 30)})
	open := s.runEast()
	for _, c := range []struct {
		thing protocol.Thing
		want  float32
	}{{standing, 35 - 0.25 - 0.3125}, {spent, open}, {pile, open}} {
		s.put(c.thing)
		if got := s.runEast(); got != c.want || open < 39 {
			t.Errorf("with %+v it gets to %v; want %v", c.thing, got, c.want)
		}
	}
}

func TestSceneryIsAThingThatIsSentOnlyOnceChanged(t *testing.T) {
	s := newScript(t, spot(30, 30), "[props]\ntrees = 0.2\n")
	props := s.World().Props
	prop := props[slices.IndexFunc(props, func(p world.Prop) bool { return p.X > 10 })]
	id := protocol.WildID(prop.X, prop.Z)
	whole, ok := s.Thing(id)
	if !ok || whole.Kind != tree || len(s.AppendScenery(nil, whole.At, 0.1)) != 1 || len(s.known(whole.At, 100)) > 0 {
		t.Fatalf("the tree is %+v, %v", whole, ok)
	}
	if target, _ := s.Aimed(whole.At.Add(terrain.Vec3{X: -1.5, Y: 1}), terrain.Vec3{X: 1}, 5); target.ID != id {
		t.Errorf("aiming at the tree finds %+v", target)
	}

	s.put(whole) // as when one of its fields has changed
	if solids := s.around.appendThingSolids(nil, boxAround(whole.At, 1)); len(solids) > 0 {
		t.Errorf("it has the solids %v, besides the world's trunk", solids)
	}
	felled := whole
	felled.Spent = true
	s.put(felled)
	if got, _ := s.Thing(id); !got.Spent || len(s.AppendScenery(nil, whole.At, 0.1)) > 0 {
		t.Errorf("once felled it is %+v", got)
	}
	s.tell(noNews.AddGone(protocol.Gone{ID: id}))
	if got, ok := s.Thing(id); got.Spent || !ok {
		t.Errorf("once regrown it is %+v, %v", got, ok)
	}
}

func TestAimFindsTheFirstThingThatCanBeSeen(t *testing.T) {
	s := newScript(t, spot(30, 30), "")
	eye := s.header.Self.Eye()
	s.put(
		protocol.Thing{ID: 10, Kind: hut, At: spot(35, 30)},
		protocol.Thing{ID: 11, Kind: berries, At: spot(35, 30)},
		protocol.Thing{ID: 12, Kind: wall, At: spot(32, 30), Yaw: east, Spent: true},
		protocol.Thing{ID: 13, Kind: hut, At: spot(27, 30), Pile: 1},
	)
	s.meet(0, protocol.Identity{ID: wolfID, Name: "wolf"}, movement.State{Feet: spot(30, 34)})
	s.meet(1, protocol.Identity{ID: wolfID + 1, Name: "wolf"}, movement.State{Feet: spot(30, 33), Out: true})
	s.meet(2, protocol.Identity{ID: 2, Name: "Bo"}, movement.State{Feet: spot(30, 26)})
	for name, c := range map[string]struct {
		at     terrain.Vec3
		metres float32
		want   int64
	}{
		"a little off the berries in the hut": {spot(35, 30.3), 10, 11},
		"the hut's far wall":                  {terrain.Vec3{X: 37, Y: 2, Z: 30}, 10, 10},
		"that wall, from too far":             {terrain.Vec3{X: 37, Y: 2, Z: 30}, 6, 0},
		"a pile":                              {spot(27, 30), 10, 13},
		"over a pile of huts":                 {terrain.Vec3{X: 27, Y: 1.6, Z: 30}, 10, 0},
		"a wolf, past a defeated one":         {terrain.Vec3{X: 30, Y: 0.5, Z: 34}, 10, wolfID},
		"a character":                         {terrain.Vec3{X: 30, Y: 1, Z: 26}, 10, 2},
		"the ground":                          {spot(31, 30), 10, 0},
	} {
		target, ok := s.Aimed(eye, c.at.Sub(eye), c.metres)
		if target.ID != c.want || ok != (c.want != 0) || (ok && target.Metres != target.Bounds.Distance(eye)) {
			t.Errorf("aiming at %s finds %+v, %v; want %d", name, target, ok, c.want)
		}
	}
}

func TestCreaturesAreKeptApartFromCharacters(t *testing.T) {
	s := newScript(t, spot(30, 30), "")
	s.meet(0, protocol.Identity{ID: wolfID, Name: "wolf"}, movement.State{})
	if s.report.CreatureUpdates != 1 || len(s.report.Updated) > 0 {
		t.Errorf("the report is %+v", s.report)
	}
	s.meet(1, protocol.Identity{ID: 2, Name: "wolf"}, movement.State{})
	s.tell(noNews.AddLook(protocol.Look{ID: wolfID, Health: 3}).AddLook(protocol.Look{ID: selfID, Health: 4}))
	creatures := s.AppendCreatures(nil)
	if len(creatures) != 1 || creatures[0].Kind != wolf || len(s.AppendOthers(nil)) != 1 || !slices.Equal(s.report.Known, []int64{2}) {
		t.Errorf("the creatures are %+v, and the characters %v", creatures, s.report.Known)
	}
	if s.Look(wolfID).Health != 3 || s.Look(selfID).Health != 4 {
		t.Errorf("the looks are %+v", s.game.looks)
	}
	testenv.Must(t, s.play(func(e *protocol.SnapshotEncoder) { e.Leave(0) }, noNews.AddLook(protocol.Look{ID: 55, Health: 1})))
	s.wait(returnTicks)
	if len(s.game.looks) != 1 || len(s.AppendCreatures(nil)) > 0 {
		t.Errorf("after the wolf has left, the looks are %+v", s.game.looks)
	}
}

func TestOthersEventsWaitForTheirMoment(t *testing.T) {
	s := newScript(t, spot(30, 30), "")
	tick := s.header.Tick + 1
	s.tell(noNews.AddEvent(protocol.Event{Tick: math.MaxUint32, Subject: wolfID, Name: "bite"}).
		AddEvent(protocol.Event{Tick: tick, Subject: selfID, Name: "swing"}))
	atOnce := slices.Clone(s.shown)
	s.tell(nil)
	if !slices.Equal(atOnce, []string{"swing"}) || !slices.Equal(s.shown, []string{"swing", "bite"}) {
		t.Errorf("it showed %v at once, and %v in the end", atOnce, s.shown)
	}
}

func TestNewsThatTheCatalogueDoesNotExplainIsNeverPassedOn(t *testing.T) {
	strange := protocol.Stack{Kind: 99, Count: 1}
	for name, news := range map[string]protocol.News{
		"a thing's kind": noNews.AddThing(protocol.Thing{Kind: 99}),
		"off the map":    noNews.AddThing(protocol.Thing{Kind: wall, At: spot(-5, 0)}),
		"a held kind":    noNews.AddLook(protocol.Look{ID: selfID, Held: 99}),
		"a bag's kind":   noNews.AddBag(protocol.Bag{Slots: []protocol.Stack{strange}}),
		"the held slot":  noNews.AddBag(protocol.Bag{Held: 1, Slots: []protocol.Stack{{}}}),
		"a window":       noNews.AddWindow(protocol.Window{Kind: 99}),
		"an offer":       noNews.AddTrade(protocol.Trade{Getting: []protocol.Offer{{Stack: strange}}}),
	} {
		if err := newScript(t, spot(30, 30), "").play(nil, news); !errors.Is(err, protocol.ErrMalformed) {
			t.Errorf("%s gave %v", name, err)
		}
	}
	s := newScript(t, spot(30, 30), "")
	s.put(protocol.Thing{ID: 1, Kind: wall, Values: []protocol.Value{{Field: 0, Number: 5}, {Field: 1}}})
	if thing, _ := s.Thing(1); !slices.Equal(thing.Values, []protocol.Value{{Number: 5}}) {
		t.Errorf("the values are %+v", thing.Values)
	}
}

func (s *script) act(times int) {
	s.t.Helper()
	for range times {
		_, err := s.Act(protocol.Action{Name: protocol.ActionGather})
		testenv.Must(s.t, err)
	}
}

func TestEachActionIsAnsweredOnceWhateverHappensToTheConnection(t *testing.T) {
	s := newScript(t, spot(30, 30), "")
	catalogue := s.Catalogue()
	s.act(2)
	s.full = true
	s.act(1)
	s.full = false
	s.tell(noNews.AddOutcome(protocol.Outcome{Number: 2}))
	s.reconnect(true)
	s.tell(noNews.AddOutcome(protocol.Outcome{Number: 2}).AddOutcome(protocol.Outcome{Number: 1, Refusal: "No."}))
	s.act(1)
	s.reconnect(false)
	s.act(1)

	want := []protocol.Outcome{
		{Number: 2},
		{Number: 1, Refusal: "No."},
		{Number: 3, Refusal: lostRefusal},
		{Number: 4, Refusal: lostRefusal},
	}
	if !slices.Equal(s.acted, []uint32{1, 2, 3, 1, 3, 4, 1}) || !slices.Equal(s.outcomes, want) {
		t.Errorf("it sent %v, and was answered %+v", s.acted, s.outcomes)
	}
	if s.Catalogue() != catalogue {
		t.Error("the same content came as a new catalogue")
	}
}

func TestAnActionThatTheServerWouldNotTakeIsNotSent(t *testing.T) {
	s := newScript(t, spot(30, 30), "")
	for _, bad := range []protocol.Action{{X: float32(math.NaN())}, {Text: strings.Repeat("x", 801)}, {Name: "\xff"}} {
		if _, err := s.Act(bad); err == nil {
			t.Errorf("it took %+v", bad)
		}
	}
	s.act(protocol.MaxUnanswered)
	if _, err := s.Act(protocol.Action{}); !errors.Is(err, errBacklog) || len(s.acted) != protocol.MaxUnanswered || s.acted[0] != 1 {
		t.Errorf("one too many gave %v, and it sent %v", err, s.acted)
	}
}

func TestProgressRunsUntilTheOutcome(t *testing.T) {
	s := newScript(t, spot(30, 30), "")
	s.act(1)
	from := s.header.Tick + 1
	s.tell(noNews.AddProgress(protocol.Progress{Number: 1, Title: "Chop", From: from, To: from + 10}))
	for range 5 {
		s.tell(nil)
	}
	if title, share, ok := s.Progress(); title != "Chop" || share < 0.49 || share > 0.51 || !ok {
		t.Errorf("half way, it is %q, %v, %v", title, share, ok)
	}
	s.tell(noNews.AddOutcome(protocol.Outcome{Number: 1}))
	if _, _, ok := s.Progress(); ok {
		t.Error("it goes on after the outcome")
	}
}

func TestASpawnIsKeptUnlessItIsOffTheMap(t *testing.T) {
	s := newScript(t, spot(30, 30), "")
	want := protocol.Spawn{At: terrain.Vec3{X: 20, Z: 25}, Metres: 9}
	s.tell(protocol.Add(noNews, want))
	s.tell(protocol.Add(noNews, protocol.Spawn{At: terrain.Vec3{X: -1e9}}))
	if s.Spawn() != want {
		t.Errorf("it is %+v", s.Spawn())
	}
}
