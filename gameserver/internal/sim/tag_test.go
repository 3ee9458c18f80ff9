package sim_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"ridgeline/gameserver/games/lasertag"
	"ridgeline/gameserver/rules"
	"ridgeline/internal/testenv"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/shared/world"
	"ridgeline/terrain"
)

const twoTeams = "[[team]]\nname = 'A'\nx = 15\nz = 15\n[[team]]\nname = 'B'\nx = 110\nz = 110\n"

// watched is laser tag, with a view of what the engine gives it.
type watched struct {
	rules.Rules
	game rules.Game
}

func (w *watched) Start(g rules.Game) {
	w.game = g
	w.Rules.Start(g)
}

func tagArena(t testing.TB, w *world.World, seed uint64) (*arena, rules.Game) {
	mode, c := &watched{Rules: lasertag.New()}, configFor(w, ampleBudget)
	c.Rules, c.Seed = mode, seed
	return newArena(t, c), mode.game
}

func duel(t *testing.T, heights testenv.Heights, numbers string) (a *arena, shooter, target *peer) {
	a, _ = tagArena(t, testenv.Load(t, world.Load, testenv.WorldFile(t, 129, heights, twoTeams+"[laser_tag]\n"+numbers)), 1)
	shooter = a.joinAt(40, 64)
	target = a.joinAt(88, 64)
	a.idle(2)
	return a, shooter, target
}

func (p *peer) aimAt(point terrain.Vec3) movement.Input {
	yaw, pitch := movement.Towards(point.Sub(p.header.Self.Eye()))
	return movement.Input{Buttons: movement.Fire, Yaw: yaw, Pitch: pitch}
}

func above(feet terrain.Vec3, metres float32) terrain.Vec3 { return feet.Add(terrain.Vec3{Y: metres}) }

func (p *peer) cued(kind protocol.CueKind) (n int) {
	for _, cue := range p.cues {
		if cue.Kind == kind {
			n++
		}
	}
	return n
}

func TestARoundFromFirstShotToTheNext(t *testing.T) {
	a, shooter, target := duel(t, testenv.Flat, "winning_score = 1\nscore_per_player = 0\nresults_seconds = 6")
	for range 25 { // a flood of triggers still gets one shot a recharge
		shooter.queue(shooter.aimAt(above(target.feet(), 1)))
		a.run(1, shooter, shooter.look)
		hits := 1 + int(shooter.header.Tick-3)/12
		if target.cued(protocol.CueHurt) != hits || int(target.status.Health) != max(100-34*hits, 0) {
			t.Fatalf("at tick %d the target has %d health after %v", shooter.header.Tick, target.status.Health, target.cues)
		}
	}
	shooter.inputs = nil
	out := target.feet()
	a.run(5, target, goEast)
	m := shooter.match
	lying := target.feet() == out && shooter.knows[target.id()].Stance&protocol.Out != 0
	if !lying || !m.Over || m.Winner != 1 || m.Scores[0] != 1 || len(target.scores) != 2 {
		t.Errorf("the target is at %v, the match is %+v and the board %v", target.feet(), m, target.scores)
	}
	won := map[string]int64{"shots": 3, "hits": 3, "tags": 1, "rounds": 1, "wins": 1}
	lost := map[string]int64{"outs": 1, "rounds": 1}
	counted := maps.Equal(shooter.earned.Stats, won) && maps.Equal(target.earned.Stats, lost)
	if shooter.earned.XP != 60 || shooter.status.XP != 60 || !counted {
		t.Errorf("they earned %v and %v", shooter.earned, target.earned)
	}
	a.idle(6 * movement.TickRate)
	s := target.status
	respawned := s.Health == 100 && s.Shielded && target.feet().Sub(a.world.Base(2)).Len() <= 6.1
	if shooter.match.Over || shooter.status.Score != 0 || !respawned {
		t.Errorf("in the next round the target is %+v at %v", s, target.feet())
	}
}

