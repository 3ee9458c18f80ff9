package render

import (
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"ridgeline/client/internal/geometry"
	"ridgeline/internal/art"
	"ridgeline/terrain"
)

// viewed is a corner of a triangle that is being clipped. Its vertex is filled as if it were a metre ahead.
type viewed struct {
	at     terrain.Vec3 // from the camera's View
	vertex ebiten.Vertex
}

// addClipped adds what lies beyond the near plane, of the triangles that cross it.
func (b *artBatches) addClipped(piece *geometry.Mesh, part *art.Part, brush *brush) {
	for indices := range slices.Chunk(part.Indices, 3) {
		p, q, r := b.corners[indices[0]].outside, b.corners[indices[1]].outside, b.corners[indices[2]].outside
		if p&q&r != 0 || (p|q|r)&beyondNear == 0 {
			continue
		}
		var corners [3]viewed
		for n, i := range indices {
			v := &part.Vertices[i]
			corners[n].at = b.toView.Apply(brush.level.Points[v.Point].Posed(brush.pose.Joints))
			brush.fill(&corners[n].vertex, v, &spot{q: 1})
		}
		first := corners[0].at
		facing := corners[1].at.Sub(first).Cross(corners[2].at.Sub(first)).Dot(first) > 0 // view space is left-handed
		if facing || part.TwoSided {
			b.clip(piece, &corners)
		}
	}
}

func (b *artBatches) clip(piece *geometry.Mesh, corners *[3]viewed) {
	first := uint32(len(piece.Vertices))
	for n := range corners {
		from, to := &corners[n], &corners[(n+1)%3]
		inside, nextInside := from.at.Z >= geometry.Near, to.at.Z >= geometry.Near
		if inside {
			piece.Vertices = append(piece.Vertices, b.between(from, to, 0))
		}
		if inside == nextInside {
			continue
		}
		if nextInside { // measuring from the inside end gives both triangles on an edge the very same point
			from, to = to, from
		}
		piece.Vertices = append(piece.Vertices, b.between(from, to, (from.at.Z-geometry.Near)/(from.at.Z-to.at.Z)))
	}
	for n := first + 2; n < uint32(len(piece.Vertices)); n++ {
		piece.Indices = append(piece.Indices, first, n-1, n)
	}
}

// between returns the vertex that is a share of the way along an edge.
func (b *artBatches) between(from, to *viewed, share float32) ebiten.Vertex {
	mix := func(a, b float32) float32 { return a + (b-a)*share }
	x, y, q := b.camera.Project(from.at.Lerp(to.at, share))
	f, t := &from.vertex, &to.vertex
	return ebiten.Vertex{
		DstX:    x,
		DstY:    y,
		SrcX:    mix(f.SrcX, t.SrcX),
		SrcY:    mix(f.SrcY, t.SrcY),
		ColorR:  mix(f.ColorR, t.ColorR) * q,
		ColorG:  mix(f.ColorG, t.ColorG) * q,
		ColorB:  mix(f.ColorB, t.ColorB) * q,
		ColorA:  mix(f.ColorA, t.ColorA),
		Custom0: q,
		Custom1: f.Custom1,
		Custom2: mix(f.Custom2, t.Custom2) * q,
		Custom3: mix(f.Custom3, t.Custom3) * q,
	}
}
