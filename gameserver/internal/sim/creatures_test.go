package sim_test

import (
	"testing"
	"time"

	"ridgeline/gameserver/internal/content"
	"ridgeline/gameserver/rules"
	"ridgeline/internal/testenv"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/shared/world"
	"ridgeline/terrain"
)

func (c *camp) until(seconds int, what string, done func() bool) {
	c.t.Helper()
	for range seconds * movement.TickRate {
		if done() {
			return
		}
		c.step()
	}
	c.t.Fatalf("after %d s, still waiting until %s", seconds, what)
}

func TestAWolfAttacksAndIsDefeated(t *testing.T) {
	c := newCamp(t)
	ann := c.arrive(1, 50, 50, content.Amounts{"axe": 1})
	wolf := c.put("wolf", 58, 50)
	var victim string
	c.OnMessage(rules.Defeated, func(_ rules.Entity, m rules.Message) error {
		victim = m.Text
		return nil
	})
	c.until(5, "it bites", func() bool { return ann.status.Health == 80 })
	ann.does(on(protocol.ActionAttack, wolf))
	c.idle(2)
	if look := ann.told.looks[wolf.ID()]; look.Health != 5 || ann.names[wolf.ID()].Name != "wolf" {
		t.Fatalf("she is told %+v", look)
	}
	ann.does(on(protocol.ActionAttack, wolf))
	c.idle(3)
	if piles := ann.piles(); len(piles) != 1 || piles[0].Pile != 3 || ann.status.XP != 7 || victim != "wolf" {
		t.Fatalf("piles %+v, %d XP, victim %q", piles, ann.status.XP, victim)
	}
	if ann.knows[wolf.ID()].Stance&protocol.Out == 0 {
		t.Error("it does not lie down")
	}
	ann.isRefused(on(protocol.ActionAttack, wolf), "nothing left")
	c.wait(5 * time.Second)
	c.idle(5)
	if _, known := ann.knows[wolf.ID()]; known || c.Thing(wolf.ID()) != nil {
		t.Error("it is still there")
	}
}

func TestADeerFleesAndComesBack(t *testing.T) {
	c := newCamp(t)
	deer := c.put("deer", 100, 100)
	c.idle(100)
	if deer.Feet() != (terrain.Vec3{X: 100, Z: 100}) {
		t.Fatal("it moved with nobody near")
	}
	ann := c.arrive(1, 96, 100, nil)
	c.until(5, "it has fled", func() bool { return deer.Feet().Sub(ann.feet()).Len() > 12 })
	c.Send(deer.ID(), rules.Message{Name: rules.Harm, Amount: 1000})
	c.until(6, "it has vanished", func() bool { return len(ann.knows) == 0 && deer.Spent() })
	ann.goTo(60, 100)
	c.wait(time.Minute)
	c.until(1, "it is back", func() bool { return ann.told.looks[deer.ID()].Health == 20 && len(ann.knows) == 1 })
}

func TestACreatureFindsItsWayRoundThingsAndCliffs(t *testing.T) {
	cliff := func(x, z int) float64 { return float64(count(x >= 70 && x <= 73 && z >= 35 && z <= 62) * 10) }
	c := newCampIn(t, testenv.Load(t, world.Load, testenv.WorldFile(t, 129, cliff, "")), campContent(t, ""))
	for i := range 5 { // a pen, open to the west
		c.Spawn("wall", terrain.Vec3{X: 55, Z: float32(44 + 3*i)}, 1<<14)
		c.put("wall", float32(53.5-3*float32(i%2)), []float32{42.5, 57.5}[i/2%2])
	}
	mule := c.put("mule", 52, 50)
	goal := terrain.Vec3{X: 90, Z: 50}
	mule.MoveTo(goal)
	last := mule.Feet()
	c.until(60, "it arrives", func() bool {
		at := mule.Feet()
		if throughWall := last.X < 55 && at.X >= 55 && at.Z > 42.5 && at.Z < 57.5; throughWall || at.Y > 1 || at.Sub(last).Len() > 0.2 {
			t.Fatalf("it went from %v to %v", last, at)
		}
		last = at
		return at.Sub(goal).Len() < 1.1
	})
}

func TestAWolfCannotBiteThroughAWall(t *testing.T) {
	c := newCamp(t)
	ann := c.arrive(1, 50, 50, nil)
	wolf := c.put("wolf", 58, 50)
	c.idle(20) // it has seen her
	for _, side := range []terrain.Vec3{{X: 0.75}, {X: -0.75}, {Z: 0.75}, {Z: -0.75}} {
		c.Spawn("wall", ann.feet().Add(side), movement.Angle(count(side.X != 0)<<14))
	}
	nearest := float32(100)
	for range 100 {
		c.step()
		nearest = min(nearest, wolf.Feet().Sub(ann.feet()).Len())
	}
	if ann.status.Health != 100 || nearest > 1.8 {
		t.Errorf("her health is %d, and it came within %g m", ann.status.Health, nearest)
	}
}

func TestLeavingNeitherEscapesAFightNorHeals(t *testing.T) {
	for name, leave := range map[string]func(camper){
		"logging out":       func(p camper) { p.ended = true },
		"joining elsewhere": func(p camper) { p.revoked = &protocol.Goodbye{Code: protocol.CodeReplaced} },
	} {
		t.Run(name, func(t *testing.T) {
			c := newCamp(t)
			ann := c.arrive(1, 50, 50, nil)
			wolf := c.put("wolf", 53, 50)
			c.until(5, "it bites", func() bool { return ann.status.Health == 80 })
			leave(ann)
			c.idle(25)
			wolf.Remove()
			if ann.released || ann.goodbye == nil {
				t.Fatal("she did not linger, or was not told goodbye")
			}
			c.until(8, "she has gone", func() bool { return ann.released })
			if again := c.arrive(1, 50, 50, nil); again.status.Health != 60 {
				t.Errorf("she is back with %d health", again.status.Health)
			}
		})
	}
}

func TestBeingKnockedOutLosesNothing(t *testing.T) {
	c := newCamp(t)
	ann := c.arrive(1, 50, 50, content.Amounts{"coin": 9, "berries": 1})
	c.Send(1, rules.Message{Name: rules.Harm, Amount: 1 << 62})
	c.idle(2)
	ann.isRefused(protocol.Action{Name: protocol.ActionConsume, From: ann.slot("berries")}, "knocked out")
	c.until(3, "she comes round", func() bool { return !ann.header.Self.Out })
	ann.does(protocol.Action{Name: protocol.ActionConsume, From: ann.slot("berries")})
	ann.has("coin", 9)
	if ann.status.Health != 65 || ann.feet().X < 190 {
		t.Errorf("she has %d health at %v", ann.status.Health, ann.feet())
	}
}
