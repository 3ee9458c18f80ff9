package sim_test

import (
	"errors"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"ridgeline/gameserver/internal/content"
	"ridgeline/gameserver/internal/sim"
	"ridgeline/gameserver/rules"
	"ridgeline/internal/testenv"
	"ridgeline/shared/building"
	"ridgeline/shared/loginapi"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/shared/world"
	"ridgeline/terrain"
)

// The border between the first two servers is at x = 128.
func twoServers(t *testing.T, replacements ...string) *cluster {
	return newCluster(t, flatWorld(t), campContent(t, "", replacements...), 2, westAndEast)
}

func (c *cluster) meet() (west, east *traveller) {
	west, east = c.join(0, 127, 50), c.join(1, 129, 50)
	c.until(1, "they see each other", func() bool { return west.sees(east.id) && east.sees(west.id) })
	return west, east
}

func TestPlayersOnTwoServersSeeBumpAndHearEachOther(t *testing.T) {
	c := twoServers(t)
	ann, bob := c.meet()
	far := c.join(1, 250, 250)
	ann.steer = always(goEast)
	c.idle(2)
	ann.steer = always(movement.Input{Buttons: movement.Forward | movement.Crouch, Yaw: goEast.Yaw})
	c.idle(20)
	if gap := bob.feet().X - ann.feet().X; gap < 0.6 || gap > 0.7 || bob.knows[ann.id].Stance&protocol.Crouched == 0 {
		t.Errorf("she stopped %g m short, and he sees %+v", gap, bob.knows[ann.id])
	}

	ann.says = []protocol.Chat{
		{Channel: protocol.Say, Text: "near"},
		{Channel: protocol.Global, Text: "all"},
		{Channel: protocol.Whisper, To: "walker3", Text: "psst"},
		{Channel: protocol.Whisper, To: "*", Text: "lost"},
	}
	c.idle(25)
	for who, want := range map[*traveller]string{
		ann: "near all psst Not sent: nobody named * is online.",
		bob: "near all",
		far: "all psst",
	} {
		var texts []string
		for _, line := range who.lines {
			texts = append(texts, line.Text)
		}
		if got := strings.Join(texts, " "); got != want {
			t.Errorf("%s heard %q", who.name, got)
		}
	}
	bob.ended = true
	c.until(0.3, "he has gone", func() bool { return !ann.sees(bob.id) })
}

// The runner circles the corner of four tiles, each of another server, and is watched from all four.
func TestARunnerCrossesAThousandBordersUnnoticed(t *testing.T) {
	t.Parallel()
	c := newCluster(t, flatWorld(t), campContent(t, ""), 4, fourCorners)
	runner := c.join(0, 128, 108)
	var watchers []*traveller
	for i := range 4 {
		watchers = append(watchers, c.join(i, float32(124+i%2*8), float32(124+i/2*8)))
	}
	c.idle(10)
	testenv.Must(t, runner.player().Bag().Add("coin", 7))
	runner.player().SetNumber("mood", 5)
	steps := 0
	runner.steer = func() movement.Input {
		steps++
		const radius = 20
		in := movement.Input{Buttons: movement.Forward, Yaw: movement.AngleOf(math.Pi/2 + float64(steps)*0.25/radius)}
		if steps%37 == 0 {
			in.Buttons |= movement.Jump
		}
		return in
	}
	for runner.crossings < 1000 {
		before := watchers[steps%4].knows[runner.id].Feet()
		watcher := watchers[steps%4]
		c.step()
		for _, w := range watchers {
			if !w.sees(runner.id) || len(w.knows) != 4 {
				t.Fatalf("at crossing %d, %s knows %v", runner.crossings, w.name, w.knows)
			}
		}
		if jump := watcher.knows[runner.id].Feet().Sub(before); math.Hypot(float64(jump.X), float64(jump.Z)) > 1.1 {
			t.Fatalf("at crossing %d it was seen to jump by %v", runner.crossings, jump)
		}
		if len(runner.unacked) > 1 || steps > 200_000 {
			t.Fatalf("at crossing %d and step %d, %d inputs wait", runner.crossings, steps, len(runner.unacked))
		}
	}
	if runner.correction != 0 || c.vault.total("coin") != 7 || runner.player().Number("mood") != 5 {
		t.Errorf("it was corrected by %g m, and %d coins are stored", runner.correction, c.vault.total("coin"))
	}
	if watchers[0].entries[runner.id] != 1 {
		t.Errorf("it entered %d times", watchers[0].entries[runner.id])
	}
}

