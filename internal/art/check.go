package art

import (
	"cmp"
	"errors"
	"fmt"
	"math/bits"
	"slices"

	"ridgeline/internal/affine"
	"ridgeline/terrain"
)

// maxNumber is larger than any that a real model has, in whatever units it was made.
const maxNumber = 1e9

var (
	errNumber = errors.New("the model has a number that is far too large, or is not a number")
	errIndex  = errors.New("the model refers to a part of itself that is not there")
)

// Check reports the first thing in the model that is over a limit, or that could not be drawn.
func (m *Model) Check() error {
	var keys, texels int
	for _, c := range m.Clips {
		keys += len(c.Keys)
	}
	for _, t := range m.Textures {
		texels += len(t.Pixels.Pix) / 4
	}
	err := cmp.Or(
		counted("levels of detail", len(m.Levels), 1, MaxLevels),
		counted("bones that move", len(m.Bones), 1, MaxBones),
		counted("joints", len(m.Joints), 1, MaxJoints),
		counted("keys in its animations", keys, 1, MaxKeys),
		counted("frames of idling", m.Clips[Idle].Frames(), 1, MaxKeys),
		counted("textures", len(m.Textures), 0, MaxTextures),
		counted("pixels in its textures", texels, 0, MaxTexels),
		m.checkSkeleton(),
	)
	for i := range m.Clips {
		err = cmp.Or(err, m.checkClip(&m.Clips[i]))
	}
	for _, t := range m.Textures {
		err = cmp.Or(err, checkTexture(t))
	}
	if err != nil {
		return err
	}
	rest := m.Frame(Idle, 0)
	for i := range m.Levels {
		err = cmp.Or(err, m.checkLevel(&m.Levels[i], rest))
	}
	return err
}

func counted(what string, count, least, most int) error {
	if count < least || count > most {
		return fmt.Errorf("the model has %d %s, and must have from %d to %d", count, what, least, most)
	}
	return nil
}

// within is false for NaN.
func within(most float32, numbers ...float32) bool {
	return !slices.ContainsFunc(numbers, func(n float32) bool { return !(n >= -most && n <= most) })
}

func sound(vectors ...terrain.Vec3) bool {
	return !slices.ContainsFunc(vectors, func(v terrain.Vec3) bool { return !within(maxNumber, v.X, v.Y, v.Z) })
}

func soundMatrix(m affine.Matrix) bool { return sound(m.X, m.Y, m.Z, m.Origin) }

func (m *Model) checkSkeleton() error {
	for i, bone := range m.Bones {
		if int(bone.Parent) >= max(i, 1) {
			return errIndex
		}
		if !soundMatrix(bone.Base) {
			return errNumber
		}
	}
	for _, joint := range append(slices.Clone(m.Joints), m.Hand) {
		if int(joint.Bone) >= len(m.Bones) {
			return errIndex
		}
		if !soundMatrix(joint.Offset) {
			return errNumber
		}
	}
	return nil
}

func (m *Model) checkClip(c *Clip) error {
	if len(c.Keys)+len(c.Steps) == 0 {
		return nil
	}
	if len(c.Steps) != len(m.Bones) || c.Frames() == 0 || len(c.Keys) != c.Frames()*len(m.Bones) {
		return errIndex
	}
	if min(c.Seconds, c.Metres) < 0 || !within(MaxClipSeconds, c.Seconds) || !within(MaxMetres, c.Metres) {
		return errNumber
	}
	for _, key := range c.Keys {
		q := key.Rotation
		if !sound(key.Translation, key.Scale) || !within(2, q.X, q.Y, q.Z, q.W) {
			return errNumber
		}
	}
	return counted("frames in an animation", c.Frames(), 1, MaxClipSeconds*FramesPerSecond+1)
}

func checkTexture(t Texture) error {
	size := t.Pixels.Rect.Size()
	powersOfTwo := bits.OnesCount(uint(size.X)) == 1 && bits.OnesCount(uint(size.Y)) == 1
	if !powersOfTwo || max(t.WrapU, t.WrapV) > Mirror {
		return errors.New("the model has a texture that cannot be laid")
	}
	return nil
}

func (m *Model) checkLevel(l *Level, rest *Pose) error {
	err := cmp.Or(
		counted("triangles", l.Triangles(), 1, MaxTriangles),
		counted("points", len(l.Points), 1, 3*l.Triangles()),
		counted("different surfaces", len(l.Parts), 1, MaxParts),
	)
	if err != nil {
		return err
	}
	for _, p := range l.Points {
		if int(slices.Max(p.Joints[:])) >= len(m.Joints) {
			return errIndex
		}
		at := p.Posed(rest.Joints)
		if !sound(p.At) || !within(MaxMetres, at.X, at.Y, at.Z) {
			return fmt.Errorf("the model reaches over %d m from its origin; make it smaller", MaxMetres)
		}
	}
	for i := range l.Parts {
		err = cmp.Or(err, m.checkPart(&l.Parts[i], len(l.Points)))
	}
	return err
}

func (m *Model) checkPart(p *Part, points int) error {
	wholeTriangles := len(p.Indices) > 0 && len(p.Indices)%3 == 0 && len(p.Vertices) <= len(p.Indices)
	if !wholeTriangles || int(slices.Max(p.Indices)) >= len(p.Vertices) || int(p.Texture) > len(m.Textures) || p.Tint > MaxTints {
		return errIndex
	}
	if p.Tint > 0 && !(m.Shades[p.Tint-1] > 0.01 && m.Shades[p.Tint-1] <= 1) {
		return errNumber
	}
	for _, v := range p.Vertices {
		if int(v.Point) >= points {
			return errIndex
		}
		if !within(maxNumber, v.UV[:]...) {
			return errNumber
		}
	}
	return nil
}
