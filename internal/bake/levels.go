package bake

import (
	"fmt"
	"math"
	"slices"

	"ridgeline/internal/affine"
	"ridgeline/internal/art"
	"ridgeline/terrain"
)

const (
	// Each level has levelRatio of the triangles of the one before, down to about leastTriangles.
	levelRatio     = 0.65
	leastTriangles = 40
	// A simplified level of up to farTriangles is only seen small. Its textures are painted onto its vertices, so that
	// more of those can be shared.
	farTriangles = 550
)

// likeness is how alike two corners at a point must be to share a vertex.
type likeness struct {
	normals    float32 // the least cosine between them
	uv, colour float32 // the most that they may differ
}

var (
	sameCorners = likeness{normals: 0.999}
	nearCorners = likeness{normals: 0.45, uv: 0.02, colour: 0.05}
	farCorners  = likeness{normals: -0.3, uv: 0.02, colour: 0.22}
)

func (b *baker) makeLevels() error {
	pieces := b.findPieces()
	for i := range b.faces {
		f := &b.faces[i]
		f.surface.TwoSided = f.surface.TwoSided && pieces[f.piece].showsBacks()
	}
	fits := len(b.faces) <= art.MaxTriangles
	if fits {
		b.addLevel(b.faces, sameCorners)
	}
	if !fits {
		s := newSimplifier(&b.soup, slices.Repeat([]float32{1}, len(b.faces))) // this level is also seen from inside
		s.reduce(art.MaxTriangles)
		if len(s.faces) > art.MaxTriangles || len(s.faces) == 0 {
			return fmt.Errorf("its %d triangles cannot be simplified to %d; export it with fewer", len(b.faces), art.MaxTriangles)
		}
		b.faces = unsmoothed(s.faces)
		b.addLevel(b.faces, nearCorners)
	}
	if b.FinestOnly {
		return nil
	}

	s := newSimplifier(&b.soup, b.exposures())
	for len(b.model.Levels) < art.MaxLevels {
		before := len(s.faces)
		wanted := int(levelRatio * float32(before))
		if wanted < leastTriangles {
			break
		}
		s.reduce(wanted)
		if len(s.faces) == 0 || len(s.faces) > (before+wanted)/2 {
			break
		}
		b.addCoarseLevel(unsmoothed(s.faces), pieces)
	}
	return nil
}

// unsmoothed returns faces without their normals, which no longer fit once they have been simplified.
func unsmoothed(faces []face) []face {
	faces = slices.Clone(faces)
	for i := range faces {
		for c := range 3 {
			faces[i].corners[c].normal = terrain.Vec3{}
		}
	}
	return faces
}

func (b *baker) addCoarseLevel(faces []face, pieces []piece) {
	for i := range faces {
		f := &faces[i]
		f.surface.TwoSided = f.surface.TwoSided && pieces[f.piece].showsBacksFromAfar()
	}
	if len(faces) > farTriangles {
		b.addLevel(faces, nearCorners)
		return
	}
	b.repaint(faces, b.faces)
	b.addLevel(faces, farCorners)
}

// repaint gives each face, in place of its texture, the mean colour of the finer faces that it stands for.
func (b *baker) repaint(faces, finer []face) {
	middles := make([]terrain.Vec3, len(faces))
	byPiece := map[int32][]int{}
	for i := range faces {
		middles[i] = b.middle(&faces[i])
		byPiece[faces[i].piece] = append(byPiece[faces[i].piece], i)
	}
	sums := make([]terrain.Vec3, len(faces))
	areas := make([]float32, len(faces))
	for i := range finer {
		fine := &finer[i]
		middle := b.middle(fine)
		nearest, least := -1, float32(math.MaxFloat32)
		for _, candidate := range byPiece[fine.piece] {
			way := middles[candidate].Sub(middle)
			if way.Dot(way) < least && faces[candidate].surface.Tint == fine.surface.Tint {
				nearest = candidate
				least = way.Dot(way)
			}
		}
		if nearest >= 0 {
			area := b.area(fine).Len()
			sums[nearest] = sums[nearest].Add(fine.colour.Scale(area))
			areas[nearest] += area
		}
	}

	for i := range faces {
		f := &faces[i]
		if f.holed {
			continue
		}
		if areas[i] > 0 {
			f.colour = sums[i].Scale(1 / areas[i])
		}
		f.surface.Texture = 0
		for c := range f.corners {
			f.corners[c].paint = paint{colour: f.colour}
		}
	}
}

