package session

import (
	"slices"

	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/terrain"
)

const (
	// eagerInputs is how long before the blaster is ready a click is kept for it.
	eagerInputs = 3
	// pointBlank is too near for a shot to be aimed anew from a step further on.
	pointBlank = 2
)

// Shot is a beam to draw. It starts at the shooter's blaster.
type Shot struct {
	Shooter int64
	To      terrain.Vec3
	Hit     bool // a character, as far as the client can tell
}

// blaster sees to it that a shot goes where the crosshair was, although it is sent a
// moment later, from the character's eye rather than from the camera.
type blaster struct {
	camera  *terrain.Vec3
	waiting int  // inputs until it is ready
	held    bool // the button, in the last frame
	clicked bool
	mark    mark
	others  []Character
}

// mark is what was under the crosshair: a point in the world, or on a character.
type mark struct {
	target int64
	point  terrain.Vec3 // from the target's feet, if there is one
}

// SetCamera says where the crosshair is seen from. Until it is called, that is the eye
// of Self.
func (s *Session) SetCamera(eye terrain.Vec3) {
	if s.blaster.camera == nil {
		s.blaster.camera = new(terrain.Vec3)
	}
	*s.blaster.camera = eye
}

// Charge returns how ready the blaster is, from 0 to 1.
func (s *Session) Charge() float32 {
	if s.game.status.RechargeTicks == 0 {
		return 0
	}
	return min(max(1-(float32(s.blaster.waiting)-s.pacer.phase(s.now))/float32(s.game.status.RechargeTicks), 0), 1)
}

// watchTrigger notes the aim in the frame of a click.
func (s *Session) watchTrigger(controls movement.Input) {
	b, held := &s.blaster, controls.Buttons&movement.Fire != 0
	if held && !b.held && b.waiting <= eagerInputs {
		b.clicked, b.mark = true, s.underCrosshair(controls)
	}
	b.held = held
}

// fire returns an input with the shot in it, if one is due, and otherwise without.
func (s *Session) fire(in movement.Input) movement.Input {
	b := &s.blaster
	in.Buttons &^= movement.Fire
	if b.waiting = max(b.waiting-1, 0); b.waiting > 0 {
		if b.clicked {
			b.mark = s.underCrosshair(in)
		}
		return in
	}
	clicked := b.clicked
	if b.clicked = false; (!clicked && !b.held) || s.game.status.RechargeTicks == 0 || s.self.state.Out {
		return in
	}
	if !clicked {
		b.mark = s.underCrosshair(in)
	}
	shot := Shot{Shooter: s.link.welcome.CharacterID, To: b.mark.point}
	if target, ok := s.drawn(b.mark.target); ok {
		shot.To, shot.Hit = target.Feet.Add(b.mark.point), true
	} else if b.mark.target != 0 { // gone since the click
		return in
	}
	eye := s.carried(s.self.state.Feet, float64(s.around.tick)).Add(terrain.Vec3{Y: movement.EyeHeight(s.self.state.Crouched)})
	if way := shot.To.Sub(eye); shot.Hit || way.Len() > pointBlank {
		in.Yaw, in.Pitch = movement.Towards(way)
	}
	in.Buttons, b.waiting = in.Buttons|movement.Fire, int(s.game.status.RechargeTicks)
	if s.stats.Shots++; s.config.OnShot != nil {
		s.config.OnShot(shot)
	}
	return in
}

func (s *Session) underCrosshair(look movement.Input) mark {
	self, way := s.Self(), look.Direction()
	from := self.Feet.Add(terrain.Vec3{Y: movement.EyeHeight(self.Crouched)})
	if camera := s.blaster.camera; camera != nil { // what lies between it and the character is not aimed at
		from = camera.Add(way.Scale(max(from.Sub(*camera).Dot(way), 0)))
	}
	to := s.reach(from, way)
	m, nearest := mark{point: to}, float32(1)
	s.blaster.others = s.AppendOthers(s.blaster.others[:0])
	for _, other := range s.blaster.others {
		if share, ok := movement.Strike(from, to, other.Feet, other.Crouched); ok && share < nearest && !other.Out && (other.Team != self.Team || self.Team == 0) {
			// Going as deep as the body's middle keeps the mark on it from another angle.
			level := terrain.Vec3{X: way.X, Z: way.Z}
			point := from.Add(way.Scale(other.Feet.Sub(from).Dot(level) / (level.Dot(level) + 1e-9))).Sub(other.Feet)
			point.Y = min(max(point.Y, 0.05), movement.Body(terrain.Vec3{}, other.Crouched).High.Y-0.05)
			m, nearest = mark{other.ID, point}, share
		}
	}
	return m
}

// reach returns where a beam would end that met nobody.
func (s *Session) reach(from, way terrain.Vec3) terrain.Vec3 {
	machines, now := s.Machines()
	to := from.Add(way.Scale(s.around.world.ViewRadius))
	return from.Lerp(to, s.around.world.Raycast(from, to, machines, now))
}

// drawn returns a character that the client knows, its own included.
func (s *Session) drawn(id int64) (Character, bool) {
	if id == s.link.welcome.CharacterID {
		return s.Self(), true
	}
	if i := slices.IndexFunc(s.around.others, func(r remote) bool { return r.present && r.ID == id }); i >= 0 {
		return s.character(&s.around.others[i]), true
	}
	return Character{}, false
}

func (s *Session) applyBeam(item protocol.Item) error {
	if s.config.OnShot == nil {
		return nil
	}
	beam, err := protocol.Read[protocol.Beam](item)
	shooter, known := s.drawn(beam.Shooter)
	if err != nil || !known {
		return err
	}
	shot := Shot{Shooter: beam.Shooter}
	if victim, known := s.drawn(beam.Victim); known {
		shot.To, shot.Hit = victim.Feet.Add(terrain.Vec3{Y: 0.7 * movement.EyeHeight(victim.Crouched)}), true
	} else {
		shot.To = s.reach(shooter.Feet.Add(terrain.Vec3{Y: movement.EyeHeight(shooter.Crouched)}), movement.Input{Yaw: beam.Yaw, Pitch: beam.Pitch}.Direction())
	}
	s.config.OnShot(shot)
	return nil
}