type visits struct{ joins, leaves *int }

func (v visits) Start(g rules.Game) {
	g.Ensure("bell", "bell", terrain.Vec3{X: 130 + g.Random().Float32(), Z: 52}, 0)
}
func (v visits) Join(rules.Player)  { *v.joins++ }
func (v visits) Leave(rules.Player) { *v.leaves++ }
func (v visits) Tick()              {}

func TestRulesKnowNothingOfServers(t *testing.T) {
	var joins, leaves int
	c := emptyCluster(t, flatWorld(t), campContent(t, ""))
	c.rules = func() rules.Rules { return visits{&joins, &leaves} }
	c.start(2, westAndEast)
	late := c.addShard()
	for _, s := range c.shards {
		s.OnAction("ring", func(a rules.Action) error {
			a.Target.SetNumber("rung", a.Target.Number("rung")+1)
			a.Target.Play("swing")
			return a.Actor.Bag().Add("coin", 1)
		})
	}
	bell := late.Named("bell")
	ann, cat := c.join(0, 127.5, 52), c.join(0, 120, 52)
	c.idle(20)
	ann.does(on("ring", bell))
	c.idle(3)
	if ann.on != c.shards[1] || len(c.vault.Things) != 1 || c.vault.total("coin") != 1 || joins != 2 || leaves != 0 {
		t.Errorf("%d things and %d coins are stored, after %d joins and %d leaves",
			len(c.vault.Things), c.vault.total("coin"), joins, leaves)
	}
	if len(cat.told.stills) != 1 || cat.told.stills[bell.ID()].Values[0].Number != 1 || len(cat.told.events) != 1 {
		t.Errorf("from over the border, Cat is told of %+v and %+v", cat.told.stills, cat.told.events)
	}

	err := c.shards[0].Atomically(func() error { return c.shards[0].Named("bell").Bag().Remove("coin", 1) })
	if _, refusal := errors.AsType[rules.Refusal](err); err == nil || refusal || !strings.Contains(err.Error(), "another server") {
		t.Errorf("changing a ghost gave %v", err)
	}
}

// sniper has whoever pulls the trigger shoot, and harm whom they hit.
type sniper struct {
	bareRules
	awarding error
}

func (s *sniper) Tick() {
	for _, p := range s.game.Players() {
		aim, pulled := p.Trigger()
		if !pulled {
			continue
		}
		victim := s.game.Shoot(p, aim, func(rules.Player) bool { return true })
		s.game.Send(victim.ID(), rules.Message{Name: rules.Harm, From: p.ID(), Amount: 7})
		s.awarding = s.game.Atomically(func() error {
			victim.Award(1)
			return nil
		})
	}
}

func TestAShotAcrossABorderIsSeenAndFelt(t *testing.T) {
	var modes []*sniper
	c := emptyCluster(t, flatWorld(t), campContent(t, ""))
	c.rules = func() rules.Rules {
		modes = append(modes, &sniper{})
		return modes[len(modes)-1]
	}
	c.start(2, westAndEast)
	ann, bob := c.meet()
	ann.steer = always(movement.Input{Yaw: goEast.Yaw, Buttons: movement.Fire})
	c.step()
	ann.steer = nil
	c.idle(10)
	want := []protocol.Beam{{Shooter: ann.id, Victim: bob.id, Yaw: goEast.Yaw}}
	health, most := bob.player().Health()
	if !slices.Equal(bob.beams, want) || health != most-7 {
		t.Errorf("he saw %+v, and has %d of %d health", bob.beams, health, most)
	}
	if err := modes[0].awarding; err == nil || !strings.Contains(err.Error(), "another server") {
		t.Errorf("awarding a ghost gave %v", err)
	}
}

func TestTwoServersPlayersOpenOneChest(t *testing.T) {
	c := twoServers(t)
	ann, bob := c.meet()
	chest := c.shards[1].put("chest", 128.5, 52)
	testenv.Must(t, chest.Bag().Add("axe", 1))
	c.idle(3)
	for _, p := range []*traveller{ann, bob} {
		p.does(on(protocol.ActionOpen, chest))
	}
	bob.ask(taking(0, 1))
	exactlyOne(t, ann.try(taking(0, 1)), bob.outcomes[len(bob.outcomes)-1].Refusal)
	if c.vault.total("axe") != 1 || ann.on != bob.on {
		t.Errorf("%d axes are stored", c.vault.total("axe"))
	}
}

