package model

import "ridgeline/terrain"

type bone uint8

// A parent comes before its children.
const (
	hips bone = iota
	spine
	head
	leftArm
	leftForearm
	rightArm
	rightForearm
	leftThigh
	leftShin
	leftFoot
	rightThigh
	rightShin
	rightFoot
	bones
)

const (
	armX   = 0.265
	legX   = 0.11
	ankleY = 0.1
)

// skeleton has each bone's joint as the character stands with its arms down.
var skeleton = [bones]struct {
	name   string
	parent bone
	joint  terrain.Vec3
}{
	hips:         {"hips", hips, terrain.Vec3{Y: 0.93}},
	spine:        {"spine", hips, terrain.Vec3{Y: 1.05}},
	head:         {"head", spine, terrain.Vec3{Y: 1.5}},
	leftArm:      {"left_arm", spine, terrain.Vec3{X: -armX, Y: 1.41}},
	leftForearm:  {"left_forearm", leftArm, terrain.Vec3{X: -armX, Y: 1.14}},
	rightArm:     {"right_arm", spine, terrain.Vec3{X: armX, Y: 1.41}},
	rightForearm: {"right_forearm", rightArm, terrain.Vec3{X: armX, Y: 1.14}},
	leftThigh:    {"left_thigh", hips, terrain.Vec3{X: -legX, Y: 0.9}},
	leftShin:     {"left_shin", leftThigh, terrain.Vec3{X: -legX, Y: 0.5}},
	leftFoot:     {"left_foot", leftShin, terrain.Vec3{X: -legX, Y: ankleY}},
	rightThigh:   {"right_thigh", hips, terrain.Vec3{X: legX, Y: 0.9}},
	rightShin:    {"right_shin", rightThigh, terrain.Vec3{X: legX, Y: 0.5}},
	rightFoot:    {"right_foot", rightShin, terrain.Vec3{X: legX, Y: ankleY}},
}

// Pose is a turn for each bone, and how far the lower foot is off the ground.
type Pose struct {
	turns  [bones]terrain.Vec3
	raised float32
	wrist  float32 // degrees by which what is in the right hand is tipped forwards
}

// transforms places every bone. The body is then lowered until the lower foot is
// at that height, so bent legs crouch and no blend of clips can float or sink.
func (p *Pose) transforms(root Transform) (t [bones]Transform) {
	t[hips] = root
	for b, s := range skeleton {
		t[b] = t[s.parent].turnedAbout(s.joint, p.turns[b])
	}
	ankle := min(t[leftFoot].Apply(skeleton[leftFoot].joint).Y, t[rightFoot].Apply(skeleton[rightFoot].joint).Y)
	for b := range t {
		t[b].Origin.Y += root.Origin.Y + ankleY*root.Y.Y + p.raised - ankle
	}
	return t
}

// Stance is a pose at a place in the world.
type Stance struct {
	bones [bones]Transform
	wrist float32
}

// At works out where every bone is.
func (p *Pose) At(root Transform) Stance { return Stance{p.transforms(root), p.wrist} }

// AppendSkinned appends the points of a character's mesh.
func (m *Mesh) AppendSkinned(dst []terrain.Vec3, s *Stance) []terrain.Vec3 {
	t := &s.bones
	for i, p := range m.Points {
		b := m.binds[i]
		moved := t[b.bone].Apply(p)
		if b.parent > 0 {
			moved = moved.Lerp(t[skeleton[b.bone].parent].Apply(p), b.parent)
		}
		dst = append(dst, moved)
	}
	return dst
}
