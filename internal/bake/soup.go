package bake

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"ridgeline/internal/affine"
	"ridgeline/internal/art"
	"ridgeline/internal/gltf"
	"ridgeline/terrain"
)

// soup is all of a model's triangles. Those that meet share their points, whatever their colours and normals.
type soup struct {
	points  []art.Point
	resting []terrain.Vec3 // where each point is in the first frame of idling
	faces   []face
}

type face struct {
	corners [3]corner
	surface art.Surface
	holed   bool         // its texture has holes
	piece   int32        // which connected piece of the model it is in
	colour  terrain.Vec3 // its mean, with its texture's
}

type corner struct {
	point  int32
	normal terrain.Vec3
	paint
}

type paint struct {
	uv     [2]float32
	colour terrain.Vec3 // sRGB
}

// gather makes the soup from the parts that are shown.
func (b *baker) gather() error {
	for _, n := range b.file.Nodes {
		places := map[art.Point]int32{} // objects that only touch are not joined
		for _, p := range n.Primitives {
			treated := b.treat(p.Material.Name, b.treatments[n])
			if treated.hidden {
				continue
			}
			texture, err := b.texture(p.Material.Texture)
			if err != nil {
				return err
			}
			b.addPrimitive(n, p, art.Surface{Texture: texture, Tint: treated.tint, TwoSided: p.Material.DoubleSided}, places)
		}
	}
	switch {
	case len(b.model.Joints) > art.MaxJoints:
		return fmt.Errorf("its vertices follow over %d joints; export only the bones that deform it", art.MaxJoints)
	case len(b.faces) == 0 && len(b.Hide) > 0:
		return errors.New("every part of it is hidden")
	case len(b.faces) == 0:
		return errors.New("it has no triangles to draw")
	}
	return nil
}

func (b *baker) addPrimitive(n *gltf.Node, p *gltf.Primitive, surface art.Surface, places map[art.Point]int32) {
	corners := make([]corner, len(p.Vertices))
	mirrored := false
	for i := range p.Vertices {
		v := &p.Vertices[i]
		point, moved := b.bind(n, v)
		place, known := places[point]
		if !known {
			place = int32(len(b.points))
			places[point] = place
			b.points = append(b.points, point)
		}
		mirrored = moved.Mirrors()
		factor := p.Material.Colour
		colour := terrain.Vec3{X: encode(factor.X * v.Colour.X), Y: encode(factor.Y * v.Colour.Y), Z: encode(factor.Z * v.Colour.Z)}
		corners[i] = corner{point: place, normal: affine.Unit(new(moved.ForNormals()).Direct(v.Normal)), paint: paint{colour: colour}}
		if surface.Texture > 0 {
			corners[i].uv = v.UV
		}
	}

	for indices := range slices.Chunk(p.Indices, 3) {
		f := face{corners: [3]corner{corners[indices[0]], corners[indices[1]], corners[indices[2]]}, surface: surface}
		f.holed = p.Material.Texture.Cutoff > 0
		if mirrored {
			f.flip()
		}
		if !f.degenerate() {
			b.faces = append(b.faces, f)
		}
	}
}

// encode takes a channel from linear to sRGB, in which the game draws.
func encode(linear float32) float32 {
	if linear <= 0.0031308 {
		return 12.92 * max(linear, 0)
	}
	return float32(1.055*math.Pow(float64(min(linear, 1)), 1/2.4) - 0.055)
}

func (f *face) flip() { f.corners[1], f.corners[2] = f.corners[2], f.corners[1] }

func (f *face) degenerate() bool {
	c := &f.corners
	return c[0].point == c[1].point || c[1].point == c[2].point || c[2].point == c[0].point
}

// faceForwards turns over the faces that a mirrored bone would show from behind.
func (s *soup) faceForwards(rest *art.Pose) {
	for i := range s.faces {
		joint := s.points[s.faces[i].corners[0].point].Joints[0]
		if rest.Joints[joint].Mirrors() {
			s.faces[i].flip()
		}
	}
}

// area returns a face's normal at rest, as long as the face is large.
func (s *soup) area(f *face) terrain.Vec3 {
	first := s.resting[f.corners[0].point]
	return s.resting[f.corners[1].point].Sub(first).Cross(s.resting[f.corners[2].point].Sub(first)).Scale(0.5)
}

func (s *soup) middle(f *face) terrain.Vec3 {
	return s.resting[f.corners[0].point].Add(s.resting[f.corners[1].point]).Add(s.resting[f.corners[2].point]).Scale(1.0 / 3)
}

// edge runs from one point to another, the way that a face winds.
type edge struct{ from, to int32 }

func (f *face) edge(i int) edge { return edge{f.corners[i].point, f.corners[(i+1)%3].point} }

func (e edge) reversed() edge { return edge{e.to, e.from} }