func TestCrouchingGroundTeammatesAndShieldsSpoilAShot(t *testing.T) {
	a, shooter, target := duel(t, testenv.Flat, "")
	a.joinAt(60, 64) // a teammate, in the line of fire
	a.run(2, target, movement.Input{Buttons: movement.Crouch})
	a.run(1, shooter, shooter.aimAt(above(target.feet(), 1.5)))
	a.idle(12)
	over := target.status.Health
	a.run(1, shooter, shooter.aimAt(above(target.feet(), 1.1)))
	if over != 100 || target.status.Health != 66 {
		t.Errorf("over a crouching head left %d health, and at it %d", over, target.status.Health)
	}

	fresh := a.join(nil)
	a.idle(12)
	a.run(1, shooter, shooter.aimAt(above(fresh.feet(), 1)))
	a.run(3*movement.TickRate+2, fresh, movement.Input{Buttons: movement.Back | movement.Forward})
	shielded := fresh.status.Health
	a.run(1, shooter, shooter.aimAt(above(fresh.feet(), 1)))
	if shielded != 100 || fresh.status.Health != 66 {
		t.Errorf("a newcomer had %d health, and three seconds after moving %d", shielded, fresh.status.Health)
	}

	a, shooter, target = duel(t, testenv.Ridge, "")
	a.run(1, shooter, shooter.aimAt(above(target.feet(), 1)))
	if target.status.Health != 100 || len(target.beams)+len(target.cues) > 0 {
		t.Errorf("from behind a ridge came %v and %v", target.beams, target.cues)
	}
}

func TestWallsAndFloorsStopShotsAndWindowsDoNot(t *testing.T) {
	h := newHall(t)
	w := *h.world
	w.Computers.TeamSize = 0
	for _, c := range []struct {
		from, to terrain.Vec3
		health   uint16
	}{
		{h.cell(3, 5, 1), h.cell(3, 3, 1), 100}, {h.cell(2, 5, 1), h.cell(4, 5, 2), 100}, {h.cell(3, -1, 0), h.cell(3, 3, 0), 66},
	} {
		a, _ := tagArena(t, &w, 1)
		shooter, target := a.joinOn(c.from), a.joinOn(c.to)
		a.run(1, shooter, shooter.aimAt(above(target.feet(), 1.4)))
		if target.status.Health != c.health {
			t.Errorf("from %v to %v left %d health", c.from, c.to, target.status.Health)
		}
	}
}

func TestAHitFromHidingGivesADirectionAndABeamNoHiddenVictim(t *testing.T) {
	h := newHall(t)
	w := *h.world
	w.Computers.TeamSize = 0
	a, _ := tagArena(t, &w, 1)
	shooter := a.joinOn(h.cell(17, 5, 1))
	target := a.joinOn(h.cell(12, 6, 1))
	witness := a.joinOn(h.cell(17, 0, 1))
	a.idle(8)
	a.run(1, shooter, shooter.aimAt(above(target.feet(), 1)))
	if len(witness.beams) != 1 || witness.beams[0].Victim != 0 || len(target.beams) != 1 || target.beams[0].Victim != target.id() {
		t.Errorf("the witness got %v and the target %v", witness.beams, target.beams)
	}
	if want := (protocol.Cue{Kind: protocol.CueHurt, Yaw: 3 << 12}); !slices.Contains(target.cues, want) {
		t.Errorf("the target was cued %v; want %v", target.cues, want)
	}
}

func TestRewindGoesBackAtMostHalfASecond(t *testing.T) {
	a, shooter, target := duel(t, testenv.Flat, "damage = 0\nrecharge_ticks = 1")
	goSouth := facing(south, movement.Forward)
	a.run(20, target, goSouth)
	for _, c := range []struct {
		claimed, aimed float32 // ticks ago
		hits           int
	}{
		{0, 0, 1},
		{2.5, 2.5, 1},
		{5, 0, 0},
		{7.25, 7.25, 1},
		{10, 10, 1},
		{12, 12, 0},
		{40, 10, 1},
		{-30, 0, 1},
	} {
		shooter.cues = nil
		shooter.queue(shooter.aimAt(target.feet().Add(terrain.Vec3{Y: 1, Z: 0.25 * (1 - c.aimed)})))
		shooter.inputs[0].View = protocol.ViewTime(int((float32(shooter.header.Tick+1) - c.claimed) * protocol.ViewTimePerTick))
		a.run(1, target, goSouth)
		if shooter.cued(protocol.CueHit) != c.hits {
			t.Errorf("%+v gave %v", c, shooter.cues)
		}
	}
}