func TestTradersMeetOnTheServerOfTheLowerID(t *testing.T) {
	for _, lowerAsks := range []bool{true, false} {
		c := twoServers(t)
		first, second := c.meet()
		testenv.Must(t, second.player().Bag().Add("coin", 5))
		asker, asked := first, second
		if !lowerAsks {
			asker, asked = second, first
		}
		asker.does(protocol.Action{Name: protocol.ActionTrade, Target: asked.id})
		asked.does(protocol.Action{Name: protocol.ActionTrade, Target: asker.id})
		second.does(protocol.Action{Name: protocol.ActionOffer, From: second.slot("coin"), Count: 5})
		for _, p := range []*traveller{first, second} {
			p.does(protocol.Action{Name: protocol.ActionAccept, Count: p.told.trade.Version})
		}
		if first.crossings != 0 || second.crossings != 1 || first.player().Bag().Count("coin") != 5 {
			t.Errorf("they crossed %d and %d times", first.crossings, second.crossings)
		}
	}
}

func TestEachBlowAcrossABorderLandsOnce(t *testing.T) {
	c := twoServers(t, "quota = 4", "fight_each_other = true", "health = 100", "health = 10000")
	ann, bob := c.meet()
	c.lossPercent = 30
	steps := 0
	bob.steer = func() movement.Input { // to and fro, so that he is handed over now and then
		steps++
		return []movement.Input{goEast, goWest, goWest, goEast}[steps/45%4]
	}
	ann.steer = func() movement.Input { return []movement.Input{goEast, goWest}[count(bob.feet().X < ann.feet().X)] }
	ann.player().Place(terrain.Vec3{X: 127, Z: 51}, 0)
	ann.peer.features = protocol.FeatureThings // so she stays on her server
	landed := 0
	for range 100 {
		landed += count(ann.try(protocol.Action{Name: protocol.ActionAttack, Target: bob.id}) == "")
	}
	bob.steer = nil
	c.lossPercent = 0
	c.idle(40)
	if harm := 10000 - int(bob.status.Health); harm != 10*landed || landed < 95 || bob.crossings < 5 {
		t.Errorf("%d blows landed and did %d harm, over %d crossings", landed, harm, bob.crossings)
	}
}

func TestACreatureFightsAcrossABorder(t *testing.T) {
	c := twoServers(t)
	ann := c.join(0, 120, 50)
	wolf := c.shards[1].put("wolf", 130, 50)
	c.until(5, "it bites", func() bool { return ann.status.Health == 80 })
	for range 3 {
		ann.does(on(protocol.ActionAttack, wolf))
	}
	c.until(1, "she is rewarded", func() bool { return ann.status.XP == 7 && len(camper{peer: ann.peer}.piles()) == 1 })
	ann.does(protocol.Action{Name: protocol.ActionPickUp, Target: camper{peer: ann.peer}.piles()[0].ID}) // it fell on her side
	if ann.crossings != 0 || c.vault.total("wood") != 3 {
		t.Errorf("she crossed %d times, and %d wood is stored", ann.crossings, c.vault.total("wood"))
	}
	c.until(8, "it has gone", func() bool { return !ann.sees(wolf.ID()) })
}

func TestACreatureThatIsSentOverABorderChangesServer(t *testing.T) {
	c := twoServers(t)
	ann := c.join(1, 140, 60)
	mule := c.shards[0].put("mule", 120, 50)
	mule.MoveTo(terrain.Vec3{X: 140, Z: 50})
	c.until(10, "it is stored there", func() bool { return c.vault.Things[mule.ID()].X == 140 })
	c.idle(60)
	if !ann.sees(mule.ID()) || len(ann.knows) != 1 || c.shards[1].Thing(mule.ID()) == nil {
		t.Errorf("she knows %v", ann.knows)
	}
}

