package render

import (
	"github.com/hajimehoshi/ebiten/v2"

	"ridgeline/client/internal/geometry"
)

// quads is upright rectangles on the screen.
type quads struct{ geometry.Mesh }

func (q *quads) Pieces() int { return 1 }

func (q *quads) Piece(int) geometry.Mesh { return q.Mesh }

func (q *quads) reset() {
	q.Vertices = q.Vertices[:0]
	q.Indices = q.Indices[:0]
}

func (q *quads) add(left, top, right, bottom float32, v ebiten.Vertex) {
	first := uint32(len(q.Vertices))
	for _, corner := range [...][2]float32{{left, top}, {right, top}, {left, bottom}, {right, bottom}} {
		v.DstX, v.DstY = corner[0], corner[1]
		q.Vertices = append(q.Vertices, v)
	}
	q.Indices = append(q.Indices, first, first+1, first+2, first+1, first+3, first+2)
}
