package bake

import (
	"fmt"
	"math"
	"slices"

	"ridgeline/internal/affine"
	"ridgeline/internal/art"
	"ridgeline/internal/gltf"
	"ridgeline/terrain"
)

func (b *baker) sampleClips() error {
	keys := 0
	for state := range art.States {
		a := b.animation(state)
		if a.Name == "" && state != art.Idle {
			continue
		}
		seconds := a.Seconds - b.start(a)
		if seconds > art.MaxClipSeconds {
			return fmt.Errorf("the animation %.60q lasts %.0f seconds, over the limit of %d", a.Name, seconds, art.MaxClipSeconds)
		}
		frames := 1 + int(math.Ceil(float64(seconds)*art.FramesPerSecond-0.01))
		keys += frames * len(b.boneNodes)
		if keys > art.MaxKeys {
			return fmt.Errorf("its animations are over the limit of %d keys, at one for each bone and frame; use shorter ones", art.MaxKeys)
		}
		b.model.Clips[state] = b.sample(a, frames)
	}
	return nil
}

// start returns the time in the file at which an animation's clip begins. Blender's first frame is at 1/24 of a second, and a loop
// that began at 0 would halt for that long each time round.
func (b *baker) start(a *gltf.Animation) float32 {
	if b.fileTimes {
		return 0
	}
	return a.Start
}

func (b *baker) sample(a *gltf.Animation, frames int) art.Clip {
	// early is far less than a frame. It has a step that falls on a frame taken there, however the two times were rounded.
	const early = 1e-5
	rest := []affine.TRS{affine.Unmoved}
	for _, n := range b.boneNodes[1:] {
		rest = append(rest, n.TRS)
	}
	start := b.start(a)
	clip := art.Clip{Seconds: a.Seconds - start, Keys: slices.Repeat(rest, frames), Steps: make([]art.Steps, len(rest))}
	for _, c := range a.Channels {
		bone := int(b.anchors[c.Node].Bone)
		if b.boneNodes[bone] != c.Node {
			continue
		}
		steps := &clip.Steps[bone]
		stepped := [...]*bool{gltf.Translation: &steps.Translation, gltf.Rotation: &steps.Rotation, gltf.Scale: &steps.Scale}[c.Path]
		*stepped = c.Interpolation == gltf.Step
		for frame := range frames {
			c.Apply(&clip.Keys[frame*len(rest)+bone], start+clip.Seconds*float32(frame)/float32(max(frames-1, 1))+early)
		}
	}
	for i := range clip.Keys {
		coarsen(&clip.Keys[i])
	}
	return clip
}

// coarsen rounds a key to 16 significant bits, which no eye can tell and which packs far smaller.
func coarsen(key *affine.TRS) {
	t, r, s := &key.Translation, &key.Rotation, &key.Scale
	for _, n := range [...]*float32{&t.X, &t.Y, &t.Z, &r.X, &r.Y, &r.Z, &r.W, &s.X, &s.Y, &s.Z} {
		*n = math.Float32frombits((math.Float32bits(*n) + 0x80) &^ 0xff)
	}
}

// studyGaits finds the legs, has each gait stay on the spot, and measures the ground that it covers.
func (b *baker) studyGaits() error {
	m := b.model
	rest := m.Frame(art.Idle, 0)
	bounds := m.Bounds(rest)
	height := bounds.High.Y - bounds.Low.Y
	b.findLegs(rest, bounds.Low.Y+height/4)
	for state := range art.States {
		clip := &m.Clips[state]
		if !state.IsGait() || clip.Frames() < 2 {
			continue
		}
		b.stayOnTheSpot(state)
		clip.Metres = b.Metres[state]
		if clip.Metres == 0 {
			clip.Metres = b.measureStride(state, height)
		}
	}
	return nil
}

// findLegs marks the bones whose points mostly lie below a height, and all that those hang from.
func (b *baker) findLegs(rest *art.Pose, knee float32) {
	m := b.model
	lowness := make([]int, len(m.Bones))
	for _, p := range m.Levels[0].Points {
		bone := m.Joints[p.Joints[0]].Bone
		if p.Posed(rest.Joints).Y < knee {
			lowness[bone]++
		} else {
			lowness[bone]--
		}
	}
	for i := len(m.Bones) - 1; i >= 0; i-- {
		if lowness[i] > 0 || m.Bones[i].Legs {
			m.Bones[i].Legs = true
			m.Bones[m.Bones[i].Parent].Legs = true
		}
	}
}

// studied returns where the points are in a frame. It takes a level that is quick to pose, and still has feet.
func (b *baker) studied(s art.State, frame int) (points []terrain.Vec3) {
	const triangles = 3000
	pose := b.model.Frame(s, frame)
	for _, p := range b.model.Within(triangles).Points {
		points = append(points, p.Posed(pose.Joints))
	}
	return points
}

func mean(points []terrain.Vec3) (sum terrain.Vec3) {
	for _, p := range points {
		sum = sum.Add(p)
	}
	return sum.Scale(1 / float32(len(points)))
}

// stayOnTheSpot takes out the travel of a gait that was animated moving along, since it is the game that moves the model.
func (b *baker) stayOnTheSpot(s art.State) {
	clip := &b.model.Clips[s]
	last := clip.Frames() - 1
	travel := mean(b.studied(s, last)).Sub(mean(b.studied(s, 0)))
	base := &b.model.Bones[0].Base
	inFile := terrain.Vec3{X: travel.Dot(base.X), Z: travel.Dot(base.Z)}.Scale(1 / base.X.Dot(base.X))
	for frame := range last + 1 {
		clip.Keys[frame*len(b.model.Bones)].Translation = inFile.Scale(-float32(frame) / float32(last))
	}
}

// measureStride returns how far the ground must pass in one cycle for what touches it not to slide, or 0 if that is hardly any way.
func (b *baker) measureStride(s art.State, height float32) float32 {
	// What is within touch of the lowest that the model ever gets is on the ground.
	touch := height / 50
	frames := make([][]terrain.Vec3, b.model.Clips[s].Frames())
	ground := float32(math.MaxFloat32)
	for frame := range frames {
		frames[frame] = b.studied(s, frame)
		for _, p := range frames[frame] {
			ground = min(ground, p.Y)
		}
	}

	// A foot that skims the ground on its way forwards does not count.
	passing := map[art.State]terrain.Vec3{art.Walk: {Z: 1}, art.Run: {Z: 1}, art.Back: {Z: -1}, art.Left: {X: 1}, art.Right: {X: -1}}[s]
	var slides []float32
	for frame, after := range frames[1:] {
		var moves []terrain.Vec3
		for i, before := range frames[frame] {
			move := after[i].Sub(before)
			move.Y = 0
			if max(before.Y, after[i].Y) < ground+touch && move.Dot(passing) > 0 {
				moves = append(moves, move)
			}
		}
		if len(moves) > 0 {
			slides = append(slides, mean(moves).Len())
		}
	}
	if len(slides) == 0 {
		return 0
	}
	slices.Sort(slides)
	metres := slides[len(slides)/2] * float32(len(frames)-1)
	if metres < height/8 {
		return 0
	}
	return metres
}
