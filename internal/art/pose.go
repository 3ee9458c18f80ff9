package art

import (
	"slices"

	"ridgeline/internal/affine"
	"ridgeline/terrain"
)

// State is something that a model can be doing.
type State uint8

// The states.
const (
	Idle State = iota
	Walk
	Run
	Back
	Left
	Right
	Crouch
	Jump
	Fall
	Attack
	Hit
	Eat
	Cheer
	States // how many there are
)

// StateNames are what content calls them.
var StateNames = [States]string{"idle", "walk", "run", "back", "left", "right", "crouch", "jump", "fall", "attack", "hit", "eat", "cheer"}

// IsGait reports whether it is a way of covering ground.
func (s State) IsGait() bool { return s >= Walk && s <= Right }

// FramesPerSecond is about how closely a clip's frames follow each other.
const FramesPerSecond = 30

// Clip is an animation as evenly spaced frames, of which the first is its start and the last its end. The zero value is none.
type Clip struct {
	Seconds float32
	// Metres is the ground that a gait covers in that time, or 0 if that is not known.
	Metres float32
	Keys   []affine.TRS // each frame has one for each bone
	Steps  []Steps      // for each bone
}

// Steps says which of a bone's properties jump from one frame to the next, and do not glide.
type Steps struct{ Translation, Rotation, Scale bool }

// Frames returns how many it has.
func (c *Clip) Frames() int { return len(c.Keys) / max(len(c.Steps), 1) }

// Key returns where a bone is when a share of the clip, from 0 to 1, has been played.
func (c *Clip) Key(bone int, share float32) affine.TRS {
	bones := len(c.Steps)
	last := c.Frames() - 1
	at := share * float32(last)
	frame := min(int(at+0.001), last) // so that rounding does not put off a step
	from := &c.Keys[frame*bones+bone]
	key := from.Lerp(&c.Keys[min(frame+1, last)*bones+bone], at-float32(frame))
	steps := c.Steps[bone]
	if steps.Translation {
		key.Translation = from.Translation
	}
	if steps.Rotation {
		key.Rotation = from.Rotation
	}
	if steps.Scale {
		key.Scale = from.Scale
	}
	return key
}

// Pose is where a model's joints are at one moment.
type Pose struct {
	Joints []affine.Matrix
	Hand   affine.Matrix // which keeps the size of what it holds
}

// Arrange sets a pose from a key for each bone. It reuses the pose's memory.
func (m *Model) Arrange(pose *Pose, keys []affine.TRS) {
	var bones [MaxBones]affine.Matrix
	for i := range m.Bones {
		bone := &m.Bones[i]
		local := keys[i].Matrix()
		bones[i] = bone.Base.After(&local)
		if i > 0 {
			bones[i] = bones[bone.Parent].After(&bones[i])
		}
	}
	pose.Joints = slices.Grow(pose.Joints[:0], len(m.Joints))
	for i := range m.Joints {
		pose.Joints = append(pose.Joints, bones[m.Joints[i].Bone].After(&m.Joints[i].Offset))
	}
	hand := bones[m.Hand.Bone].After(&m.Hand.Offset)
	pose.Hand = affine.Matrix{X: affine.Unit(hand.X), Y: affine.Unit(hand.Y), Z: affine.Unit(hand.Z), Origin: hand.Origin}
}

// Frame returns the pose of one of a clip's frames.
func (m *Model) Frame(s State, frame int) *Pose {
	pose := &Pose{}
	m.Arrange(pose, m.Clips[s].Keys[frame*len(m.Bones):])
	return pose
}

// Posed returns where some joints put it.
func (p *Point) Posed(joints []affine.Matrix) terrain.Vec3 {
	at := joints[p.Joints[0]].Apply(p.At)
	if p.Weights[1] == 0 {
		return at
	}
	at = at.Scale(float32(p.Weights[0]))
	for i := 1; i < len(p.Weights) && p.Weights[i] > 0; i++ {
		at = at.Add(joints[p.Joints[i]].Apply(p.At).Scale(float32(p.Weights[i])))
	}
	return at.Scale(1.0 / 255)
}
