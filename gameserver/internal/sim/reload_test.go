package sim_test

import (
	"testing"

	"ridgeline/internal/testenv"
	"ridgeline/shared/movement"
	"ridgeline/shared/world"
)

// reload has a character leave and join again, as it does when its page is reloaded.
func (a *arena) reload(p *peer, meanwhile func()) *peer {
	p.inputs = nil
	p.ended = true
	a.step()
	meanwhile()
	back := a.newPeer(p.saved)
	back.grant.CharacterID = p.id()
	back.grant.Progress = p.earned
	a.Join(back, back)
	a.idle(2)
	return back
}

func (a *arena) hit(shooter, target *peer) {
	a.run(1, shooter, shooter.aimAt(above(target.feet(), 1)))
	a.idle(12)
}

func TestAReloadKeepsHealthScoreTeamAndPlace(t *testing.T) {
	a, shooter, target := duel(t, testenv.Flat, "")
	a.hit(target, shooter)
	for range 3 {
		a.hit(shooter, target)
	}
	before := shooter.status
	if before.Health != 66 || before.Score != 1 {
		t.Fatalf("the shooter is %+v", before)
	}
	back := a.reload(shooter, func() { a.joinAt(60, 20) }) // someone takes the gap in the team
	if back.status != before || back.feet() != shooter.feet() {
		t.Errorf("it came back as %+v at %v; want %+v at %v", back.status, back.feet(), before, shooter.feet())
	}

	out := a.reload(target, func() {})
	if !out.header.Self.Out || out.status.Outs != 1 {
		t.Errorf("someone who was out came back as %+v", out.status)
	}
	a.idle(5 * movement.TickRate)
	if out.header.Self.Out || out.status.Health != 100 || out.status.Team != 2 {
		t.Errorf("after the wait they are %+v", out.status)
	}
}

func TestWhoeverMissesTheEndOfARoundKeepsOnlyTheirTeam(t *testing.T) {
	a, shooter, target := duel(t, testenv.Flat, "winning_score = 1\nscore_per_player = 0\nresults_seconds = 1")
	for range 3 {
		a.hit(shooter, target)
	}
	back := a.reload(target, func() {
		target.saved.X, target.saved.Z = 15, 15 // the enemy's base
		a.idle(2 * movement.TickRate)
	})
	if back.feet().Sub(a.world.Base(2)).Len() > 6.1 {
		t.Errorf("it came back at %v, and not at its own base", back.feet())
	}
	if s := back.status; s.Team != 2 || s.Outs != 0 || s.Health != 100 || back.header.Self.Out {
		t.Errorf("it came back as %+v", s)
	}
}

func TestNobodyJoinsInsideTheEnemysBase(t *testing.T) {
	a, _ := tagArena(t, testenv.Load(t, world.Load, testenv.WorldFile(t, 129, testenv.Flat, twoTeams)), 1)
	first := a.joinAt(108, 108)
	second := a.joinAt(112, 112)
	a.idle(2)
	if first.status.Team != 2 || first.feet().X != 108 {
		t.Errorf("the first is on team %d at %v", first.status.Team, first.feet())
	}
	if second.status.Team != 1 || second.feet().Sub(a.world.Base(1)).Len() > 6.1 {
		t.Errorf("the second is on team %d at %v", second.status.Team, second.feet())
	}
}
