package sim_test

import (
	"testing"

	"ridgeline/gameserver/rules"
	"ridgeline/internal/testenv"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/shared/world"
	"ridgeline/terrain"
)

// bareRules do nothing but hand the game to a test.
type bareRules struct{ game rules.Game }

func (b *bareRules) Start(g rules.Game) { b.game = g }
func (*bareRules) Join(rules.Player)    {}
func (*bareRules) Leave(rules.Player)   {}
func (*bareRules) Tick()                {}

func bareArena(t *testing.T, budget int) (*arena, rules.Game) {
	mode := &bareRules{}
	config := configFor(testenv.Load(t, world.Load, testenv.WorldFile(t, 129, testenv.Ridge, "")), budget)
	config.Rules = mode
	return newArena(t, config), mode.game
}

func zoneAt(x float32) protocol.Marker {
	return protocol.Marker{Kind: protocol.Zone, Present: true, At: terrain.Vec3{X: x, Z: 64}, Radius: 1}
}

func TestMarkersHoldUpNoOtherNews(t *testing.T) {
	const count = 1000
	a, game := bareArena(t, ampleBudget)
	var markers []*protocol.Marker
	for range count {
		markers = append(markers, game.AddMarker(zoneAt(30)))
	}
	p := a.joinAt(40, 64)
	a.idle(2)
	p.says = []protocol.Chat{{Channel: protocol.Say, Text: "hello"}}
	game.Players()[0].Status().Score = 7
	a.step()
	if len(p.heard) != 1 || p.status.Score != 7 || len(p.markers) == count {
		t.Errorf("with %d markers known, it has heard %v and its score is %d", len(p.markers), p.heard, p.status.Score)
	}

	// The first hundred change in every tick, which is more than the budget carries.
	for range 6 * movement.TickRate {
		for _, m := range markers[:100] {
			m.Radius += 0.01
		}
		a.step()
	}
	if len(p.markers) != count {
		t.Errorf("it knows %d of %d markers", len(p.markers), count)
	}
}

func TestARemovedMarkerGoesForEveryoneAndItsNumberIsReused(t *testing.T) {
	a, game := bareArena(t, ampleBudget)
	first := game.AddMarker(zoneAt(30))
	hidden := a.joinAt(100, 64)
	hidden.features = protocol.FeatureMarkerRemoval
	older := a.joinAt(40, 64)
	a.idle(2)

	first.Remove()
	a.step()
	if m := hidden.markers[0]; m.Kind != protocol.Removed || m.Present {
		t.Errorf("behind the ridge it is %+v", m)
	}
	if m := older.markers[0]; m.Kind == protocol.Removed || m.Present {
		t.Errorf("a client without the feature has %+v", m)
	}

	for i := range 100 {
		m := game.AddMarker(zoneAt(float32(i)))
		a.step()
		if got := hidden.markers[0]; len(hidden.markers) != 1 || got != *m {
			t.Fatalf("it knows %v; want only %v", hidden.markers, *m)
		}
		m.Remove()
		a.step()
	}
}
