package sim

import (
	"cmp"

	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
)

// spreadBeam has the servers that know the shooter as a ghost show its shot too. The victim is nil for a miss.
func (m *member) spreadBeam(shooter, victim *player, look movement.Input) {
	shot := protocol.Beam{Shooter: shooter.ID(), Yaw: look.Yaw, Pitch: look.Pitch}
	if victim != nil {
		shot.Victim = victim.ID()
	}
	draft := &m.tileUnder(shooter.state.Feet).draft
	draft.Beams = append(draft.Beams, shot)
}

// showBeams adds those that ghosts have fired to the tick's.
func (m *member) showBeams() {
	s := m.sim
	for _, shot := range m.beams {
		shooter := m.ghostByID[shot.Shooter]
		victim := cmp.Or(s.byID[shot.Victim], m.ghostByID[shot.Victim])
		if shooter != nil {
			s.game.beams.add(shooter, victim, movement.Input{Yaw: shot.Yaw, Pitch: shot.Pitch})
		}
	}
	m.beams = m.beams[:0]
}
