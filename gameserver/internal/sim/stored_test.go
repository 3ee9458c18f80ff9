package sim_test

import (
	"maps"
	"reflect"
	"strings"
	"testing"
	"time"

	"ridgeline/gameserver/internal/content"
	"ridgeline/gameserver/rules"
	"ridgeline/internal/testenv"
	"ridgeline/shared/protocol"
	"ridgeline/shared/world"
	"ridgeline/terrain"
)

func TestAllIsAsItWasAfterACrash(t *testing.T) {
	c := newCamp(t)
	ann := c.arrive(1, 50, 50, content.Amounts{"hut": 1, "chest": 1, "axe": 1, "coin": 5})
	ann.places("hut", 50, 49)
	turned := ann.placing("chest", 49, 48)
	turned.Yaw = -1 << 14
	ann.does(turned)
	chest := c.ThingsNear(terrain.Vec3{X: 49, Z: 48}, 0.1)[0]
	ann.player.Bag().Item("axe").SetNumber("notches", 2)
	ann.player.SetText("secret", "a\x00b\xff")
	ann.player.SetNumber("mood", 3)
	ann.does(protocol.Action{Name: "pray"})
	ann.does(on(protocol.ActionOpen, chest))
	ann.does(ann.stowing("axe", 1))
	bell := c.Ensure("bell", "bell", terrain.Vec3{X: 60, Z: 50}, 12345)
	bell.SetNumber("rung", 8)
	c.idle(3)

	c.crash()
	again := c.arrive(1, 50, 50, nil)
	if c.Ensure("bell", "bell", terrain.Vec3{}, 0).ID() != bell.ID() {
		t.Error("there is a second bell")
	}
	again.does(on(protocol.ActionOpen, chest))
	again.isRefused(protocol.Action{Name: "pray"}, "again in 1h")
	if !reflect.DeepEqual(again.told.stills, ann.told.stills) || len(ann.told.stills) != 3 {
		t.Errorf("the things were %+v\nand are %+v", ann.told.stills, again.told.stills)
	}
	if !reflect.DeepEqual(again.told.bag, ann.told.bag) || !reflect.DeepEqual(again.told.window, ann.told.window) {
		t.Errorf("the bag is %+v, and the chest %+v", again.told.bag, again.told.window)
	}
	if again.player.Text("secret") != "ab" || again.player.Number("mood") != 0 {
		t.Errorf("her secret is %q, and her mood %d", again.player.Text("secret"), again.player.Number("mood"))
	}
}

func TestWhatTheContentNoLongerNamesIsKept(t *testing.T) {
	c := newCamp(t)
	ann := c.arrive(1, 50, 50, content.Amounts{"tunic": 1, "wood": 30, "hut": 1})
	ann.player.SetNumber("fame", 9)
	ann.places("hut", 50, 49)
	whole := c.content

	c.content = campContent(t, "", "kind.tunic", "kind.coat", "kind.hut", "kind.cabin", "fame =", "glory =", "bag = 6", "bag = 3")
	c.crash()
	ann = c.arrive(1, 50, 50, nil)
	testenv.Must(t, ann.player.Bag().Remove("wood", 1))
	c.idle(2)
	for _, name := range []string{"tunic", "hut", "fame"} {
		if !strings.Contains(c.log.String(), "name="+name) {
			t.Errorf("%s is not reported in %s", name, &c.log)
		}
	}

	c.content = whole
	c.crash()
	ann = c.arrive(1, 50, 50, nil)
	ann.has("tunic", 1)
	ann.has("wood", 29)
	if ann.player.Number("fame") != 9 || len(ann.told.stills) != 1 {
		t.Errorf("her fame is %d, and she knows of %v", ann.player.Number("fame"), ann.told.stills)
	}
}

