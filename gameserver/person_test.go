package gameserver_test

import (
	"testing"

	"ridgeline/gameserver"
	"ridgeline/internal/testenv"
	"ridgeline/shared/movement"
	"ridgeline/shared/world"
)

func TestRulesLearnWhichWayAPlayerFaces(t *testing.T) {
	r := gameserver.Rehearse(testenv.Load(t, world.Load, testenv.WorldFile(t, 65, testenv.Flat, "")), nil, 1)
	defer r.Close()
	ann := r.Join("Ann")
	for _, facing := range []movement.Angle{5000, -20000} {
		ann.Place(ann.Feet(), facing)
		r.Step(2)
		if ann.Facing() != facing {
			t.Errorf("she faces %d; want %d", ann.Facing(), facing)
		}
	}
}
