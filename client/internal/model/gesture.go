package model

import "ridgeline/terrain"

// Gesture is something that a character does with its arms, whatever its legs are doing.
type Gesture uint8

// The gestures.
const (
	NoGesture Gesture = iota
	Swinging
	Eating
	Cheering
)

// Begin starts a gesture, in place of any other.
func (a *Animator) Begin(g Gesture) {
	a.gesture = g
	a.sinceGesture = 0
}

// Flinch starts a recoil from a blow.
func (a *Animator) Flinch() { a.sinceFlinch = 0 }

// Gesture returns the one that is under way, and how much of it is done, from 0 to 1.
func (a *Animator) Gesture() (Gesture, float32) {
	if a.gesture == NoGesture || a.sinceGesture >= a.gestureClip().Seconds {
		return NoGesture, 0
	}
	return a.gesture, float32(a.sinceGesture / a.gestureClip().Seconds)
}

func (a *Animator) gestureClip() *clip {
	return [...]*clip{Swinging: &a.clips.Swing, Eating: &a.clips.Eat, Cheering: &a.clips.Cheer}[a.gesture]
}

func (a *Animator) addGestures(p *Pose, up float32) {
	if g, done := a.Gesture(); g != NoGesture {
		a.gestureClip().addTo(p, float64(done), up, 1)
		if g == Swinging {
			p.wrist = 70 * wave(done/2) * min(2*done, 1)
		}
	}
	flinch := &a.clips.Flinch
	flinch.addTo(p, a.sinceFlinch/flinch.Seconds, up*weight(a.sinceFlinch < flinch.Seconds), 1)
}

// Grip returns where a shape's Held mesh goes, in the right hand.
func (s *Stance) Grip() Transform {
	hand := s.bones[rightForearm]
	hand.Origin = hand.Apply(xyz(armX, 0.85, 0))
	return hand.turnedAbout(terrain.Vec3{}, xyz(-62-s.wrist, 0, -15))
}

// handKey is a moment in a gesture of the hand that is in view: how far that is from rest, in metres and in degrees.
type handKey struct {
	done         float32
	shift, turns terrain.Vec3
}

var handKeys = [...][]handKey{
	Swinging: {
		{},
		{0.3, xyz(0.06, 0.15, 0.02), xyz(32, -4, -8)},
		{0.5, xyz(-0.3, 0.08, -0.16), xyz(-42, 4, 16)},
		{0.62, xyz(-0.3, 0.03, -0.13), xyz(-48, 4, 18)},
		{done: 1},
	},
	Eating: {
		{},
		{0.2, xyz(-0.45, 0.1, 0.3), xyz(25, 20, 10)},
		{0.35, xyz(-0.45, 0.14, 0.33), xyz(35, 20, 10)},
		{0.5, xyz(-0.45, 0.1, 0.3), xyz(25, 20, 10)},
		{0.65, xyz(-0.45, 0.14, 0.33), xyz(35, 20, 10)},
		{0.8, xyz(-0.45, 0.1, 0.3), xyz(25, 20, 10)},
		{done: 1},
	},
	Cheering: {{}, {0.3, xyz(0, 0.2, 0), xyz(10, 0, 0)}, {0.7, xyz(0, 0.17, 0), xyz(10, 0, 0)}, {done: 1}},
}

// InView returns where the character sees its own fist, and what that holds. view puts the eye at the origin, looking along -z.
func (a *Animator) InView(view Transform, tool bool) (fist, held Transform) {
	var shift, turns terrain.Vec3
	g, done := a.Gesture()
	for i := 1; i < len(handKeys[g]); i++ {
		from, to := handKeys[g][i-1], handKeys[g][i]
		if done >= from.done && done < to.done {
			t := (done - from.done) / (to.done - from.done)
			t *= t * (3 - 2*t)
			shift = from.shift.Lerp(to.shift, t)
			turns = from.turns.Lerp(to.turns, t)
		}
	}

	bob := a.Bob()
	view.Origin = view.Apply(xyz(0.53+0.014*bob, -0.43+0.014*bob*bob, -0.88).Add(shift))
	fist = view.turnedAbout(terrain.Vec3{}, turns.Scale(0.35)) // the wrist does the rest
	if !tool {
		return fist, fist.turnedAbout(terrain.Vec3{}, xyz(0, 150, 0))
	}
	return fist, view.turnedAbout(terrain.Vec3{}, turns.Add(xyz(-20, 32, -20)))
}
