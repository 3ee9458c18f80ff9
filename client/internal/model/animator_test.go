package model

import (
	"math"
	"testing"

	"ridgeline/internal/testenv"
	"ridgeline/terrain"
)

const frame = 1.0 / 60

func animator(t *testing.T) *Animator {
	t.Helper()
	clips, err := LoadClips()
	testenv.Must(t, err)
	return new(NewAnimator(clips, Motion{}, 0))
}

// play holds a motion at a velocity, and calls each with every frame's bones.
func play(a *Animator, m Motion, velocity terrain.Vec3, seconds float64, each func(t *[bones]Transform)) (footfalls int) {
	for range int(seconds / frame) {
		m.Feet = a.Feet.Add(velocity.Scale(frame))
		if a.Advance(m, frame) {
			footfalls++
		}
		pose := a.Pose()
		each(new(pose.transforms(Placed(a.Feet, a.Yaw, 1))))
	}
	return footfalls
}

func joint(t *[bones]Transform, b bone) terrain.Vec3 { return t[b].Apply(skeleton[b].joint) }

func TestFeetGripTheGroundAndStopWithTheBody(t *testing.T) {
	for name, velocity := range map[string]terrain.Vec3{"run": {Z: -5}, "backpedal": {Z: 3.5}, "right": {X: 5}, "left": {X: -5}} {
		a := animator(t)
		play(a, Motion{}, velocity, 1, func(*[bones]Transform) {})
		var last terrain.Vec3
		slowest := float32(math.MaxFloat32)
		footfalls := play(a, Motion{}, velocity, 2, func(b *[bones]Transform) {
			foot := joint(b, leftFoot)
			if last != (terrain.Vec3{}) {
				slowest = min(slowest, foot.Sub(last).Dot(velocity.Unit())/frame)
			}
			last = foot
		})
		if slowest > 0.4*velocity.Len() || footfalls < 5 || footfalls > 8 {
			t.Errorf("%s: the planted foot slides at %g m/s, over %d footfalls", name, slowest, footfalls)
		}
		play(a, Motion{}, terrain.Vec3{}, 0.5, func(b *[bones]Transform) { last = joint(b, leftFoot) })
		footfalls = play(a, Motion{}, terrain.Vec3{}, 2, func(b *[bones]Transform) {
			if foot := joint(b, leftFoot); foot.Sub(last).Len() > 0.03 {
				t.Fatalf("%s: standing still, the foot went from %v to %v", name, last, foot)
			}
		})
		if footfalls > 0 {
			t.Errorf("%s: %d footfalls while standing", name, footfalls)
		}
	}
}

func TestClipsBlendWithoutJumpsAndKeepTheAim(t *testing.T) {
	a := animator(t)
	last := skeleton[head].joint
	for _, c := range []struct {
		motion    Motion
		low, high float32 // the neck's height at the end
	}{
		{Motion{Pitch: 0.6}, 1.42, 1.52},
		{Motion{Crouched: true, Pitch: -0.3}, 0.8, 1},
		{Motion{}, 1.45, 1.52},
		{Motion{Airborne: true}, 1.4, 1.6},
		{Motion{Tagged: true}, 0.9, 1.15},
	} {
		var muzzle terrain.Vec3
		a.Fire()
		play(a, c.motion, terrain.Vec3{}, 1.2, func(b *[bones]Transform) {
			neck := joint(b, head)
			if neck.Sub(last).Len() > 0.3 { // unblended, a crouch moves it 0.7 m
				t.Errorf("%+v: the neck jumped from %v to %v", c.motion, last, neck)
			}
			last = neck
			muzzle = b[rightForearm].Y.Scale(-1)
		})
		if last.Y < c.low || last.Y > c.high {
			t.Errorf("%+v: the neck is at %g m", c.motion, last.Y)
		}
		if off := math.Asin(float64(muzzle.Y)) - c.motion.Pitch; !c.motion.Tagged && math.Abs(off) > 0.1 {
			t.Errorf("%+v: the blaster is %g radians off the aim", c.motion, off)
		}
	}
}

func TestAPropStaysWithinItsBoundsHoweverItIsTurned(t *testing.T) {
	for kind, variants := range NewProps() {
		for _, prop := range variants {
			for yaw := range 7 {
				turned := Placed(terrain.Vec3{}, float64(yaw), 1)
				for _, mesh := range prop.Meshes {
					for _, p := range mesh.AppendPlaced(nil, &turned) {
						if !prop.Bounds.Grown(1e-3).Holds(p) {
							t.Fatalf("a prop of kind %d reaches %v, outside %v", kind, p, prop.Bounds)
						}
					}
				}
			}
		}
	}
}

func TestCoarserMeshesAreMuchCheaper(t *testing.T) {
	models := [][Details]*Mesh{NewCharacter(plate)}
	for _, variants := range NewProps() {
		models = append(models, variants[0].Meshes)
	}
	for i, meshes := range models {
		fine := len(meshes[0].Indices)
		middle := len(meshes[1].Indices)
		coarse := len(meshes[2].Indices)
		eachCheaper := fine > middle && middle > coarse && coarse > 0
		if !eachCheaper || 2*coarse > fine {
			t.Errorf("model %d has %d, %d and %d indices", i, fine, middle, coarse)
		}
	}
}

func TestAKnockedOutSettlerLiesAlongTheGroundAndGetsUpAgain(t *testing.T) {
	a := animator(t)
	a.Settler = true
	play(a, Motion{Tagged: true}, terrain.Vec3{}, 2, func(*[bones]Transform) {})
	for _, rise := range []float32{0, 0.5, -0.5} {
		pose := a.Pose()
		a.Recline(&pose, rise)
		placed := pose.transforms(unmoved)
		for b := range bones {
			at := joint(&placed, b)
			if above := at.Y + rise*at.Z; above < 0 || above > 0.45 {
				t.Errorf("on a slope of %g, the %s is %g m above the ground", rise, skeleton[b].name, above)
			}
		}
	}
	var height float32
	play(a, Motion{}, terrain.Vec3{}, 1, func(b *[bones]Transform) { height = joint(b, head).Y })
	if height < 1.4 {
		t.Errorf("afterwards, the head is at %g", height)
	}
}
