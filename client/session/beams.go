package session

import (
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

// applyBeam shows another character's shot.
func (s *Session) applyBeam(item protocol.Item) error {
	if s.config.OnShot == nil {
		return nil
	}
	beam, err := protocol.Read[protocol.Beam](item)
	if err != nil {
		return err
	}
	shooter, known := s.drawn(beam.Shooter)
	if !known {
		return nil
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
	return nil
}
