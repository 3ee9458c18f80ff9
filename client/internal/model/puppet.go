package model

import (
	"cmp"
	"math"

	"ridgeline/internal/affine"
	"ridgeline/internal/art"
)

const (
	// stillSpeed is the metres a second below which a puppet stands, and usualRunSpeed that above which it runs if its
	// clips do not say.
	stillSpeed, usualRunSpeed = 0.2, 2.5
	// A gait is played at most mostHurry times as fast as it was animated, unless that is under leastCycles a second. Any
	// faster is a blur, so past that the feet slide.
	mostHurry, leastCycles = 3, 2.5
	// longestBlow keeps an attack in step with its effect.
	longestBlow = 0.75 // seconds
	// A gesture fades in and out over fadeSeconds.
	fadeSeconds = 0.12
)

// Puppet plays an author's model: it blends its clips to suit how it has been moving. Gaits are driven by distance, not
// time, so the feet grip the ground.
type Puppet struct {
	Motion
	// Twist is the radians by which the body is turned from Yaw, so that its gait runs the way that it is going.
	Twist float32

	art  *Art
	size float32

	state        art.State
	weights      [art.States]float32 // of the states that last, eased
	ahead, aside float32             // metres a second, eased
	stride       float64             // in cycles
	clock        float64             // in seconds, as are the rest

	inAir, sinceFall          float64
	gesture                   art.State // Idle for none
	sinceGesture, sinceFlinch float64

	keys  []affine.TRS
	pose  art.Pose
	posed bool // since the last Advance
}

// NewPuppet starts from a moment. phase, from 0 to 1, keeps a crowd out of step.
func NewPuppet(a *Art, size float32, m Motion, phase float64) *Puppet {
	p := &Puppet{Motion: m, art: a, size: max(size, 0.01), stride: phase, clock: 60 * phase, sinceFlinch: math.Inf(1)}
	if m.Tagged && a.Has(art.Fall) {
		p.state = art.Fall
		p.sinceFall = art.MaxClipSeconds
	}
	p.weights[p.state] = 1
	return p
}

// Begin starts a gesture in place of any other, if the model has it. A flinch gives way to an attack.
func (p *Puppet) Begin(gesture art.State) {
	if gesture == art.Hit {
		p.sinceFlinch = 0
	}
	interrupts := gesture == art.Hit && p.gesture == art.Attack
	if p.art.Has(gesture) && !interrupts {
		p.gesture = gesture
		p.sinceGesture = 0
	}
}

// Hurt returns from 1, at a blow, down to 0.
func (p *Puppet) Hurt() float32 { return float32(max(1-p.sinceFlinch/flinchSeconds, 0)) }

// Advance moves on to the next moment, and reports whether a foot came down.
func (p *Puppet) Advance(m Motion, seconds float64) (footfall bool) {
	if seconds <= 0 {
		return false
	}
	moved := m.Feet.Sub(p.Feet)
	moved.Y = 0
	landed := p.Airborne && !m.Airborne
	if m.Airborne && !p.Airborne {
		p.inAir = 0
	}
	if m.Tagged && !p.Tagged {
		p.sinceFall = 0
	}
	p.Motion = m
	p.posed = false
	p.clock += seconds
	p.inAir += seconds
	p.sinceFall += seconds
	p.sinceGesture += seconds
	p.sinceFlinch += seconds
	if p.sinceGesture >= p.gestureSeconds() || m.Tagged {
		p.gesture = art.Idle
	}

	ease := Ease(0, 1, seconds)
	facing := Placed(m.Feet, m.Yaw, float32(1/seconds))
	p.ahead += (-moved.Dot(facing.Z) - p.ahead) * ease
	p.aside += (moved.Dot(facing.X) - p.aside) * ease
	gait, twist, backwards := p.chooseGait()
	p.Twist += (twist - p.Twist) * ease
	p.state = p.chooseState(gait)
	for s := range art.States {
		p.weights[s] += (weight(s == p.state) - p.weights[s]) * ease
	}

	steps := math.Floor(2 * p.stride)
	cycles := p.cycles(gait, moved.Len(), seconds)
	if backwards {
		cycles = -cycles
	}
	p.stride += cycles
	return landed || (p.state.IsGait() && math.Floor(2*p.stride) != steps)
}

// pace returns the metres a second at which a gait was animated, or 0 if that is not known.
func (p *Puppet) pace(gait art.State) float32 {
	clip := &p.art.Clips[gait]
	return p.size * clip.Metres / max(clip.Seconds, 1e-3)
}