func TestARiderIsHitWhereTheCarIsNow(t *testing.T) {
	h := newHall(t)
	w := *h.world
	w.Computers.TeamSize = 0
	a, _ := tagArena(t, &w, 1)
	shooter := a.joinOn(h.cell(14, 6, 0))
	target := a.joinOn(h.cell(14, 5, 0))
	a.run(1, shooter, facing(south, movement.Use))
	a.idle(15)
	a.run(20, shooter, facing(south, movement.Forward))
	a.run(20, target, facing(south, movement.Forward))
	a.run(1, shooter, facing(south, movement.Storey(3)))
	for tick := 0; shooter.feet().Y < h.cell(14, 6, 1).Y; tick++ {
		if tick == 20*movement.TickRate {
			t.Fatalf("the elevator never left, with them at %v and %v", shooter.feet(), target.feet())
		}
		a.step()
	}

	// In the 400 ms that the shooter lags, the car has risen by a metre.
	shooter.queue(shooter.aimAt(above(target.feet(), 1.65)))
	shooter.inputs[0].View -= 7 * protocol.ViewTimePerTick
	a.step()
	if shooter.cued(protocol.CueHit) != 1 {
		t.Errorf("a shot from %v at a head above %v gave %v", shooter.feet(), target.feet(), shooter.cues)
	}
}

// volleys is rules under which everyone fires at others at random, several times in each tick.
type volleys struct {
	noGame
	fired []protocol.Beam // in the last tick
}

func (v *volleys) Tick() {
	v.fired = v.fired[:0]
	players := v.game.Players()
	random := v.game.Random()
	for _, p := range players {
		for range random.IntN(3) {
			eye := p.Body().Eye()
			other := players[random.IntN(len(players))]
			yaw, pitch := movement.Towards(above(other.Body().Feet, 1).Sub(eye))
			aim := rules.Aim{Eye: eye, Look: movement.Input{Yaw: yaw, Pitch: pitch}}
			beam := protocol.Beam{Shooter: p.ID(), Yaw: yaw, Pitch: pitch}
			if victim := v.game.Shoot(p, aim, func(rules.Player) bool { return true }); victim != nil {
				beam.Victim = victim.ID()
			}
			v.fired = append(v.fired, beam)
		}
	}
}

// visible returns the beams that a client should get, if it knows these characters.
func (v *volleys) visible(self int64, knows map[int64]protocol.Pose) (beams []protocol.Beam) {
	for _, beam := range v.fired {
		if _, known := knows[beam.Victim]; !known && beam.Victim != self {
			beam.Victim = 0
		}
		if _, known := knows[beam.Shooter]; known {
			beams = append(beams, beam)
		}
	}
	return beams
}

func counts(beams []protocol.Beam) map[protocol.Beam]int {
	n := map[protocol.Beam]int{}
	for _, beam := range beams {
		n[beam]++
	}
	return n
}

func TestEveryoneGetsJustTheBeamsAndVictimsThatTheyKnow(t *testing.T) {
	mode := &volleys{}
	file := testenv.WorldFile(t, 129, testenv.Ridge, "[interest]\nview_radius = 40")
	config := configFor(testenv.Load(t, world.Load, file), 1<<20)
	config.Rules = mode
	a := newArena(t, config)
	a.addWalkers(60, false)

	var named, hidden int
	for range 2 * movement.TickRate {
		var knew []map[int64]protocol.Pose
		for _, p := range a.peers {
			knew = append(knew, maps.Clone(p.knows))
			p.beams = nil
		}
		a.step()
		fired := counts(mode.fired)
		for i, p := range a.peers {
			if want := mode.visible(p.id(), knew[i]); !maps.Equal(counts(p.beams), counts(want)) {
				t.Fatalf("character %d got %v; want %v", p.id(), p.beams, want)
			}
			for _, beam := range p.beams {
				if beam.Victim != 0 {
					named++
				} else if fired[beam] == 0 {
					hidden++
				}
			}
		}
	}
	if named < 100 || hidden < 100 {
		t.Errorf("only %d victims were named and %d hidden, which proves little", named, hidden)
	}
}

func TestBeamsThatDoNotFitTheirSnapshotAreDroppedButNotThoseThatHitYou(t *testing.T) {
	a := firingLine(t, 60, 4000)
	for i := range a.peers {
		a.fireAcross(i)
	}
	a.step()
	for i, p := range a.peers {
		hitsIt := func(b protocol.Beam) bool { return b.Shooter == a.opposite(i).id() && b.Victim == p.id() }
		if !slices.ContainsFunc(p.beams, hitsIt) || len(p.beams) >= len(p.knows) {
			t.Fatalf("character %d knows %d others, and got %v", p.id(), len(p.knows), p.beams)
		}
		p.beams = nil
	}
	a.idle(movement.TickRate)
	for _, p := range a.peers {
		if len(p.beams) > 0 {
			t.Fatalf("character %d got %v late", p.id(), p.beams)
		}
	}
}

