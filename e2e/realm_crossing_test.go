//go:build unix

package e2e

import (
	"flag"
	"fmt"
	"time"

	"ridgeline/internal/testenv"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/terrain"
)

var crossings = flag.Int("crossings", 24, "how many borders the runners of a realm cross, between them")

// pastDepth is far enough over a border to be handed over.
const pastDepth = 11

// runner keeps the largest correction that it has had at a hand-over.
type runner struct {
	*player
	worst float32
}

// watchCorrections leaves out what follows a stall of the test's own. Any server moves a character whose client has gone quiet.
func (r *runner) watchCorrections() {
	const stall, aftermath = 500 * time.Millisecond, 3 * time.Second
	r.do(func() {
		steer := r.steer
		framedAt := time.Now()
		var stalledAt time.Time
		var last float32
		r.steer = func() {
			steer()
			if time.Since(framedAt) > stall {
				stalledAt = time.Now()
			}
			framedAt = time.Now()
			switch largest := r.session.Stats().HandoverCorrection; {
			case largest == last:
			case time.Since(stalledAt) < aftermath:
				r.t.Logf("a correction of %g m is left out, since this process had stalled", largest)
				last = largest
			default:
				r.worst = largest
				last = largest
			}
		}
	})
}

// startRunners sets one runner going round the corner of the four tiles, and pairs going to and fro in lanes of their own,
// over every border. The two of a pair start from opposite sides, which keeps the load even.
func (f *frontier) startRunners(lanes int) (runners []*runner) {
	f.Helper()
	run := func(spots ...terrain.Vec3) {
		last := spots[len(spots)-1]
		p := &runner{player: f.joinAt(fmt.Sprint("Runner", len(runners)), last.X, last.Z)}
		p.patrol(spots...)
		p.watchCorrections()
		runners = append(runners, p)
	}
	const low, high = border - pastDepth, border + pastDepth
	run(terrain.Vec3{X: low, Z: low}, terrain.Vec3{X: high, Z: low}, terrain.Vec3{X: high, Z: high}, terrain.Vec3{X: low, Z: high})
	for lane := range lanes {
		from, to := float32(low), float32(high)
		if lane%2 == 1 {
			from, to = to, from
		}
		for _, along := range []float32{border - 30 - float32(lane)*6, border + 30 + float32(lane)*6} {
			run(terrain.Vec3{X: to, Z: along}, terrain.Vec3{X: from, Z: along})
			run(terrain.Vec3{X: along, Z: to}, terrain.Vec3{X: along, Z: from})
		}
	}
	return runners
}

// runAndFight has runners cross so many borders, and meanwhile has blows struck over two, each way.
func (f *frontier) runAndFight(borders int) {
	f.Helper()
	runners := f.startRunners(min(1+borders/100, 8))
	watcher := f.joinAt("Watcher", border, border)
	awaitSight(watcher, runners[0].player)
	blinks := 0
	watcher.do(func() {
		watcher.steer = func() {
			if !watcher.sees(runners[0].player) {
				blinks++
			}
		}
	})
	bouts := []*bout{
		f.startBout(border-1, border+0.25, 15),
		f.startBout(border+1, border-0.25, 35),
		f.startBout(border-1, border+0.25, 220),
		f.startBout(border+1, border-0.25, 240),
	}

	var crossed int
	var worst float32
	for crossed < borders {
		before := crossed
		testenv.Eventually(f, "another border is crossed", func() bool {
			crossed = 0
			for _, p := range runners {
				crossed += p.stats().Handovers
				p.do(func() { worst = max(worst, p.worst) })
			}
			return crossed > before
		})
	}
	f.Logf("%d runners crossed %d borders, and the largest correction was %g m", len(runners), crossed, worst)
	watcher.do(func() {
		if worst > 0.05 || blinks > 0 {
			f.Errorf("a crossing was noticed; the runner at the corner was unseen in %d frames", blinks)
		}
	})
	for _, p := range runners {
		p.do(func() { p.steer, p.controls = nil, movement.Input{} })
		p.expectNeverDisconnected()
	}
	f.judgeBlows(bouts)
	f.expectOneOwnerEach(len(runners) + 1 + 2*len(bouts))
}

