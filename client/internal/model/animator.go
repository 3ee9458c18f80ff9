package model

import (
	"math"

	"ridgeline/terrain"
)

// Motion is what a character is doing at one moment.
type Motion struct {
	Feet                       terrain.Vec3
	Yaw, Pitch                 float64
	Crouched, Airborne, Tagged bool
}

// Animator blends clips to suit how a character has been moving. The legs are
// driven by distance, not time, so they stop when the body does.
type Animator struct {
	Motion
	// Settler is set for a character who has no blaster to aim.
	Settler bool

	clips *Clips

	stride float64 // in cycles
	clock  float64 // in seconds

	inAir, sinceShot, sinceTagged float64 // in seconds
	sinceGesture, sinceFlinch     float64
	gesture                       Gesture

	// These are eased, so that the pose never jumps.
	ahead, aside     float32 // metres a second
	crouch, air, out float32 // the weights of those clips
}

// NewAnimator starts from a moment. phase, from 0 to 1, keeps a crowd out of step.
func NewAnimator(clips *Clips, m Motion, phase float64) Animator {
	return Animator{
		Motion:      m,
		clips:       clips,
		stride:      phase,
		clock:       phase * clips.Idle.Seconds,
		sinceShot:   math.Inf(1),
		sinceFlinch: math.Inf(1),
		crouch:      weight(m.Crouched),
	}
}

// Fire starts the recoil.
func (a *Animator) Fire() { a.sinceShot = 0 }

// Recoil returns from 1, at a shot, down to 0.
func (a *Animator) Recoil() float32 { return float32(math.Exp(-a.sinceShot / 0.08)) }

// Muzzle returns roughly where the muzzle of its blaster is.
func (a *Animator) Muzzle() terrain.Vec3 {
	sin, cos := math.Sincos(a.Pitch)
	t := Placed(a.Feet, a.Yaw, 1)
	return t.Apply(terrain.Vec3{X: 0.16, Y: 1.35 - 0.55*a.crouch + 0.85*float32(sin), Z: -0.85 * float32(cos)})
}

// Advance moves on to the next moment, and reports whether a foot came down.
func (a *Animator) Advance(m Motion, seconds float64) (footfall bool) {
	if seconds <= 0 {
		return false
	}
	moved := m.Feet.Sub(a.Feet)
	landed := a.Airborne && !m.Airborne
	if m.Airborne && !a.Airborne {
		a.inAir = 0
	}
	if m.Tagged && !a.Tagged {
		a.sinceTagged = 0
	}
	a.Motion = m
	a.clock += seconds
	a.inAir += seconds
	a.sinceShot += seconds
	a.sinceTagged += seconds
	a.sinceGesture += seconds
	a.sinceFlinch += seconds

	facing := Placed(terrain.Vec3{}, m.Yaw, float32(1/seconds))
	a.ahead = Ease(a.ahead, -moved.Dot(facing.Z), seconds)
	a.aside = Ease(a.aside, moved.Dot(facing.X), seconds)
	a.crouch = Ease(a.crouch, weight(m.Crouched), seconds)
	a.air = Ease(a.air, weight(m.Airborne), seconds)
	a.out = Ease(a.out, weight(m.Tagged), seconds)

	run, back, strafe, _ := a.gaits()
	metres := float64(run)*a.clips.Run.Metres + float64(back)*a.clips.Backpedal.Metres + float64(strafe)*a.clips.Strafe.Metres
	steps := math.Floor(2 * a.stride)
	a.stride += math.Hypot(float64(moved.X), float64(moved.Z)) / max(metres*float64(a.reach()), 1)
	return landed || (!m.Airborne && math.Floor(2*a.stride) != steps)
}

// reach is how much shorter steps are for crouching.
func (a *Animator) reach() float32 { return 1 - 0.6*a.crouch }

// gaits shares the stride among the three ways of walking.
func (a *Animator) gaits() (run, back, strafe, total float32) {
	const fullSpeed = 2 // below it, the legs ease into standing
	sideways := max(a.aside, -a.aside)
	sum := max(a.ahead, -a.ahead) + sideways + 1e-6
	total = min(terrain.Vec3{X: a.aside, Z: a.ahead}.Len()/fullSpeed, 1)
	return total * max(a.ahead, 0) / sum, total * max(-a.ahead, 0) / sum, total * sideways / sum, total
}

// Bob returns a value from -1 to 1 that swings with the stride, and is 0 at rest.
func (a *Animator) Bob() float32 {
	_, _, _, total := a.gaits()
	return total * (1 - a.air) * float32(math.Sin(2*math.Pi*a.stride))
}

// Pose returns the blend.
func (a *Animator) Pose() (p Pose) {
	c := a.clips
	up := 1 - a.out
	afoot := up * (1 - a.air)
	run, back, strafe, total := a.gaits()
	walking := afoot * a.reach()
	if a.Settler {
		c.Fall.addTo(&p, a.sinceTagged/c.Fall.Seconds, a.out, 1)
		c.Carry.addTo(&p, 0, up, 1)
		c.Stroll.addTo(&p, a.stride, walking*total, 1)
	} else {
		c.Hold.addTo(&p, 0, 1, 1)
		c.Tagged.addTo(&p, a.sinceTagged/c.Tagged.Seconds, a.out, 1)
	}
	c.Idle.addTo(&p, a.clock/c.Idle.Seconds, walking*(1-total), 1)
	c.Run.addTo(&p, a.stride, walking*run, 1)
	c.Backpedal.addTo(&p, a.stride, walking*back, 1)
	// Going back and to one side is going forwards to the other, played backwards.
	side := float32(math.Copysign(1, float64(a.aside)))
	backwards := min(3*back, 1)
	c.Strafe.addTo(&p, a.stride, walking*strafe*(1-backwards), side)
	c.Strafe.addTo(&p, 0.5-a.stride, walking*strafe*backwards, -side)
	c.Crouch.addTo(&p, 0, up*a.crouch, 1)
	c.Jump.addTo(&p, a.inAir/c.Jump.Seconds, up*a.air*(1-a.crouch), 1)
	c.Fire.addTo(&p, a.sinceShot/c.Fire.Seconds, up*weight(a.sinceShot < c.Fire.Seconds), 1)
	a.addGestures(&p, up)

	// The spine takes some of the aim, and the head and arms the rest.
	aim := up * float32(a.Pitch*180/math.Pi)
	p.turns[spine].X += 0.35 * aim
	p.turns[head].X += 0.65 * aim
	if !a.Settler {
		p.turns[leftArm].X += 0.65 * aim
		p.turns[rightArm].X += 0.65 * aim
	}
	return p
}

// Recline tips a settler who lies on the ground to suit its slope: how much it rises for each metre ahead.
func (a *Animator) Recline(p *Pose, rise float32) {
	if a.Settler {
		p.turns[hips].X += a.out * float32(math.Atan(float64(rise))*180/math.Pi)
		p.raised += a.out * rise * (skeleton[hips].joint.Y - ankleY)
	}
}

// Ease moves a value towards a target, most of the way in 0.15 s.
func Ease(value, target float32, seconds float64) float32 {
	return target + (value-target)*float32(math.Exp(-seconds/0.07))
}

func weight(on bool) float32 {
	if on {
		return 1
	}
	return 0
}