func TestTimersRunByTheWallClock(t *testing.T) {
	c := newCamp(t)
	ann := c.arrive(1, 50, 50, content.Amounts{"sprout": 1})
	ann.places("sprout", 50, 48)
	bell := c.put("bell", 60, 50)
	bell.SetTimer("toll", time.Minute)
	bell.SetTimer("toll", 2*time.Hour)
	c.idle(1)

	c.now = c.now.Add(90 * time.Minute)
	c.crash()
	tolls := 0
	c.OnTimer("toll", func(rules.Thing) error {
		tolls++
		return nil
	})
	ann, bob := c.arrive(1, 50, 50, nil), c.arrive(2, 51, 50, nil)
	wheat := c.ThingsNear(terrain.Vec3{X: 50, Z: 48}, 1)[0]
	bob.isRefused(on(protocol.ActionGather, wheat), "belongs to Ann")
	ann.does(on(protocol.ActionGather, wheat))
	early := tolls
	c.wait(time.Hour)
	c.wait(time.Hour)
	if early != 0 || tolls != 1 || len(c.vault.Things) != 1 {
		t.Errorf("it tolled %d times, %d of them early, and %d things are stored", tolls, early, len(c.vault.Things))
	}
}

func TestOnlyFelledSceneryIsSentOrStored(t *testing.T) {
	w := testenv.Load(t, world.Load, testenv.WorldFile(t, 129, testenv.Flat, "[props]\ntrees = 1"))
	c := newCampIn(t, w, campContent(t, ""))
	prop := w.Props[len(w.Props)/2]
	fell := protocol.Action{Name: protocol.ActionGather, Target: protocol.WildID(prop.X, prop.Z)}
	ann := c.arrive(1, prop.X+1.2, prop.Z, content.Amounts{"axe": 1, "coin": 1})
	ann.does(protocol.Action{Name: protocol.ActionHold, From: ann.slot("coin")})
	ann.isRefused(fell, "axe")
	ann.does(protocol.Action{Name: protocol.ActionHold, From: ann.slot("axe")})
	began := ann.header.Tick
	ann.does(fell)
	if took := ann.header.Tick - began; took < 10 || took > 12 || len(ann.told.stills) != 0 {
		t.Fatalf("it took %d ticks, and she is told of %v", took, ann.told.stills)
	}
	ann.does(fell)
	ann.isRefused(fell, "nothing left")
	ann.has("wood", 4)

	c.crash()
	ann = c.arrive(1, prop.X+1.2, prop.Z, nil)
	if !ann.told.stills[fell.Target].Spent || len(c.vault.Things) != 1 {
		t.Fatalf("she is told of %v", ann.told.stills)
	}
	c.wait(time.Minute)
	if len(ann.told.stills)+len(c.vault.Things) != 0 {
		t.Fatalf("once it has grown back, she is told of %v and %v is stored", ann.told.stills, c.vault.Things)
	}
	ann.does(fell)
	ann.has("axe", 0) // its third use
}

const shrubs = "[kind.bush]\nmodel = 'bush'\nregrow_seconds = 60\ngather = { seconds = 0.5, gives = { berries = 1 } }\ngrows.per_hectare = "

func TestWhatGrowsIsTheSameAtEachStartAndWaitsUnderAHut(t *testing.T) {
	c := newCampIn(t, flatWorld(t), campContent(t, shrubs+"300"))
	ann := c.arrive(1, 50, 50, content.Amounts{"hut": 1})
	c.idle(300)
	if all := len(c.ThingsNear(terrain.Vec3{}, 1000)); all < 1800 || all > 2100 { // 6.5 hectares
		t.Errorf("%d grew", all)
	}
	before := maps.Clone(ann.told.stills)
	bush := c.ThingsNear(terrain.Vec3{X: 70, Z: 50}, 8)[0]
	c.crash()
	ann = c.arrive(1, 50, 50, nil)
	c.idle(300)
	if !reflect.DeepEqual(before, ann.told.stills) || len(before) < 400 {
		t.Fatalf("she knew of %d and knows of %d", len(before), len(ann.told.stills))
	}

	bush = c.Thing(bush.ID())
	ann.goTo(bush.Feet().X, bush.Feet().Z+4)
	hut := ann.places("hut", bush.Feet().X, bush.Feet().Z)
	c.wait(time.Hour)
	under := bush.Spent()
	hut.Remove()
	c.wait(time.Hour)
	if !under || bush.Spent() {
		t.Errorf("spent under the hut: %t; after it: %t", under, bush.Spent())
	}
}
