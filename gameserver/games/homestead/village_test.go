package homestead

import (
	"fmt"
	"testing"

	"ridgeline/internal/testenv"
	"ridgeline/shared/movement"
	"ridgeline/shared/world"
)

const noSea = 0

func generated(t *testing.T, seed, size int, heightRange, seaLevel float64) *world.World {
	t.Helper()
	const text = "name = 'Test'\n[terrain]\nseed = %d\nsize = %d\nheight_range = %f\n%s\n[props]\ntrees = %f\nrocks = 0.5"
	sea := ""
	if seaLevel != noSea {
		sea = fmt.Sprintf("sea_level = %f", seaLevel)
	}
	return parse(t, fmt.Sprintf(text, seed, size, heightRange, sea, float64(seed%3)/2))
}

func TestTheQuestsCanBePlayedOnAnyLand(t *testing.T) {
	for name, w := range map[string]*world.World{
		"flat":      generated(t, 3, 257, 0.01, noSea),
		"small":     generated(t, 4, 129, 10, noSea),
		"steep":     generated(t, 6, 385, 90, noSea),
		"islands":   generated(t, 7, 385, 40, 14),
		"thickwood": generated(t, 5, 257, 20, 1),
	} {
		t.Run(name, func(t *testing.T) {
			ann := settle(t, rehearse(t, w), "Ann")
			ann.buildAHome()
			ann.driveOffTheWolves()
			t.Log(ann.leastTime())
		})
	}
}

func TestTheQuestsCanBePlayedOnRealMountains(t *testing.T) {
	testenv.Long(t)
	ann := settle(t, rehearse(t, testenv.Load(t, world.Load, testenv.WashingtonFile(t))), "Ann")
	ann.buildAHome()
	ann.driveOffTheWolves()
	t.Log(ann.leastTime())
}

func TestTheQuestsCanBePlayedOnManyLands(t *testing.T) {
	testenv.Long(t)
	for seed := range 20 {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			heightRange := float64(20 + 5*seed)
			ann := settle(t, rehearse(t, generated(t, seed+10, 513, heightRange, heightRange*float64(seed%4)/10)), "Ann")
			ann.buildAHome()
			ann.driveOffTheWolves()
			t.Log(ann.leastTime())
		})
	}
}

// Where there is no room to play, the game still starts, with all that the quests need.
func TestAVillageIsFoundedOnHopelessLand(t *testing.T) {
	for name, w := range map[string]*world.World{
		"a speck": generated(t, 1, 3, 1, noSea),
		"a yard":  generated(t, 2, 33, 3, noSea),
		"cliffs":  generated(t, 3, 129, 400, noSea),
		"a reef":  generated(t, 4, 129, 20, 15),
	} {
		t.Run(name, func(t *testing.T) {
			stage := rehearse(t, w)
			ann := settle(t, stage, "Ann")
			stage.Step(movement.TickRate)
			for _, name := range []string{giverName, "stall", "workbench", "meadow/flax/8", "quarry/iron-vein/5", "den/wolf/3"} {
				if thing := ann.named(name); thing == nil || !w.Contains(thing.Feet()) {
					t.Errorf("%s is missing, or off the map", name)
				}
			}
		})
	}
}

func TestWolvesLeaveTheVillageAloneEvenWhenTheyLiveInIt(t *testing.T) {
	stage := rehearse(t, generated(t, 2, 25, 2, noSea))
	ann := settle(t, stage, "Ann")
	ann.goTo(ann.named("den/wolf/1"))
	stage.Step(10 * movement.TickRate)
	if health, most := ann.Health(); health < most {
		t.Errorf("Ann has %d health, %.0f m from the well", health, apart(ann.Feet(), ann.named("well").Feet()))
	}
}
