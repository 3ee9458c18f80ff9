package session

import (
	"slices"

	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/terrain"
)

// Shot is a beam to draw. It starts at the shooter's blaster.
type Shot struct {
	Shooter int64
	To      terrain.Vec3
	Hit     bool // a character, as far as the client can tell
}

// timedBeam is another character's shot, waiting for the moment at which it is drawn.
type timedBeam struct {
	protocol.Beam
	tick uint32 // in which it was fired
}

// due reports whether the others, drawn at a tick, have got as far as the shot. A shot leaves from where the
// shooter stood as its tick began, which is the pose of the tick before, and its victim reacts from then on.
func (b timedBeam) due(drawnAt float64) bool { return drawnAt >= float64(b.tick)-1 }

// applyBeam keeps a beam that came in the snapshot of a tick.
func (s *Session) applyBeam(item protocol.Item, tick uint32) error {
	if s.config.OnShot == nil {
		return nil
	}
	beam, err := protocol.Read[protocol.Beam](item)
	if err == nil {
		s.beams = append(s.beams, timedBeam{Beam: beam, tick: tick})
	}
	return err
}

// showBeams passes on the beams that are due. Others are drawn in the past, so a beam
// shown as soon as it arrived would leave from a spot that its shooter had not yet reached.
func (s *Session) showBeams() {
	drawnAt := s.clock.tickAt(s.now)
	shown := 0
	for shown < len(s.beams) && s.beams[shown].due(drawnAt) {
		s.showBeam(s.beams[shown].Beam)
		shown++
	}
	s.beams = slices.Delete(s.beams, 0, shown)
}

func (s *Session) showBeam(beam protocol.Beam) {
	shooter, known := s.drawn(beam.Shooter)
	if !known || s.config.OnShot == nil { // a handler may have closed the session
		return
	}

	shot := Shot{Shooter: beam.Shooter}
	if victim, known := s.drawn(beam.Victim); known {
		chest := terrain.Vec3{Y: 0.7 * movement.EyeHeight(victim.Crouched)}
		shot.To = victim.Feet.Add(chest)
		shot.Hit = true
	} else {
		aim := movement.Input{Yaw: beam.Yaw, Pitch: beam.Pitch}
		shot.To = s.reach(eyeAbove(shooter.Feet, shooter.Crouched), aim.Direction())
	}
	s.config.OnShot(shot)
}
