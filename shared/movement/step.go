package movement

import (
	"math"

	"ridgeline/shared/world"
	"ridgeline/terrain"
)

// RunSpeed is the fastest that a character moves over the map, in metres a
// second. Not even sliding beats it, so interest margins can rely on it.
const RunSpeed = 5.0

// Metres and seconds.
const (
	stepSeconds = 1.0 / TickRate
	backSpeed   = 3.5
	crouchSpeed = 2.25
	footing     = 50.0 // acceleration on the ground: full speed in two steps
	airControl  = 8.0  // enough to trim a jump, not to reverse it
	gravity     = 20.0 // twice the real thing, which feels floaty in first person
	jumpSpeed   = 7.0  // a jump of 1.05 m
	fallSpeed   = 40.0 // terminal velocity
	slidePull   = 16.0 // down ground too steep to stand on; beats air control
	wadeDepth   = 0.6  // in deeper water, it is crouching speed with the head held up
	stepDown    = 0.4  // feet follow ground that drops this far in a step
)

// Step returns the state one tick later. The solids are those within its [Reach]: parts
// of buildings, and other characters' bodies. The feet never end under the ground or off
// the map, nor the body in a solid that it was not in already.
func Step(s State, in Input, w *world.World, solids []terrain.Box) State {
	if s.Out {
		in.Buttons = 0
	}
	wading := s.Feet.Y < w.SeaLevel-wadeDepth
	noHeadroom := s.Crouched && enters(Body(s.Feet, true), Body(s.Feet, false), solids)
	s.Crouched = noHeadroom || (in.Buttons&Crouch != 0 && !wading)

	s.Velocity = steer(s, in, wading)
	if s.Grounded && in.Buttons&Jump != 0 {
		s.Velocity.Y = jumpSpeed
		s.Grounded = false
	}
	s.Velocity.Y = max(s.Velocity.Y-gravity*stepSeconds, -fallSpeed)

	start := s.Feet
	s = travel(s, w, solids)
	s = fall(s, start, w, solids)
	if enters(Body(start, s.Crouched), Body(s.Feet, s.Crouched), solids) {
		// Rising ground has pushed the body up into a solid, so the step is undone.
		s.Feet = start
		s.Velocity = terrain.Vec3{}
	}
	s.Velocity = terrain.Vec3{X: round(s.Velocity.X), Y: round(s.Velocity.Y), Z: round(s.Velocity.Z)}
	return s
}

// steer returns the velocity, turned towards what the buttons ask for.
func steer(s State, in Input, wading bool) terrain.Vec3 {
	ahead := axis(in.Buttons, Forward, Back)
	aside := axis(in.Buttons, Right, Left)
	speed := float32(RunSpeed)
	if s.Crouched || wading {
		speed = crouchSpeed
	} else if ahead < 0 {
		speed = backSpeed
	}
	grip := float32(footing)
	if !s.Grounded {
		grip = airControl
	}

	x, z := in.Yaw.Heading()
	wishX, wishZ := limit((ahead*x-aside*z)*speed, (ahead*z+aside*x)*speed, speed)
	v := s.Velocity
	changeX, changeZ := limit(wishX-v.X, wishZ-v.Z, grip*stepSeconds)
	v.X, v.Z = limit(v.X+changeX, v.Z+changeZ, RunSpeed)
	return v
}

// travel moves the feet over the map. The part of the move that goes into a
// wall is dropped, and the rest runs along it.
func travel(s State, w *world.World, solids []terrain.Box) State {
	const tries = 2 // straight on, then along the wall
	for range tries {
		x, z := confine(s.Feet.X+s.Velocity.X*stepSeconds, s.Feet.Z+s.Velocity.Z*stepSeconds, w)
		to := terrain.Vec3{X: x, Y: s.Feet.Y, Z: z}
		if len(solids) > 0 {
			// The velocity is kept, so that a character pressing on a door goes as it opens.
			to = s.Feet.Add(pass(s, to.Sub(s.Feet), solids))
			to.X, to.Z = confine(to.X, to.Z, w)
		}
		inX, inZ, blocked := wall(s.Feet, to.X, to.Z, w)
		if !blocked {
			s.Feet = to
			return s
		}
		if into := s.Velocity.X*inX + s.Velocity.Z*inZ; into > 0 {
			const overshoot = 1.05 // lean off the wall, so that rounding cannot catch on it
			into *= overshoot / (inX*inX + inZ*inZ)
			s.Velocity.X -= inX * into
			s.Velocity.Z -= inZ * into
		}
	}
	s.Velocity.X, s.Velocity.Z = 0, 0
	return s
}