// shared is a vertex while the corners that share it are gathered.
type shared struct {
	corner                            // the first
	normalSum, colourSum terrain.Vec3 // each corner's, times its weight
	weight               float32
}

func (l likeness) holds(a, b *corner) bool {
	uv := terrain.Vec3{X: a.uv[0] - b.uv[0], Y: a.uv[1] - b.uv[1]}
	return a.normal.Dot(b.normal) >= l.normals && uv.Len() <= l.uv && a.colour.Sub(b.colour).Len() <= l.colour
}

func (b *baker) addLevel(faces []face, alike likeness) {
	var level art.Level
	var surfaces []art.Surface
	bySurface := map[art.Surface][]*face{}
	for i := range faces {
		f := &faces[i]
		if bySurface[f.surface] == nil {
			surfaces = append(surfaces, f.surface)
		}
		bySurface[f.surface] = append(bySurface[f.surface], f)
	}
	places := map[int32]uint16{}
	for _, surface := range surfaces {
		vertices, indices := b.share(bySurface[surface], alike)
		part := art.Part{Surface: surface, Indices: indices}
		for i := range vertices {
			v := &vertices[i]
			if _, known := places[v.point]; !known {
				places[v.point] = uint16(len(level.Points))
				level.Points = append(level.Points, b.points[v.point])
			}
			part.Vertices = append(part.Vertices, v.vertex(places[v.point]))
		}
		level.Parts = append(level.Parts, part)
	}
	b.model.Levels = append(b.model.Levels, level)
}

// share gives one vertex to the corners at a point that are alike. One with no normal takes its face's.
func (b *baker) share(faces []*face, alike likeness) (vertices []shared, indices []uint16) {
	atPoint := map[int32][]uint16{}
	for _, f := range faces {
		first := b.points[f.corners[0].point].At
		flat := affine.Unit(b.points[f.corners[1].point].At.Sub(first).Cross(b.points[f.corners[2].point].At.Sub(first)))
		weight := b.area(f).Len() + 1e-12
		for _, c := range f.corners {
			if c.normal == (terrain.Vec3{}) {
				c.normal = flat
			}
			recent := atPoint[c.point][max(len(atPoint[c.point])-mostAround, 0):]
			index := uint16(len(vertices))
			if found := slices.IndexFunc(recent, func(i uint16) bool { return alike.holds(&vertices[i].corner, &c) }); found >= 0 {
				index = recent[found]
			} else {
				atPoint[c.point] = append(atPoint[c.point], index)
				vertices = append(vertices, shared{corner: c})
			}
			v := &vertices[index]
			v.normalSum = v.normalSum.Add(c.normal.Scale(weight))
			v.colourSum = v.colourSum.Add(c.colour.Scale(weight))
			v.weight += weight
			indices = append(indices, index)
		}
	}
	return vertices, indices
}

func (s *shared) vertex(point uint16) art.Vertex {
	round := func(n float32) float64 { return math.Round(float64(n)) }
	n := affine.Unit(s.normalSum).Scale(127)
	c := s.colourSum.Scale(255 / s.weight)
	return art.Vertex{
		Point:  point,
		Normal: [3]int8{int8(round(n.X)), int8(round(n.Y)), int8(round(n.Z))},
		Colour: [3]uint8{uint8(round(c.X)), uint8(round(c.Y)), uint8(round(c.Z))},
		UV:     s.uv,
	}
}
