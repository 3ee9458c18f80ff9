package session

import (
	"ridgeline/shared/movement"
	"ridgeline/terrain"
)

const (
	// eagerInputs is how many inputs early a click may come and still fire once the blaster is ready.
	eagerInputs = 3
	// pointBlank is the distance, in metres, within which a shot at a wall keeps the player's own angles.
	// So near, the step between the camera and the eye would swing the shot widely.
	pointBlank = 2
)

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
	ticksLeft := float32(s.blaster.waiting) - s.pacer.phase(s.now)
	charge := 1 - ticksLeft/float32(s.game.status.RechargeTicks)
	return min(max(charge, 0), 1)
}

// watchTrigger notes the aim in the frame of a click.
func (s *Session) watchTrigger(controls movement.Input) {
	b := &s.blaster
	held := controls.Buttons&movement.Fire != 0
	if held && !b.held && b.waiting <= eagerInputs {
		b.clicked = true
		b.mark = s.underCrosshair(controls)
	}
	b.held = held
}

// fire sets an input's Fire button, and aims it, if a shot is due. Otherwise it clears the button.
func (s *Session) fire(in movement.Input) movement.Input {
	b := &s.blaster
	in.Buttons &^= movement.Fire
	b.waiting = max(b.waiting-1, 0)
	if b.waiting > 0 {
		if b.clicked {
			b.mark = s.underCrosshair(in)
		}
		return in
	}

	clicked := b.clicked
	b.clicked = false
	wanted := clicked || b.held
	able := s.game.status.RechargeTicks != 0 && !s.self.state.Out
	if !wanted || !able {
		return in
	}
	if !clicked {
		b.mark = s.underCrosshair(in)
	}

	shot := Shot{Shooter: s.link.welcome.CharacterID, To: b.mark.point}
	if target, ok := s.drawn(b.mark.target); ok {
		shot.To = target.Feet.Add(b.mark.point)
		shot.Hit = true
	} else if b.mark.target != 0 { // the target has gone since the click
		return in
	}

	feet := s.carried(s.self.state.Feet, float64(s.around.tick))
	way := shot.To.Sub(eyeAbove(feet, s.self.state.Crouched))
	if shot.Hit || way.Len() > pointBlank {
		in.Yaw, in.Pitch = movement.Towards(way)
	}
	in.Buttons |= movement.Fire
	b.waiting = int(s.game.status.RechargeTicks)
	s.stats.Shots++
	if s.config.OnShot != nil {
		s.config.OnShot(shot)
	}
	return in
}

func eyeAbove(feet terrain.Vec3, crouched bool) terrain.Vec3 {
	return feet.Add(terrain.Vec3{Y: movement.EyeHeight(crouched)})
}

// underCrosshair returns the nearest opponent in the line of sight, or else the end of that line.
func (s *Session) underCrosshair(look movement.Input) mark {
	self := s.Self()
	way := look.Direction()
	from := eyeAbove(self.Feet, self.Crouched)
	if camera := s.blaster.camera; camera != nil {
		// The line starts abreast of the character, so that nothing behind it is aimed at.
		behind := max(from.Sub(*camera).Dot(way), 0)
		from = camera.Add(way.Scale(behind))
	}
	to := s.reach(from, way)

	found := mark{point: to}
	nearest := float32(1)
	s.blaster.others = s.AppendOthers(s.blaster.others[:0])
	for _, other := range s.blaster.others {
		teamMate := self.Team != 0 && other.Team == self.Team
		if other.Out || teamMate {
			continue
		}
		if share, ok := movement.Strike(from, to, other.Feet, other.Crouched); ok && share < nearest {
			found = mark{target: other.ID, point: pointInside(other, from, way)}
			nearest = share
		}
	}
	return found
}

// pointInside returns where a line passes closest to a character's upright axis, measured from their feet.
// A point that deep in the body is still on it when the shot leaves from a slightly different angle.
func pointInside(c Character, from, way terrain.Vec3) terrain.Vec3 {
	const margin = 0.05 // metres from the soles and from the top of the head
	level := terrain.Vec3{X: way.X, Z: way.Z}
	metres := c.Feet.Sub(from).Dot(level) / (level.Dot(level) + 1e-9)
	point := from.Add(way.Scale(metres)).Sub(c.Feet)
	height := movement.Body(terrain.Vec3{}, c.Crouched).High.Y
	point.Y = min(max(point.Y, margin), height-margin)
	return point
}

// reach returns where a beam would end if it met nobody.
func (s *Session) reach(from, way terrain.Vec3) terrain.Vec3 {
	machines, now := s.Machines()
	to := from.Add(way.Scale(s.around.world.ViewRadius))
	return from.Lerp(to, s.around.world.Raycast(from, to, machines, now))
}