func TestATileChangesOwnerWithItsThings(t *testing.T) {
	c := newCluster(t, flatWorld(t), campContent(t, shrubs+"100"), 2, westAndEast)
	ann, bob := c.join(0, 100, 50), c.join(1, 135, 50)
	c.idle(100)
	testenv.Must(t, errors.Join(ann.player().Bag().Add("chest", 1), ann.player().Bag().Add("coin", 9)))
	c.idle(2)
	ann.does(protocol.Action{Name: protocol.ActionPlace, From: ann.slot("chest"), X: 100, Z: 52})
	near := ann.on.ThingsNear(terrain.Vec3{X: 100, Z: 52}, 20)
	chest := near[slices.IndexFunc(near, func(t rules.Thing) bool { return t.Kind() == "chest" })]
	bush := near[slices.IndexFunc(near, func(t rules.Thing) bool { return t.Kind() == "bush" && !t.Spent() })]
	testenv.Must(t, ann.player().Bag().Give(chest.Bag(), "coin", 9))
	bush.Remove()
	c.idle(5)
	seen := maps.Clone(bob.told.stills)
	if !seen[bush.ID()].Spent || !bob.sees(chest.ID()) {
		t.Fatal("Bob is not told of what she has done")
	}

	c.move(loginapi.Tile{}, c.shards[1])
	c.until(2, "she has followed her tile", func() bool { return ann.on == c.shards[1] })
	ann.does(on(protocol.ActionOpen, chest))
	ann.does(taking(0, 9))
	if !maps.EqualFunc(seen, bob.told.stills, func(a, b protocol.Thing) bool { return a.Spent == b.Spent }) {
		t.Error("Bob has noticed")
	}
	c.until(61, "the bush grows back", func() bool { return !bob.told.stills[bush.ID()].Spent })
}

func TestTheMapsFarEdgeBelongsToTheLastTile(t *testing.T) {
	c := twoServers(t)
	if len(c.owners) != 4 {
		t.Fatalf("a map of 256 by 256 m has %d tiles", len(c.owners))
	}
	ann := c.join(1, 254, 50)
	chest := ann.on.Spawn("chest", terrain.Vec3{X: 256, Z: 50}, 0)
	testenv.Must(t, chest.Bag().Add("coin", 9))
	bob := c.join(0, 250, 50)
	bob.refuses = true
	c.until(2, "the other server is told of it", func() bool { return bob.sees(chest.ID()) })

	c.move(loginapi.Tile{X: 1}, c.shards[0])
	c.until(2, "she has followed her tile", func() bool { return ann.on == c.shards[0] })
	ann.does(on(protocol.ActionOpen, chest))
	ann.does(taking(0, 9))
}

func TestGhostsHealAfterTheBusFails(t *testing.T) {
	c := twoServers(t)
	ann, bob := c.meet()
	old := c.shards[1].put("chest", 135, 50)
	c.idle(3)
	c.lossPercent = 100
	old.Remove()
	fresh := c.shards[1].put("bell", 135, 55)
	ann.steer = always(movement.Input{Buttons: movement.Forward, Yaw: 3 << 13})
	c.idle(100)
	if ann.sees(bob.id) || ann.feet().X < 140 || ann.correction != 0 {
		t.Fatalf("with no bus, she is at %v and knows %v", ann.feet(), ann.knows)
	}
	ann.steer = nil
	c.lossPercent = 0
	c.until(2, "all has healed", func() bool {
		return ann.sees(bob.id) && bob.sees(ann.id) && ann.sees(fresh.ID()) && !ann.sees(old.ID())
	})
}

func TestACharacterWalksOnWhenItCannotBeHandedOver(t *testing.T) {
	for name, spoil := range map[string]func(*cluster, *traveller){
		"the database is down":  func(c *cluster, _ *traveller) { c.databaseDown = true },
		"the owner has stopped": func(c *cluster, _ *traveller) { c.shards[1].paused = true },
		"its client is old":     func(_ *cluster, p *traveller) { p.peer.features = protocol.FeatureThings },
		"its client cannot":     func(_ *cluster, p *traveller) { p.refuses = true },
	} {
		t.Run(name, func(t *testing.T) {
			c := twoServers(t)
			ann := c.join(0, 120, 50)
			spoil(c, ann)
			ann.steer = always(goEast)
			c.idle(10 * movement.TickRate)
			ann.does(protocol.Action{Name: "pray"})
			if ann.crossings != 0 || ann.correction != 0 || ann.feet().X < 165 || c.vault.total("berries") != 1 {
				t.Errorf("she is at %v, after %d crossings and a correction of %g m", ann.feet(), ann.crossings, ann.correction)
			}
		})
	}
}

