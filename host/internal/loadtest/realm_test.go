package loadtest

import (
	"slices"
	"strings"
	"testing"

	"ridgeline/internal/testenv"
	"ridgeline/shared/loginapi"
	"ridgeline/shared/world"
	"ridgeline/terrain"
)

func TestARealmIsPickedByName(t *testing.T) {
	servers := []loginapi.Server{
		{ID: 1, Name: "home"},
		{ID: 2, Realm: "home", World: "Isle"},
		{ID: 3, Realm: "home", World: "Moor"},
		{ID: 4, Realm: "home", World: "Isle"},
	}
	picked, err := pickRealm(Config{Realm: "home"}, servers)
	if err != nil || !slices.Equal(picked, []loginapi.Server{servers[1], servers[3]}) {
		t.Errorf("it picked %+v, %v", picked, err)
	}
	if _, err := pickRealm(Config{Realm: "hoem"}, servers); err == nil || !strings.HasSuffix(err.Error(), `there are ["home"]`) {
		t.Errorf("a mistyped name gives %v", err)
	}
	if _, err := pickRealm(Config{Realm: "home"}, servers[:1]); err == nil || !strings.Contains(err.Error(), "game --realm home") {
		t.Errorf("with no realm running, the error is %v", err)
	}
}

func TestTradersMeetAtTheNearestBorderIfThereIsOne(t *testing.T) {
	start := terrain.Vec3{X: 20, Z: 100}
	for size, want := range map[int]terrain.Vec3{129: start, 257: {X: 20, Z: 128}} {
		w := testenv.Load(t, world.Load, testenv.WorldFile(t, size, testenv.Flat, ""))
		if got := nearestBorder(start, w); got != want {
			t.Errorf("in a world of %d samples, they meet at %v; want %v", size, got, want)
		}
	}
}