// fall moves the feet up or down, as far as a ceiling, a floor or the ground.
func fall(s State, start terrain.Vec3, w *world.World, solids []terrain.Box) State {
	rise := roundUp(s.Velocity.Y * stepSeconds)
	if len(solids) > 0 {
		reach := rise
		if s.Grounded {
			reach = -roundUp(stepDown)
		}
		ground, _, _ := w.Floor(s.Feet.X, s.Feet.Z)
		free := Sweep(Body(s.Feet, s.Crouched), terrain.Vec3{Y: reach}, solids).Y
		if free != reach && s.Feet.Y+free >= ground {
			s.Feet.Y += free
			s.Velocity.Y = 0
			s.Grounded = reach < 0
			return s
		}
	}
	s.Feet.Y += rise
	return land(s, start, w)
}

// wall reports whether a prop or steep ground bars a step, and which way is into it.
// Someone who is already inside a prop, since the world has changed, may walk out.
func wall(from terrain.Vec3, x, z float32, w *world.World) (inX, inZ float32, blocked bool) {
	if prop, inside := w.Obstacle(x, z); inside {
		inX, inZ = prop.X-from.X, prop.Z-from.Z
		if length(prop.X-x, prop.Z-z) < length(inX, inZ) {
			return inX, inZ, true
		}
	}

	floor, riseX, riseZ := w.Floor(x, z)
	climb := floor - from.Y
	if climb <= 0 {
		return riseX, riseZ, false
	}
	const slack = 2.0 / Resolution
	highestClimb := world.MaxSlope*length(x-from.X, z-from.Z) + slack
	return riseX, riseZ, !w.Walkable(x, z) || climb > highestClimb
}

// land puts the feet on the ground if they have reached it, and starts a slide
// where it is too steep.
func land(s State, start terrain.Vec3, w *world.World) State {
	ground, riseX, riseZ := w.Floor(s.Feet.X, s.Feet.Z)
	ground = roundUp(ground)
	followsGround := s.Grounded && start.Y-ground <= stepDown
	if s.Feet.Y > ground && !followsGround {
		s.Feet.Y = roundUp(s.Feet.Y)
		s.Grounded = false
		return s
	}

	s.Feet.Y = ground
	s.Velocity.Y = 0
	s.Grounded = true
	if w.Walkable(s.Feet.X, s.Feet.Z) {
		return s
	}

	// Someone wedged at the bottom of a crease cannot slide, and may still jump.
	pull := slidePull * stepSeconds / length(riseX, riseZ)
	downhill := w.Ground.Height(s.Feet.X-riseX*pull*stepSeconds, s.Feet.Z-riseZ*pull*stepSeconds)
	wedged := ground >= start.Y && downhill >= ground-1.0/Resolution
	if !wedged {
		s.Grounded = false
		s.Velocity.X, s.Velocity.Z = limit(s.Velocity.X-riseX*pull, s.Velocity.Z-riseZ*pull, RunSpeed)
		s.Velocity.Y = min(ground-start.Y, 0) / stepSeconds
	}
	return s
}

func axis(held, positive, negative Buttons) (sum float32) {
	if held&positive != 0 {
		sum++
	}
	if held&negative != 0 {
		sum--
	}
	return sum
}

func length(x, z float32) float32 { return float32(math.Sqrt(float64(x*x + z*z))) }

// limit shortens x, z to at most the given length.
func limit(x, z, most float32) (float32, float32) {
	if n := length(x, z); n > most {
		return x * most / n, z * most / n
	}
	return x, z
}
