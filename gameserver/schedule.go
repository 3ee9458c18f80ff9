package gameserver

import (
	"time"

	"ridgeline/shared/movement"
)

// maxCatchUpTicks is how late the world can run and still make the ticks up.
const maxCatchUpTicks = 5

// schedule says when ticks are due. They keep to whole periods from the start even when some are given up,
// since clients time their inputs to them.
type schedule struct {
	start  time.Time
	passed int // periods that had begun when the last tick did
	done   int // periods whose tick has been run or given up
}

func (s *schedule) periodsBegun(now time.Time) int { return int(now.Sub(s.start)/movement.Tick) + 1 }

// begin returns how many periods have begun since the last tick: 1 when all is well, more when this tick is
// late, and 0 when it is making up for that.
func (s *schedule) begin(now time.Time) (periods int) {
	periods = s.periodsBegun(now) - s.passed
	s.passed += periods
	s.done++
	return periods
}

// next returns when the next tick is due.
func (s *schedule) next(now time.Time) time.Time {
	s.done = max(s.done, s.periodsBegun(now)-1-maxCatchUpTicks)
	return s.start.Add(time.Duration(s.done) * movement.Tick)
}

// joinSchedule is for ticks that have been counted since long ago, as a realm's are.
func joinSchedule(start, now time.Time) schedule {
	s := schedule{start: start}
	s.passed = s.periodsBegun(now) - 1
	s.done = s.passed
	return s
}

// tick returns the number of the tick that has just begun.
func (s *schedule) tick() uint32 { return uint32(s.done) }

// slew moves the start towards a better estimate of it, too slowly for clients to notice. If it is far behind, as after
// the machine has slept, it jumps forward. It never jumps back.
func (s *schedule) slew(towards time.Time) {
	const most, farBehind = movement.Tick / 100, time.Second
	off := towards.Sub(s.start)
	if off > -farBehind {
		off = min(max(off, -most), most)
	}
	s.start = s.start.Add(off)
}
