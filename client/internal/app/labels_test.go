package app

import (
	"testing"

	"ridgeline/shared/protocol"
	"ridgeline/terrain"
)

func TestANameIsHiddenByAHutButNotByATrunk(t *testing.T) {
	box := terrain.Box{Low: terrain.Vec3{X: -1, Z: -1}, High: terrain.Vec3{X: 1, Y: 3, Z: 1}}
	const trunk, hut = 1, 2
	c := &protocol.Catalogue{Kinds: []protocol.ThingKind{{Solids: []terrain.Box{box}}, {Solids: []terrain.Box{box, box}}}}
	things := []protocol.Thing{{Kind: trunk, At: terrain.Vec3{X: -5}}, {Kind: hut, At: terrain.Vec3{X: 5}}}
	for x, want := range map[float32]bool{-10: false, 3: false, 10: true} {
		if got := walledOff(things, c, terrain.Vec3{Y: 2}, terrain.Vec3{X: x, Y: 2}); got != want {
			t.Errorf("at x = %g, it is hidden: %t", x, got)
		}
	}
}
