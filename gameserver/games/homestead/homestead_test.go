package homestead

import (
	"fmt"
	"maps"
	"strings"
	"testing"
	"time"

	"ridgeline/gameserver"
	"ridgeline/gameserver/rules"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/shared/world"
	"ridgeline/terrain"
)

func parse(t *testing.T, text string) *world.World {
	t.Helper()
	w, err := world.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func rehearse(t *testing.T, w *world.World) *gameserver.Rehearsal {
	stage := gameserver.Rehearse(w, New(), 1)
	t.Cleanup(stage.Close)
	return stage
}

// hills is a world that is quicker to make than the game's own.
func hills(t *testing.T) *world.World {
	t.Helper()
	return parse(t, "name = 'Hills'\n[terrain]\nseed = 2\nsize = 257\nheight_range = 15.0\n[props]\ntrees = 0.3\nrocks = 0.3")
}

func TestTheQuestsTeachTheGameInItsOwnWorld(t *testing.T) {
	stage := rehearse(t, parse(t, WorldFile))
	var things, creatures int
	for _, thing := range stage.Game().ThingsNear(terrain.Vec3{}, terrain.MaxExtent) {
		things++
		if _, most := thing.Health(); most > 0 {
			creatures++
		}
	}
	if things < 10_000 || things > 20_000 || creatures < 200 || creatures > 800 {
		t.Errorf("the world has %d things, of which %d are creatures", things, creatures)
	}

	ann := settle(t, stage, "Ann")
	if ann.Bag().Count("coin") != 0 {
		t.Error("a newcomer has coins")
	}
	const lakeX, lakeZ = 620, 480
	if w := stage.Game().World(); w.Ground.Height(lakeX, lakeZ) > w.SeaLevel || apart(ann.Feet(), terrain.Vec3{X: lakeX, Z: lakeZ}) > 200 {
		t.Errorf("there is no lake near the village, at %v", ann.Feet())
	}
	ann.buildAHome()
	ann.driveOffTheWolves()
	const rewards, berries, seeds = 190, 6, 2 * 3
	if got := ann.Bag().Count("coin"); got != rewards+berries-seeds {
		t.Errorf("Ann has %d coins", got)
	}
	t.Logf("%d things, %d creatures; the quests took %v, with %.0f m of running", things, creatures, ann.leastTime(), ann.walked)

	ann.becomeALegend()
	if title := ann.Text("title"); title != "Chore: firewood" {
		t.Errorf("after the last quest comes %q", title)
	}
	t.Logf("with the longer ones, they took %v", ann.leastTime())
}

// standing returns the kinds of the things in the village, by id, but for the animals that stray in.
func standing(stage *gameserver.Rehearsal) map[int64]string {
	kinds := map[int64]string{}
	for _, thing := range stage.Game().ThingsNear(stage.Game().Named("well").Feet(), 22) {
		_, health := thing.Health()
		if health == 0 {
			kinds[thing.ID()] = thing.Kind()
		}
	}
	return kinds
}

func TestAHomeOutlastsARestartAndKeepsStrangersOut(t *testing.T) {
	stage := rehearse(t, hills(t))
	ann := settle(t, stage, "Ann")
	ann.buildAHome()
	ann.use(ann.nearest("chest"), protocol.ActionOpen, "", 0)
	inChest := protocol.Slot{Container: true, Index: protocol.Anywhere}
	ann.must(protocol.Action{Name: protocol.ActionMove, From: ann.Slot("coin"), To: inChest, Count: 7})
	ann.use(ann.named(giverName), "answer", "accept", 0)
	ann.hold("stone-pickaxe")
	ann.gather("iron-ore", 1, "iron-vein")
	stage.Step(trackerTicks)
	home := ann.hut.Feet()
	well := ann.named("well").Feet()
	stood := standing(stage)

	stage.Restart(New())
	ann = settle(t, stage, "Ann")
	if stands := standing(stage); !maps.Equal(stands, stood) {
		t.Errorf("the village was %v, and is %v", stood, stands)
	}
	if got := fmt.Sprint(ann.Text("title"), " ", ann.Number("taken"), ann.Number("have3")); got != "Iron 1 1" {
		t.Errorf("Ann's quest is %s", got)
	}
	chest := ann.nearest("chest")
	bed := ann.nearest("bed")
	if apart(chest.Feet(), home) > 2.5 || chest.Bag().Count("coin") != 7 || len(stage.Game().ThingsNear(home, 0.1)) == 0 {
		t.Errorf("the chest is at %v with %d coins; the hut was at %v", chest.Feet(), chest.Bag().Count("coin"), home)
	}

	bob := settle(t, stage, "Bob")
	bob.Place(home, 0)
	for action, target := range map[string]rules.Thing{protocol.ActionOpen: chest, protocol.ActionRemove: chest, "sleep": bed} {
		err := bob.Do(protocol.Action{Name: action, Target: target.ID()})
		if err == nil || strings.Contains(err.Error(), "reach") {
			t.Errorf("a stranger's %s gave %v", action, err)
		}
	}
	bob.use(bob.named("common-chest"), protocol.ActionOpen, "", 0)
	ann.use(chest, protocol.ActionOpen, "", 0)

	for _, s := range []*settler{ann, bob} {
		s.goTo(s.nearest("rock"))
		stage.Game().Send(s.ID(), rules.Message{Name: rules.Harm, Amount: 1000})
	}
	stage.Step(7 * movement.TickRate)
	if apart(ann.Feet(), bed.Feet()) > 1.5 || apart(bob.Feet(), well) > 8 || !ann.Bag().Has("spear", 1) {
		t.Errorf("Ann came round at %v, and Bob at %v; the bed is at %v, and the well at %v", ann.Feet(), bob.Feet(), bed.Feet(), well)
	}

	ann.use(bed, protocol.ActionRemove, "", 0)
	stage.Game().Send(ann.ID(), rules.Message{Name: rules.Harm, Amount: 1000})
	stage.Step(7 * movement.TickRate)
	if apart(ann.Feet(), well) > 8 {
		t.Errorf("with her bed taken up, Ann came round at %v", ann.Feet())
	}
}

func TestARewardCannotBeHadEarlyFromAfarOrTwice(t *testing.T) {
	stage := rehearse(t, hills(t))
	ann := settle(t, stage, "Ann")
	refused := func(when, text string) {
		t.Helper()
		coins := ann.Bag().Count("coin")
		if err := ann.Do(protocol.Action{Name: "answer", Text: text}); err == nil || ann.Bag().Count("coin") != coins {
			t.Errorf("%s %s gave %v", text, when, err)
		}
	}
	giver := ann.named(giverName)
	ann.goTo(giver)
	refused("before accepting", "finish")
	refused("as nonsense", "coins, please")
	ann.use(giver, "answer", "accept", 0)
	refused("twice", "accept")
	refused("with nothing done", "finish")
	ann.gather("wood", 4, "branch")
	ann.gather("stone", 4, "loose-stones")
	ann.gather("fibre", 8, "flax")
	refused("from the meadow", "finish")
	ann.use(giver, "answer", "finish", 0)
	refused("twice", "finish")
	if got := ann.Bag().Count("coin"); got != 5 {
		t.Errorf("Ann has %d coins", got)
	}
}

func TestAChoreTakesWhatIsBrought(t *testing.T) {
	stage := rehearse(t, hills(t))
	ann := settle(t, stage, "Ann")
	const firstChore = 14
	err := stage.Game().Atomically(func() error {
		ann.SetNumber("quests", firstChore)
		return ann.Bag().Add("wood", 61)
	})
	if err != nil {
		t.Fatal(err)
	}
	ann.quest("Chore: firewood", func() {})
	if wood, coins := ann.Bag().Count("wood"), ann.Bag().Count("coin"); wood != 1 || coins != 90 {
		t.Errorf("Ann has %d wood and %d coins", wood, coins)
	}
}

func TestTheTrackerSaysWhatToDoAndWhichWayToGo(t *testing.T) {
	stage := rehearse(t, hills(t))
	ann := settle(t, stage, "Ann")
	if !strings.Contains(ann.Text("hint"), "Maren") || ann.Text("way") != "Maren" {
		t.Errorf("a newcomer is told %q and %q", ann.Text("hint"), ann.Text("way"))
	}
	ann.use(ann.named(giverName), "answer", "accept", 0)
	ann.gather("wood", 4, "branch")
	ann.gather("fibre", 2, "flax")
	ann.Place(ann.named("well").Feet().Add(terrain.Vec3{X: 28, Z: 28}), 0)
	stage.Wait(time.Second)
	stage.Step(trackerTicks)
	got := fmt.Sprintln(ann.Number("have1"), ann.Number("have2"), ann.Number("have3"), ann.Number("need3"), ann.Text("way_back"))
	if got != "4 0 2 8 Village\n" || !strings.Contains(ann.Text("hint"), "loose stones") {
		t.Errorf("the tracker has %s and %q", got, ann.Text("hint"))
	}
	if way := ann.Text("way"); way != "Meadow" || apart(ann.arrow(wayOn), ann.named("meadow/flax/1").Feet()) > 15 {
		t.Errorf("the way is to %q, at %v", way, ann.arrow(wayOn))
	}
}

func TestTheTrackerLeadsBackToAHutWithNoBed(t *testing.T) {
	stage := rehearse(t, hills(t))
	ann := settle(t, stage, "Ann")
	well := ann.named("well").Feet()
	if err := stage.Game().Atomically(func() error { return ann.Bag().Add("hut", 1) }); err != nil {
		t.Fatal(err)
	}
	hut := ann.build("hut", well, 30).Feet()
	ann.Place(hut.Add(terrain.Vec3{X: 30}), 0)
	stage.Step(trackerTicks)
	arrow := ann.arrow(wayHome)
	if way := ann.Text("way_home"); way != "Home" || apart(arrow, hut) > 1 {
		t.Errorf("the way home is %q, and the arrow points at %v for a hut at %v", way, arrow, hut)
	}
}
