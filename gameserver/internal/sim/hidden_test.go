package sim_test

import (
	"math"
	"testing"

	"ridgeline/gameserver/internal/content"
	"ridgeline/gameserver/rules"
	"ridgeline/internal/testenv"
	"ridgeline/shared/loginapi"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/shared/world"
	"ridgeline/terrain"
)

const herds = "\n[kind.boar]\nmodel = 'boar'\nregrow_seconds = 30\ngrows.per_hectare = 20\n" +
	"creature = { temper = 'shy', health = 20, walk = 1.5, run = 4, roam = 25, notice = 8, gives = { wood = 1 } }\n"

// thingOracle judges by the same lines as the oracle of characters: a thing is hidden if a character standing there would be.
type thingOracle struct {
	world  *world.World
	bodies [][]movement.State // of the judged, by tick
	// Counts.
	records, leaks, inSight, misses, hidden int
}

func (o *thingOracle) judge(viewer int, at terrain.Vec3) {
	o.records++
	recent := o.bodies[max(len(o.bodies)-halfSecond-1, 0):]
	for _, bodies := range recent {
		if bodies[viewer].Feet.Sub(at).Len() <= 3 || oracleClear(o.world.Ground, eye(bodies[viewer], 2), eye(movement.State{Feet: at}, 2)) {
			return
		}
	}
	o.leaks++
}

// look counts what is in plain sight of someone who has stood still for a while, and how much of that they lack.
func (o *thingOracle) look(p *peer, near []rules.Thing) {
	for _, t := range near {
		at := t.Feet()
		_, still := p.told.stills[t.ID()]
		_, moving := p.knows[t.ID()]
		switch {
		case t.Spent():
		case oracleClear(o.world.Ground, eye(p.header.Self, 0), point{float64(at.X), float64(at.Y) + 0.5, float64(at.Z)}):
			o.inSight++
			o.misses += count(!still && !moving)
		default:
			o.hidden++
		}
	}
}

func TestNoHiddenThingIsOnTheWire(t *testing.T) {
	t.Parallel()
	w := testenv.Load(t, world.Load, testenv.GeneratedFile(t, 5, 400, 110))
	c := newCampIn(t, w, campContent(t, shrubs+"200"+herds))
	var chests []rules.Thing
	for range 1500 {
		chests = append(chests, c.Spawn("chest", w.Spawn(c.random), 0))
	}
	c.addWalkers(20, false)
	o := &thingOracle{world: w}
	for range 400 {
		i := c.random.IntN(len(chests))
		chests[i].Remove()
		chests[i] = c.Spawn("chest", w.Spawn(c.random), 0)
		chests[i].Play("swing")
		c.step()
		var bodies []movement.State
		for _, p := range c.peers {
			bodies = append(bodies, p.header.Self)
		}
		o.bodies = append(o.bodies, bodies)
		for viewer, p := range c.peers {
			o.judgeNews(viewer, p, c)
		}
	}
	for _, p := range c.peers {
		p.walker = nil
	}
	c.idle(8 * movement.TickRate)
	for _, p := range c.peers {
		o.look(p, c.ThingsNear(p.feet(), 0.7*w.ViewRadius))
	}
	t.Logf("%d records, %d leaks; %d in sight, %d missed; %d hidden", o.records, o.leaks, o.inSight, o.misses, o.hidden)
	if o.records < 20000 || min(o.inSight, o.hidden) < 2000 {
		t.Error("too little happened to judge by")
	}
	if o.leaks > 0 || 1000*o.misses > o.inSight {
		t.Errorf("%d leaks and %d misses", o.leaks, o.misses)
	}
}

func (o *thingOracle) judgeNews(viewer int, p *peer, c *camp) {
	for _, thing := range p.told.fresh {
		o.judge(viewer, thing.At)
	}
	for _, event := range p.told.events {
		if subject := c.Thing(event.Subject); subject != nil {
			o.judge(viewer, subject.Feet())
		}
	}
	for id := range p.updated {
		if id >= protocol.FirstThingID {
			o.judge(viewer, p.knows[id].Feet())
		}
	}
	p.told.fresh = nil
	p.told.events = nil
}

