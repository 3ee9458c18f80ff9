// Package art is a model as a server sends it and a client draws it. Package bake makes one from an author's file.
package art

import (
	"image"

	"ridgeline/internal/affine"
	"ridgeline/terrain"
)

// Limits. docs/art.md lists them.
const (
	MaxTriangles   = 20_000 // of a level
	MaxLevels      = 16
	MaxParts       = 128 // of a level
	MaxBones       = 255
	MaxJoints      = 255
	MaxKeys        = 250_000 // in all clips: frames times bones
	MaxClipSeconds = 60
	MaxTextures    = 16
	MaxTextureSide = 1024
	MaxTexels      = 4 * MaxTextureSide * MaxTextureSide // in all textures
	MaxTints       = 4
	// MaxMetres is how far a model at rest may reach from its origin.
	MaxMetres = 1000
	// MaxGameBytes bounds the memory that all of a game's models take in a client.
	MaxGameBytes = 512 << 20
)

// Model has y up and faces -z, in metres. It never changes.
type Model struct {
	Levels   []Level // of detail, from the finest
	Textures []Texture
	// Bones are the nodes that move, each after its parent. The first is the whole model.
	Bones  []Bone
	Joints []Joint
	// Hand is where an item is held, if HasHand.
	Hand    Joint
	HasHand bool
	// Clips are by state. Idle always has one, if only of one frame.
	Clips [States]Clip
	// Shades are how light each tint's parts are on average, so that they can take on another colour.
	Shades [MaxTints]float32
}

// Level is the model at one level of detail.
type Level struct {
	Points []Point
	Parts  []Part
}

// Point is a place on the surface, and the joints that move it.
type Point struct {
	At terrain.Vec3
	// The heaviest joint is first. The weights add up to 255.
	Joints, Weights [4]uint8
}

// Part is triangles that are drawn alike.
type Part struct {
	Surface
	Vertices []Vertex
	Indices  []uint16
}

// Surface is how a part is drawn.
type Surface struct {
	Texture  uint8 // its place among the model's, from 1, or 0 for none
	Tint     uint8 // which of the colours that can be chosen it takes, from 1, or 0 for none
	TwoSided bool
}

// Vertex is a corner of some triangles.
type Vertex struct {
	Point  uint16
	Normal [3]int8 // in 127ths
	Colour [3]uint8
	UV     [2]float32
}

// Texture multiplies the vertices' colours. Both are sRGB. Its sides are powers of two.
type Texture struct {
	Sampling
	Pixels *image.RGBA
}

// Sampling is how a texture is laid.
type Sampling struct {
	WrapU, WrapV Wrap
	Nearest      bool
	Cutoff       uint8 // the alpha below which there is a hole
}

// Wrap is what a texture shows beyond its edges.
type Wrap uint8

// The wraps.
const (
	Repeat Wrap = iota
	Clamp
	Mirror
)

// Bone is a node that clips move.
type Bone struct {
	Parent uint8
	// Legs is set for one that carries the body, and so goes on walking during a gesture.
	Legs bool
	// Base is the space in which its keys are given, within its parent's.
	Base affine.Matrix
}

// Joint is a space that is fixed to a bone.
type Joint struct {
	Bone   uint8
	Offset affine.Matrix
}

// Triangles returns how many it has.
func (l *Level) Triangles() (count int) {
	for i := range l.Parts {
		count += len(l.Parts[i].Indices) / 3
	}
	return count
}

// Within returns the finest level that has at most so many triangles, or else the coarsest.
func (m *Model) Within(triangles int) *Level {
	for i := range m.Levels {
		if m.Levels[i].Triangles() <= triangles {
			return &m.Levels[i]
		}
	}
	return &m.Levels[len(m.Levels)-1]
}

// Bounds returns the box that it fills in a pose.
func (m *Model) Bounds(pose *Pose) terrain.Box {
	first := m.Levels[0].Points[0].Posed(pose.Joints)
	bounds := terrain.Box{Low: first, High: first}
	for i := range m.Levels[0].Points {
		p := m.Levels[0].Points[i].Posed(pose.Joints)
		bounds = bounds.Union(terrain.Box{Low: p, High: p})
	}
	return bounds
}

// Bytes returns about the most memory that it takes in a client, with its shared poses and the smaller copies of its textures.
func (m *Model) Bytes() (bytes int) {
	const perTriangle, perKey, perMatrix = 150, 40, 48
	for i := range m.Levels {
		bytes += perTriangle * m.Levels[i].Triangles()
	}
	for _, t := range m.Textures {
		bytes += 3 * len(t.Pixels.Pix)
	}
	for _, c := range m.Clips {
		bytes += perKey*len(c.Keys) + perMatrix*len(m.Joints)*len(c.Keys)/len(m.Bones)
	}
	return bytes
}
