package loadtest

import (
	"context"
	"sync"
	"time"

	"ridgeline/client/session"
	"ridgeline/shared/loginapi"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
)

type bot struct {
	config session.Config
	server loginapi.Server
	trace  *trace // nil for none

	away sync.Mutex // held by whoever is taking it out of the game or bringing it back

	mu        sync.Mutex
	session   *session.Session // nil while out of the game
	walker    Walker
	fighter   *fighter // if set, it steers instead
	worker    worker   // likewise
	measuring bool
	counted   int // disconnects of this session that are in the tally
	lastTick  uint32
	tally     tally
}

func (b *bot) join(ctx context.Context) error {
	config := b.config
	joined := false
	config.OnSnapshot = func(r *session.Report) {
		if joined { // the first comes from within Join, when b.mu is not held
			b.observe(r)
		}
	}
	if b.fighter != nil {
		config.OnCue = func(cue protocol.Cue) {
			b.fighter.senses.Cues = append(b.fighter.senses.Cues, cue)
			if b.measuring {
				b.tally.fighting.count(cue)
			}
		}
	}
	if b.worker != nil {
		config.OnOutcome = b.worker.answered
	}
	s, err := joinAny(ctx, config, b.server)
	if err != nil {
		return err
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.session = s
	b.counted = 0
	b.lastTick = 0
	joined = true
	if b.worker != nil {
		b.worker.begin()
	}
	return nil
}

func (b *bot) leave() {
	b.mu.Lock()
	s := b.session
	b.session = nil
	b.mu.Unlock()
	if s != nil {
		s.Close()
	}
}

// frame does what the game does in a frame, short of drawing. It returns when the next input is due.
func (b *bot) frame() time.Time {
	b.mu.Lock()
	defer b.mu.Unlock()
	now := time.Now()
	if b.session == nil {
		return now
	}
	before := b.session.Stats()
	err := b.session.Update(now, b.steer())
	due := b.session.Due()
	stats := b.session.Stats()
	if b.measuring {
		b.tally.fighting.Shots += stats.Shots - before.Shots
		b.tally.handovers += stats.Handovers - before.Handovers
	}
	b.tally.handoverCorrection = max(b.tally.handoverCorrection, stats.HandoverCorrection)
	b.tally.largestCorrection = max(b.tally.largestCorrection, stats.LargestCorrection)
	b.tally.disconnects += stats.Disconnects - b.counted
	b.counted = stats.Disconnects
	if err != nil {
		b.tally.disconnects++
		b.session = nil
	}
	return due
}

func (b *bot) steer() movement.Input {
	if b.fighter != nil {
		return b.fighter.steer(b.session)
	}
	if b.worker != nil {
		return b.worker.steer(b.session)
	}
	return b.walker.Steer(b.session.Self().Feet, b.session.World())
}

// observe runs within frame.
func (b *bot) observe(r *session.Report) {
	if b.measuring {
		b.tally.add(r, b.lastTick)
		if b.trace != nil {
			b.trace.write(b.config.CharacterID, r)
		}
	}
	if behind := b.lastTick - r.Tick; behind > movement.TickRate { // the next server of a realm may repeat a tick or two
		b.lastTick = r.Tick
	}
}

func (b *bot) setMeasuring(on bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.measuring = on
	switch {
	case b.worker == nil:
	case on: // what it did before does not count
		b.tally.work.add(b.worker.done(), -1)
	default:
		b.tally.work.add(b.worker.done(), 1)
	}
}