func TestACrowdInOneTileStaysSpreadOverServers(t *testing.T) {
	const people = 150
	c := twoServers(t)
	for i := range people {
		c.join(i%2, float32(20+i%15*2), float32(20+i/15*2))
	}
	c.idle(10 * movement.TickRate)
	owner, other := c.shards[0].Sim.Players(), c.shards[1].Sim.Players()
	if owner+other != people || other < people/3 {
		t.Errorf("the tile's owner has %d of the crowd, and the other server %d", owner, other)
	}
	if known := len(c.people[0].knows); known != people-1 {
		t.Errorf("one of them knows of %d others", known)
	}
}

func TestAHandOverOutlastsTheLossOfTheBus(t *testing.T) {
	c := twoServers(t)
	ann := c.join(0, 130, 50)
	ann.steer = always(goEast)
	c.until(3, "she is on her way", func() bool { return ann.player() == nil })
	c.lossPercent = 100
	c.until(2, "she has arrived", func() bool { return ann.crossings == 1 })
	c.idle(6 * movement.TickRate)
	lost := 130 + 0.25*float64(ann.header.Ack) - float64(ann.feet().X)
	if c.shards[0].Sim.Players() != 0 || c.holders[ann.id] != c.shards[1] || math.Abs(lost) > 1 || len(ann.unacked) > 3 {
		t.Errorf("the first server has %d players; she has lost %g m, and %d inputs wait",
			c.shards[0].Sim.Players(), lost, len(ann.unacked))
	}
}

func TestAHandOverOutlastsAStallOfEitherServer(t *testing.T) {
	for stalled := range 2 {
		c := twoServers(t)
		ann := c.join(0, 130, 50)
		ann.steer = always(goEast)
		c.until(3, "she has reached the next server", func() bool { return ann.next != nil })
		c.lossPercent = 100
		c.shards[0].inbox = nil // the claim is held up too
		c.shards[stalled].paused = true
		c.idle(movement.TickRate)
		c.lossPercent = 0
		c.shards[stalled].paused = false
		c.idle(3 * movement.TickRate)
		if ann.crossings != 1 || ann.correction != 0 {
			t.Errorf("with server %d stalled, she crossed %d times and was corrected by %g m", stalled, ann.crossings, ann.correction)
		}
	}
}

func TestAServerThatStopsHandsEverythingOn(t *testing.T) {
	c := twoServers(t)
	ann, bob := c.join(0, 20, 20), c.join(0, 21, 20)
	c.idle(5)
	ann.does(protocol.Action{Name: protocol.ActionTrade, Target: bob.id})
	leaving := c.shards[0]
	leaving.draining = true
	for tile, owner := range c.owners {
		if owner == leaving {
			c.move(tile, c.shards[1])
		}
	}
	c.until(3, "it is done", leaving.HandedOn)
	if tally := leaving.TakeRealmTally(); tally.Out != 2 || tally.Tiles != 0 || ann.on == leaving || !ann.sees(bob.id) {
		t.Errorf("its tally is %+v", tally)
	}
}

func TestAnEmptyServerThatStopsWaitsForWhoeverIsOnTheirWay(t *testing.T) {
	c := twoServers(t)
	ann := c.join(0, 140, 50)
	c.until(3, "she is on her way", func() bool { return ann.player() == nil })
	leaving := c.shards[1]
	leaving.draining = true
	for tile, owner := range c.owners {
		if owner == leaving {
			c.move(tile, c.shards[0])
		}
	}
	c.until(5, "it is done", leaving.HandedOn)
	if ann.crossings != 2 || ann.on == leaving {
		t.Errorf("it has stopped when she has crossed %d times", ann.crossings)
	}
}

func TestNobodyListensDeepInsideAServersLand(t *testing.T) {
	c := newCluster(t, flatWorld(t), content.Plain(), 1, func(loginapi.Tile) int { return 0 })
	c.join(0, 50, 50).steer = always(goEast)
	c.idle(11 * movement.TickRate)
	before := c.shards[0].published
	c.idle(100)
	if sent := c.shards[0].published - before; sent != 0 {
		t.Errorf("a lone server published %d messages", sent)
	}
}

