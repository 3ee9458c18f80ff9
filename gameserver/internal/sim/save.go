package sim

import (
	"ridgeline/shared/movement"
)

// saveTicks, plus the second until the next batch, is the most that a crash loses.
const saveTicks = 3 * movement.TickRate

// save hands over what has been earned, and a share of the positions that have changed.
func (s *Sim) save() {
	s.saveEarnings()
	for _, p := range s.players {
		if (s.tick+uint32(p.index))%saveTicks != 0 || p.seat == nil || p.crossing != nil {
			continue
		}
		if at := p.position(); at != p.saved {
			p.saved = at
			p.seat.Save(at)
		}
	}
}

// saveEarnings puts all that was earned in a tick, and all changes to things and items, in the same batch.
func (s *Sim) saveEarnings() {
	if s.halted || (len(s.earners) == 0 && !s.things.Unstored()) {
		return
	}
	s.ledger.Lock()
	defer s.ledger.Unlock()
	s.things.Store()
	for _, p := range s.earners {
		p.earned = false
		p.seat.Earn(p.progress)
	}
	s.earners = s.earners[:0]
}