// bout is a player who stands on one side of a border, and strikes at another who runs up and down the other side.
type bout struct {
	attacker, target *player
	struck           int
}

// startBout has each blow struck as the target is drawn leaving the attacker's reach, when it is really well beyond it.
func (f *frontier) startBout(attackerX, targetX, z float32) *bout {
	f.Helper()
	const reach, run = 2.5, 4
	tag := fmt.Sprint(int(z))
	d := &bout{attacker: f.joinAt("Attacker"+tag, attackerX, z), target: f.joinAt("Target"+tag, targetX, z-run)}
	awaitSight(d.attacker, d.target)
	f.expectApart(d.attacker, d.target)
	d.target.do(func() {
		end := terrain.Vec3{X: targetX, Z: z + run}
		d.target.steer = func() {
			if d.target.headFor(end) {
				end.Z = 2*z - end.Z
			}
		}
	})

	p := d.attacker
	wasNear := false
	p.do(func() {
		p.steer = func() {
			seen, _ := p.drawn(d.target)
			metres := movement.Body(seen.Feet, false).Distance(movement.State{Feet: p.report.Feet}.Eye())
			if metres < reach-0.5 {
				wasNear = true
			}
			if !wasNear || metres < reach {
				return
			}
			wasNear = false
			if metres < reach+0.25 { // otherwise this process has missed the moment
				d.struck++
				_, _ = p.session.Act(protocol.Action{Name: protocol.ActionAttack, Target: d.target.id}) // then it is a miss
			}
		}
	})
	return d
}

// finish waits for a few blows at least, and returns how many have landed.
func (d *bout) finish() (landed int) {
	p := d.attacker
	p.t.Helper()
	p.until("enough blows are struck and answered", func() bool {
		if d.struck >= 10 {
			p.steer = nil
		}
		return p.steer == nil && len(p.outcomes) == d.struck
	})
	for _, outcome := range p.outcomes {
		if outcome.Refusal == "" {
			landed++
		}
	}
	d.target.until("each that landed has hurt once", func() bool { return int(d.target.session.Status().Health) == 10000-10*landed })
	return landed
}

func (r *realm) judgeBlows(bouts []*bout) {
	r.Helper()
	var landed, struck int
	for _, d := range bouts {
		landed += d.finish()
		struck += d.struck
		r.expectApart(d.attacker, d.target)
	}
	r.Logf("%d of %d blows landed", landed, struck)
	if 100*landed < 95*struck {
		r.Error("that is too few")
	}
}

// expectOneOwnerEach checks that the servers themselves count just the characters and tiles that the database gives them.
func (f *fleet) expectOneOwnerEach(characters int) {
	f.Helper()
	var said, stored string
	defer func() {
		if said != stored {
			f.Logf("the servers say %s, and the database %s", said, stored)
		}
	}()
	testenv.Eventually(f, "each character and tile has one owner", func() bool {
		said, stored = "", ""
		for name, p := range f.running {
			if metrics := printedURL(p, "Metrics are at"); metrics != "" && !p.Ended() {
				_, page := get(f.T, metrics)
				said += fmt.Sprint(name, ": ", gauge(page, "ridgeline_players{"), " ", gauge(page, "ridgeline_tiles{"), "; ")
				stored += testenv.Query(f, f.db, fmt.Sprintf(`
					SELECT format('%[1]s: %%s %%s; ',
						(SELECT count(*) FROM admin.online WHERE server = '%[1]s'),
						(SELECT count(*) FROM admin.tiles WHERE server = '%[1]s'))`, name))
			}
		}
		all := fmt.Sprintf("SELECT (SELECT count(*) FROM admin.online) = %d AND bool_and(state = 'running') FROM admin.tiles", characters)
		return said != "" && said == stored && testenv.Query(f, f.db, all) == "true"
	})
}