func TestADoorIsTheSameOnEveryServer(t *testing.T) {
	w := testenv.Load(t, world.Load, testenv.WorldFile(t, 257, testenv.Flat, "[[building]]\nplan = 'hall'\nx = 170\nz = 60"))
	c := newCluster(t, w, content.Plain(), 2, westAndEast)
	number := slices.IndexFunc(w.Site.Doors, func(d building.Door) bool { return d.Lift < 0 && d.Low.Y < 1 })
	door := w.Site.Doors[number]
	out := terrain.Vec3{X: door.Along().Z, Z: door.Along().X}
	at := door.Centre().Add(out)
	ann := c.join(0, at.X, at.Z)
	ann.player().Place(at, 0)
	ann.peer.features = 0 // so she stays on the server that does not have the building
	c.idle(20)
	yaw, _ := movement.Towards(out.Scale(-1))
	ann.steer = always(movement.Input{Buttons: movement.Use, Yaw: yaw})
	c.until(1, "it opens", func() bool { return ann.doors[uint16(number)].Open })
	here, there := sim.MachinesOf(c.shards[0].Sim).Doors[number], sim.MachinesOf(c.shards[1].Sim).Doors[number]
	if here != there {
		t.Errorf("it is %+v here and %+v there", here, there)
	}
}

func TestNoLeakOrMissAtABorder(t *testing.T) {
	t.Parallel()
	w := testenv.Load(t, world.Load, testenv.GeneratedFile(t, 5, 400, 110))
	c := newCluster(t, w, content.Plain(), 4, func(t loginapi.Tile) int { return (t.X + 2*t.Z) % 4 })
	const walkers, judged, ticks = 110, 30, 200
	for i := range walkers {
		at := w.Spawn(c.random)
		p := c.join(i%4, at.X, at.Z)
		p.peer.features = protocol.Features(count(i >= judged)) * p.features // the judged stay, and so keep what they know
		steering := &walker{Random: c.random}
		p.steer = func() movement.Input { return steering.Steer(p.feet(), w) }
	}
	c.idle(20)
	o := &oracle{world: w}
	for range ticks {
		c.step()
		moments := make([]moment, walkers)
		for i, p := range c.people {
			moments[i] = moment{state: p.header.Self, knows: map[int64]bool{}, updated: maps.Clone(p.updated)}
			for id := range p.knows {
				moments[i].knows[id] = true
			}
		}
		o.ticks = append(o.ticks, moments)
	}
	for i := range judged {
		for j := range walkers {
			if i != j {
				o.judgePair(i, j)
			}
		}
	}
	t.Logf("%+v", o.verdict)
	if min(o.updates, o.inSight, o.hidden) < 5000 || o.leaks > 0 || 1000*o.misses >= o.inSight {
		t.Errorf("%d leaks in %d updates, and %d misses in %d", o.leaks, o.updates, o.misses, o.inSight)
	}
}

// Players on four servers act at random round one corner, while tiles move and the bus loses messages.
func TestRandomActionsInARealmConserveItems(t *testing.T) {
	t.Parallel()
	c := newCluster(t, flatWorld(t), campContent(t, ""), 4, fourCorners)
	for i := range 4 {
		p := c.join(i, float32(127+i%2*2), float32(127+i/2*2))
		for kind, n := range (content.Amounts{"coin": 50, "wood": 12, "axe": 1, "chest": count(i == 0) + 1}) {
			testenv.Must(t, p.player().Bag().Add(kind, n))
		}
	}
	c.shards[0].put("chest", 126, 125)
	c.idle(3)
	c.vault.stored = func() { checkTotals(t, &c.vault) }
	for tick := range 20000 {
		c.lossPercent = []int{0, 0, 20, 0, 100}[tick/200%5]
		if tick%50 == 0 {
			c.move(loginapi.Tile{X: c.random.IntN(2), Z: c.random.IntN(2)}, c.shards[c.random.IntN(4)])
		}
		for _, p := range c.people {
			if len(p.unanswered) < 2 {
				action := randomAction(camper{peer: p.peer}, c.random)
				action.X += 78
				action.Z += 85
				p.ask(action)
			}
		}
		c.step()
	}
	c.lossPercent = 0
	c.idle(10 * movement.TickRate)
	players, crossings := 0, 0
	for i, s := range c.shards {
		players += s.Sim.Players()
		crossings += c.people[i].crossings
		if strings.Contains(s.log.String(), "ERROR") {
			t.Errorf("the engine had a fault: %s", &s.log)
		}
	}
	trades := len(slices.DeleteFunc(c.vault.ledger, func(e loginapi.Entry) bool { return e.Event != "trade" }))
	if players != 4 || crossings < 500 || trades == 0 {
		t.Errorf("%d players are left, after %d crossings and %d trades", players, crossings, trades)
	}
}
