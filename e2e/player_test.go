package e2e

import (
	"errors"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"ridgeline/client/session"
	"ridgeline/internal/testenv"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/terrain"
)

// player runs a session's frames in the background.
type player struct {
	t  *testing.T
	id int64

	mu        sync.Mutex
	session   *session.Session
	controls  movement.Input
	suspended bool
	err       error
	report    session.Report
	snapshots int
	updates   int    // of others
	steer     func() // if set, runs before each frame
	cues      map[protocol.CueKind]int
	heard     []protocol.Chat
	outcomes  []protocol.Outcome
}

func (r *realm) join(name string, server int64) *player {
	r.Helper()
	c := r.account(name)
	c.ServerID = server
	return r.play(c)
}

func (r *realm) play(c session.Config) *player {
	r.Helper()
	p := &player{t: r.T, id: c.CharacterID, cues: map[protocol.CueKind]int{}}
	c.OnSnapshot = func(report *session.Report) {
		p.report = *report
		p.snapshots++
		p.updates += len(report.Updated)
	}
	c.OnChat = func(line protocol.Chat) { p.heard = append(p.heard, line) }
	c.OnOutcome = func(outcome protocol.Outcome) { p.outcomes = append(p.outcomes, outcome) }
	c.OnCue = func(cue protocol.Cue) { p.cues[cue.Kind]++ }
	var err error
	p.session, err = session.Join(r.Context(), c)
	testenv.Must(r, err)
	p.controls.Yaw = p.session.Self().Yaw
	var frames sync.WaitGroup
	frames.Go(func() {
		for r.Context().Err() == nil {
			p.do(p.frame)
			time.Sleep(time.Second / 60)
		}
		p.leave()
	})
	r.Cleanup(frames.Wait)
	return p
}

func (p *player) frame() {
	if p.steer != nil {
		p.steer()
	}
	if !p.suspended {
		p.err = p.session.Update(time.Now(), p.controls)
	}
}

func (p *player) do(work func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	work()
}

func (p *player) leave()                 { p.do(p.session.Close) }
func (p *player) hold(in movement.Input) { p.do(func() { p.controls = in }) }

// until waits for something about the player, which it may look at freely.
func (p *player) until(what string, happened func() bool) {
	p.t.Helper()
	testenv.Eventually(p.t, what, func() (yes bool) {
		p.do(func() { yes = happened() })
		return yes
	})
}

func (p *player) others() []session.Character { return p.session.AppendOthers(nil) }

// ticks waits for the server to run this many.
func (p *player) ticks(n uint32) {
	p.t.Helper()
	var from uint32
	p.do(func() { from = p.report.Tick })
	p.until("ticks pass", func() bool { return p.report.Tick >= from+n })
}

// detours are tried for a second each while a walk gains nothing. Two others can corner a walker.
var detours = []movement.Buttons{
	movement.Forward,
	movement.Forward | movement.Right,
	movement.Forward | movement.Left,
	movement.Back | movement.Left,
}

// walkEast walks some metres, stops, and returns where the server says it is.
func (p *player) walkEast(metres float32) (feet terrain.Vec3) {
	p.t.Helper()
	p.do(func() {
		feet = p.report.Feet
		p.controls = goEast
	})
	furthest := feet.X
	since := time.Now()
	p.until("the walk is done", func() bool {
		if p.report.Feet.X > furthest+0.05 {
			furthest = p.report.Feet.X
			since = time.Now()
			p.controls = goEast
		} else {
			p.controls.Buttons = detours[int(time.Since(since).Seconds())%len(detours)]
		}
		return p.report.Feet.X >= feet.X+metres
	})
	p.hold(movement.Input{Yaw: goEast.Yaw})
	p.ticks(5)
	p.until("the walker rests", func() bool {
		feet = p.report.Feet
		return p.session.Self().Feet == feet
	})
	return feet
}

// expectEnd waits until the session is over, for this reason.
func (p *player) expectEnd(code, words string) {
	p.t.Helper()
	p.until("the session ends", func() bool { return p.err != nil })
	p.do(func() {
		if why, _ := errors.AsType[protocol.Goodbye](p.err); why.Code != code || !strings.Contains(why.Message, words) {
			p.t.Errorf("it ended with %#v; want %s with %q", p.err, code, words)
		}
	})
}

func (p *player) hears(words string) {
	p.t.Helper()
	p.until("the player hears "+words, func() bool {
		return slices.ContainsFunc(p.heard, func(line protocol.Chat) bool { return strings.Contains(line.Text, words) })
	})
}

func (p *player) expectAt(want terrain.Vec3) {
	p.t.Helper()
	p.do(func() {
		if p.report.Feet != want {
			p.t.Errorf("the character is at %v; want %v", p.report.Feet, want)
		}
	})
}
