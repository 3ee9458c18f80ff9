package bake

import "ridgeline/terrain"

// piece is faces that are joined to each other.
//
// Blender marks every material as double-sided, which would double the triangles to draw. So the backs of a piece are drawn
// only if its shape lets them be seen.
type piece struct {
	open    bool // it has a rim
	tangled bool // some of its faces wind against their neighbours
	area    float32
	facing  terrain.Vec3 // the sum of its faces' normals, each as long as its area
	middle  terrain.Vec3 // its faces' middles, each times its area
	volume  float32      // negative if it is inside out
}

// showsBacks reports whether any can be seen from outside.
func (p *piece) showsBacks() bool { return p.open || p.showsBacksFromAfar() }

// showsBacksFromAfar is false for a solid with small openings, such as a sleeve, and true for a sheet, such as a cape.
func (p *piece) showsBacksFromAfar() bool {
	const sheetlike = 0.3 // a flat sheet has 1, half a ball 0.5, and a closed solid 0
	return p.tangled || p.volume <= 0 || p.facing.Len() > sheetlike*p.area
}

// findPieces sets each face's piece, and returns them by that number.
func (s *soup) findPieces() []piece {
	leaders := make([]int32, len(s.points))
	for i := range leaders {
		leaders[i] = int32(i)
	}
	leader := func(point int32) int32 {
		for leaders[point] != point {
			leaders[point] = leaders[leaders[point]]
			point = leaders[point]
		}
		return point
	}
	uses := map[edge]int{}
	for i := range s.faces {
		for side := range 3 {
			e := s.faces[i].edge(side)
			uses[e]++
			leaders[leader(e.from)] = leader(e.to)
		}
	}

	pieces := make([]piece, len(s.points))
	for i := range s.faces {
		f := &s.faces[i]
		f.piece = leader(f.corners[0].point)
		p := &pieces[f.piece]
		area := s.area(f)
		p.area += area.Len()
		p.facing = p.facing.Add(area)
		p.middle = p.middle.Add(s.middle(f).Scale(area.Len()))
		for side := range 3 {
			along, against := uses[f.edge(side)], uses[f.edge(side).reversed()]
			p.open = p.open || along != against
			p.tangled = p.tangled || (along > 1 && against == 0)
		}
	}
	for i := range s.faces {
		f := &s.faces[i]
		if p := &pieces[f.piece]; p.area > 0 {
			p.volume += s.area(f).Dot(s.middle(f).Sub(p.middle.Scale(1/p.area))) / 3
		}
	}
	return pieces
}