// chooseGait returns the one that suits its speed and direction, or Idle for none.
func (p *Puppet) chooseGait() (gait art.State, twist float32, backwards bool) {
	speed := xyz(p.aside, 0, p.ahead).Len()
	if speed < stillSpeed {
		return art.Idle, 0, false
	}
	heading := math.Atan2(float64(p.aside), float64(p.ahead))
	suits := func(s art.State) bool { return p.art.Has(s) && (p.pace(s) == 0 || speed < mostHurry*p.pace(s)) }
	// These are shares of a half turn. They are off the diagonals, so that those do not flicker between two gaits.
	const sideways, rearwards = 0.35 * math.Pi, 0.65 * math.Pi
	switch turned := math.Abs(heading); {
	case turned > rearwards && suits(art.Back):
		return art.Back, float32(math.Remainder(heading, math.Pi)), false
	case turned > rearwards:
		return p.forwardGait(speed), float32(math.Remainder(heading, math.Pi)), true
	case heading > sideways && suits(art.Right):
		return art.Right, float32(heading - math.Pi/2), false
	case heading < -sideways && suits(art.Left):
		return art.Left, float32(heading + math.Pi/2), false
	}
	return p.forwardGait(speed), float32(heading), false
}

func (p *Puppet) forwardGait(speed float32) art.State {
	runSpeed := cmp.Or(float32(math.Sqrt(float64(p.pace(art.Walk)*p.pace(art.Run)))), usualRunSpeed)
	if p.state == art.Run { // so that a speed between the two does not flicker
		runSpeed *= 0.85
	}
	switch {
	case p.art.Has(art.Run) && (speed > runSpeed || !p.art.Has(art.Walk)):
		return art.Run
	case p.art.Has(art.Walk):
		return art.Walk
	}
	return art.Idle
}

func (p *Puppet) chooseState(gait art.State) art.State {
	switch {
	case p.Tagged && p.art.Has(art.Fall):
		return art.Fall
	case p.Airborne && p.art.Has(art.Jump):
		return art.Jump
	case p.Crouched && gait == art.Idle && p.art.Has(art.Crouch):
		return art.Crouch
	}
	return gait
}

// cycles returns how much of a gait it takes to cover some metres in a time.
func (p *Puppet) cycles(gait art.State, metres float32, seconds float64) float64 {
	if gait == art.Idle {
		return 0
	}
	clip := &p.art.Clips[gait]
	asAnimated := seconds / max(float64(clip.Seconds), 1e-3)
	if clip.Metres == 0 {
		return asAnimated
	}
	return min(float64(metres)/(float64(clip.Metres)*float64(p.size)), max(mostHurry*asAnimated, leastCycles*seconds))
}

func (p *Puppet) gestureSeconds() float64 {
	seconds := max(float64(p.art.Clips[p.gesture].Seconds), 3*fadeSeconds)
	if p.gesture == art.Attack {
		return min(seconds, longestBlow)
	}
	return seconds
}

// share returns how much of a state's clip has been played.
func (p *Puppet) share(s art.State) float32 {
	switch {
	case s.IsGait():
		return float32(p.stride - math.Floor(p.stride))
	case s == art.Jump:
		return p.art.played(s, p.inAir)
	case s == art.Fall:
		return p.art.played(s, p.sinceFall)
	case s == art.Idle || s == art.Crouch:
		return p.art.looped(s, p.clock)
	}
	return float32(p.sinceGesture / p.gestureSeconds())
}

// SharedPose is a Pose that takes no time, for a puppet that is too small for blends to be seen.
func (p *Puppet) SharedPose() *art.Pose {
	s := p.state
	if s == art.Idle {
		s = p.gesture
	}
	return p.art.Shared(s, p.share(s))
}

// Pose returns the blend. It lasts until the next Advance.
func (p *Puppet) Pose() *art.Pose {
	if p.posed {
		return &p.pose
	}
	p.posed = true
	if p.keys == nil {
		p.keys = make([]affine.TRS, len(p.art.Bones))
	}
	var total float32
	for s := range art.States {
		const negligible = 0.01
		if w := p.weights[s]; w > negligible {
			total += w
			p.mixIn(s, w/total, w/total)
		}
	}
	if p.gesture != art.Idle {
		w := float32(min(p.sinceGesture, p.gestureSeconds()-p.sinceGesture, fadeSeconds) / fadeSeconds)
		p.mixIn(p.gesture, w, w*p.weights[art.Idle])
	}
	p.art.Arrange(&p.pose, p.keys)
	return &p.pose
}

// mixIn takes the keys a share of the way to a state's, and those of the legs another.
func (p *Puppet) mixIn(s art.State, body, legs float32) {
	clip := &p.art.Clips[s]
	played := p.share(s)
	for bone := range p.keys {
		key := clip.Key(bone, played)
		share := body
		if p.art.Bones[bone].Legs {
			share = legs
		}
		if share < 1 {
			key = p.keys[bone].Lerp(&key, share)
		}
		p.keys[bone] = key
	}
}
