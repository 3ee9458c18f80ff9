package sim

import "ridgeline/shared/movement"

// saveTicks, plus the second until the next batch, is the most that a crash loses.
const saveTicks = 3 * movement.TickRate

// save hands over the positions that have changed, a share of them each tick.
func (s *Sim) save() {
	for _, p := range s.players {
		if (s.tick+uint32(p.place))%saveTicks != 0 {
			continue
		}
		if at := p.position(); at != p.saved {
			p.saved = at
			p.seat.Save(at)
		}
	}
}
