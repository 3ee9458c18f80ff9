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

// addRays adds one whose vertices carry their place in the picture, their ray as the colour, the size of a pixel a metre away as
// the alpha, and the horizon's haze. Without a GPU, that is quicker than working those out from variables at every pixel.
func (q *quads) addRays(w geometry.Window, f *Frame) {
	c := &f.Camera
	first := len(q.Vertices)
	q.add(w.Left, w.Top, w.Right, w.Bottom, ebiten.Vertex{ColorA: 1 / c.Focal})
	for i := first; i < len(q.Vertices); i++ {
		v := &q.Vertices[i]
		right := (v.DstX - float32(c.Width)/2) / c.Focal
		up := (float32(c.Height)/2 - v.DstY) / c.Focal
		ray := c.Forward.Add(c.Right.Scale(right)).Add(c.Up.Scale(up))
		v.SrcX, v.SrcY = v.DstX, v.DstY
		v.ColorR, v.ColorG, v.ColorB = ray.X, ray.Y, ray.Z
		haze := f.Daylight.haze(c.Level().Add(c.Right.Scale(right)).Unit())
		v.Custom0, v.Custom1, v.Custom2 = haze.X, haze.Y, haze.Z
	}
}
