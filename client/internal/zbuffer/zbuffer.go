// Package zbuffer is a plain software rasteriser. Tests use it as the truth
// about which surface is nearest at each pixel.
package zbuffer

import (
	"math"

	"github.com/hajimehoshi/ebiten/v2"
)

// Fill calls plot for each pixel whose centre is in a triangle, in the
// triangles' order, with the reciprocal of the depth there.
func Fill(width, height int, vertices []ebiten.Vertex, indices []uint32, plot func(pixel int, q float64)) {
	for triangle := range len(indices) / 3 {
		var x, y, q [3]float64
		for i := range 3 {
			v := &vertices[indices[3*triangle+i]]
			x[i] = float64(v.DstX)
			y[i] = float64(v.DstY)
			q[i] = float64(v.Custom0)
		}
		area := (x[1]-x[0])*(y[2]-y[0]) - (x[2]-x[0])*(y[1]-y[0])
		firstRow := max(int(min(y[0], y[1], y[2])), 0)
		lastRow := min(int(max(y[0], y[1], y[2])), height-1)
		for row := firstRow; row <= lastRow; row++ {
			py := float64(row) + 0.5
			left, right := math.Inf(1), math.Inf(-1)
			for i := range 3 {
				top, bottom := i, (i+1)%3
				if y[top] > y[bottom] { // so that both triangles on an edge round alike
					top, bottom = bottom, top
				}
				if y[top] <= py && py < y[bottom] {
					at := x[top] + (x[bottom]-x[top])*(py-y[top])/(y[bottom]-y[top])
					left, right = min(left, at), max(right, at)
				}
			}
			for px := max(math.Ceil(left-0.5), 0) + 0.5; px < min(right, float64(width)); px++ {
				u := ((px-x[0])*(y[2]-y[0]) - (x[2]-x[0])*(py-y[0])) / area
				v := ((x[1]-x[0])*(py-y[0]) - (px-x[0])*(y[1]-y[0])) / area
				plot(row*width+int(px), q[0]+u*(q[1]-q[0])+v*(q[2]-q[0]))
			}
		}
	}
}