func TestAChangeOutOfSightIsWithheld(t *testing.T) {
	c := newCampIn(t, testenv.Load(t, world.Load, testenv.RidgeFile(t)), campContent(t, ""))
	ann := c.arrive(1, 90, 64, nil)
	bell, chest := c.put("bell", 95, 64), c.put("chest", 95, 70)
	c.idle(2)
	ann.goTo(35, 64)
	bell.SetNumber("rung", 1)
	chest.Remove()
	wolf := c.put("mule", 95, 60)
	c.put("wall", 100, 64)
	ann.told.fresh = nil
	c.idle(100)
	if len(ann.told.fresh)+len(ann.knows) != 0 {
		t.Fatalf("over the ridge, she is told of %+v and %v", ann.told.fresh, ann.knows)
	}
	ann.isRefused(on(protocol.ActionAttack, wolf), "out of reach")
	ann.isRefused(protocol.Action{Name: protocol.ActionAttack, Target: 999}, "out of reach")

	ann.goTo(64, 64)
	c.idle(5)
	_, chestKnown := ann.told.stills[chest.ID()]
	if chestKnown || len(ann.told.stills) != 2 || ann.told.stills[bell.ID()].Values[0].Number != 1 || len(ann.knows) != 1 {
		t.Errorf("from its top, she is told of %+v", ann.told.stills)
	}
}

func TestFieldsAreToldOnlyToThoseWhomTheyName(t *testing.T) {
	c := newCamp(t)
	ann, bob := c.arrive(1, 50, 50, nil), c.arrive(2, 55, 50, nil)
	ann.player.SetNumber("fame", 1)
	ann.player.SetNumber("mood", 2)
	ann.player.SetText("secret", "hush")
	ann.player.Tell("Only you.")
	c.idle(3)
	own, others := ann.told.looks[1].Values, bob.told.looks[1].Values
	toldAll := len(own) == 2 && own[0].Number+own[1].Number == 3
	toldOne := len(others) == 1 && others[0].Number == 1
	if !toldAll || !toldOne || len(ann.heard) != 1 || bob.heard != nil {
		t.Errorf("she is told %+v, and he %+v", own, others)
	}
}

func TestThingsKeepToTheBudgetAndAreForgottenBehind(t *testing.T) {
	c := newCampIn(t, flatWorld(t), campContent(t, shrubs+"2000"))
	ann := c.arrive(1, 5, 128, content.Amounts{"coin": 1})
	const ticks = 48 * movement.TickRate
	c.run(ticks, ann.peer, goEast)
	if perSecond := ann.bytes * movement.TickRate / ticks; perSecond > ampleBudget/2 {
		t.Errorf("she was sent %d bytes a second", perSecond)
	}
	for _, thing := range ann.told.stills {
		if metres := math.Abs(float64(thing.At.X - ann.feet().X)); metres > 150 {
			t.Fatalf("she knows of a thing %g m behind", metres)
		}
	}
	for _, thing := range c.ThingsNear(ann.feet(), 15) {
		if _, known := ann.told.stills[thing.ID()]; !known {
			t.Fatalf("she does not know of the thing at %v", thing.Feet())
		}
	}
}

func TestAClientThatFallsBehindMissesNoChange(t *testing.T) {
	c := newCamp(t)
	ann := c.arrive(1, 50, 50, nil)
	chest := c.put("chest", 55, 50)
	ann.stalled = true
	c.idle(40)
	chest.Remove()
	bell := c.put("bell", 100, 100)
	ann.mail = []loginapi.Mail{{ID: 1, Kind: "coin", Count: 3}}
	c.idle(40)
	ann.stalled = false
	c.idle(100)
	ann.has("coin", 3)
	if _, known := ann.told.stills[bell.ID()]; !known || len(ann.told.stills) != 1 {
		t.Errorf("she knows of %+v", ann.told.stills)
	}
}