func TestAContestedPackHasOneTakerAndComesBack(t *testing.T) {
	w := testenv.Load(t, world.Load, testenv.WorldFile(t, 129, testenv.Ridge, twoTeams+"[laser_tag]\npacks = [[30, 64]]\npack_seconds = 1"))
	rapid.Check(t, func(rt *rapid.T) {
		a, game := tagArena(t, w, 1)
		hidden := a.joinAt(100, 64)
		for range rapid.IntRange(2, 8).Draw(rt, "players") {
			a.joinAt(30+rapid.Float32Range(-0.7, 0.7).Draw(rt, "x"), 64+rapid.Float32Range(-0.7, 0.7).Draw(rt, "z"))
		}
		a.idle(2)
		for _, p := range game.Players() {
			p.Status().Health = 10
		}
		taken := func() (pickups, health int) {
			for _, p := range a.peers {
				pickups += p.cued(protocol.CuePickup)
				health += int(p.status.Health) - 10
			}
			return pickups, health
		}
		a.idle(movement.TickRate - 1)
		if pickups, health := taken(); pickups != 1 || health != 50 || a.peers[1].markers[0].Present || !hidden.markers[0].Present {
			rt.Fatalf("%d took it, for %d health; near it is %v and behind the ridge %v",
				pickups, health, a.peers[1].markers, hidden.markers)
		}
		a.idle(3)
		if pickups, _ := taken(); pickups != 2 {
			rt.Fatalf("after it came back there were %d pickups", pickups)
		}
	})
}

func TestComputersFillTheTeamsAndMakeWay(t *testing.T) {
	file := testenv.WorldFile(t, 129, testenv.Flat, twoTeams+"[computer_players]\nteam_size = 2")
	a, game := tagArena(t, testenv.Load(t, world.Load, file), 1)
	expect := func(want string) {
		t.Helper()
		a.idle(6)
		var got []string
		for _, p := range game.Players() {
			got = append(got, fmt.Sprint(map[bool]string{true: "cpu", false: "person"}[p.Computer()], p.Status().Team))
		}
		slices.Sort(got)
		if strings.Join(got, " ") != want {
			t.Errorf("the teams are %v; want %s", got, want)
		}
	}
	expect("cpu1 cpu1 cpu2 cpu2")
	first := a.join(nil)
	expect("cpu1 cpu2 cpu2 person1")
	for id := range first.knows {
		if who := first.names[id]; !who.Computer || !strings.HasPrefix(who.Name, "CPU ") || who.Team != 1 {
			t.Errorf("a teammate is known as %+v", who)
		}
	}
	for range 4 {
		a.join(nil)
	}
	expect("cpu2 person1 person1 person1 person2 person2")
	first.says = []protocol.Chat{{Channel: protocol.Team, Text: "go"}}
	a.idle(2)
	for _, p := range a.peers {
		if (len(p.heard) == 1) != (p.status.Team == 1) {
			t.Errorf("someone on team %d heard %v", p.status.Team, p.heard)
		}
		p.ended = true
	}
	expect("cpu1 cpu1 cpu2 cpu2")
}

// firingLine has two teams face each other, near enough for everyone to know everyone.
func firingLine(t testing.TB, players, budget int) *arena {
	file := testenv.WorldFile(t, 129, testenv.Flat, twoTeams+"[laser_tag]\ndamage = 0\nprotection_seconds = 0")
	config := configFor(testenv.Load(t, world.Load, file), budget)
	config.Rules = lasertag.New()
	a := newArena(t, config)
	for i := range players {
		side := i % 2 // they join the teams in turn
		rank := i / 2
		a.joinAt(float32(40+side*30+rank/50), float32(40+rank%50))
	}
	a.idle(4 * movement.TickRate)
	return a
}

// opposite returns the opponent across the firing line from the peer with an index.
func (a *arena) opposite(i int) *peer { return a.peers[i^1] }

func (a *arena) fireAcross(i int) {
	a.peers[i].queue(a.peers[i].aimAt(above(a.opposite(i).feet(), 1)))
}
