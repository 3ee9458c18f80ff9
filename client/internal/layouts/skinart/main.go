// Command skinart draws skin.png: white shapes, which skin.xml cuts out and tints.
// Each lies in a cell of 128 pixels, and is 4 pixels to the point.
package main

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"log"
	"math"
	"os"
)

const (
	cell   = 128 // pixels a side
	across = 6   // cells in a row
)

// shape returns the opacity at a point, measured from the middle of its cell.
type shape func(x, y float64) float64

var shapes = []shape{
	solid(rounded(32, 24)),
	outline(rounded(32, 24), 4),
	outline(rounded(32, 24), 8),
	solid(rounded(56, 48)),
	outline(rounded(56, 48), 4),
	shadow,

	solid(rounded(64, 64)),
	outline(rounded(64, 64), 3),
	solid(stroke(9, -38, 2, -12, 28, 38, -28)),
	solid(union(stroke(7, -44, -44, 44, 44), stroke(7, -44, 44, 44, -44))),
	solid(union(stroke(5, -30, 36, 36, -30), stroke(5, 8, 36, 36, 8))),
	crosshair(0),

	solid(polygon(0, -58, 44, 52, 0, 26, -44, 52)),
	solid(union(stroke(15, 0, -40, 0, 40), stroke(15, -40, 0, 40, 0))),
	solid(union(polygon(-62, 46, -14, -46, 34, 46), polygon(-4, 46, 30, -12, 62, 46))),
	hitMarker,
	arc,
	solid(polygon(0, -60, 60, 0, 0, 60, -60, 0)),

	crosshair(4.5),
}

func main() {
	rows := (len(shapes) + across - 1) / across
	picture := image.NewNRGBA(image.Rect(0, 0, across*cell, rows*cell))
	for i, opacity := range shapes {
		for p := range cell * cell {
			x, y := p%cell, p/cell
			alpha := uint8(math.Round(255 * opacity(float64(x)-63.5, float64(y)-63.5)))
			picture.SetNRGBA(i%across*cell+x, i/across*cell+y, color.NRGBA{R: 255, G: 255, B: 255, A: alpha})
		}
	}
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		log.Fatal(err)
	}
	if err := os.WriteFile(os.Args[1], file.Bytes(), 0o644); err != nil {
		log.Fatal(err)
	}
}

// distance is how far a point lies outside something.
type distance func(x, y float64) float64

func clamp(v float64) float64 { return min(max(v, 0), 1) }

func solid(d distance) shape { return func(x, y float64) float64 { return clamp(0.5 - d(x, y)) } }

func outline(d distance, width float64) shape {
	return solid(func(x, y float64) float64 { return math.Abs(d(x, y)+width/2) - width/2 })
}

func union(a, b distance) distance {
	return func(x, y float64) float64 { return min(a(x, y), b(x, y)) }
}

func rounded(half, radius float64) distance {
	return func(x, y float64) float64 {
		return math.Hypot(max(math.Abs(x)-half+radius, 0), max(math.Abs(y)-half+radius, 0)) - radius
	}
}

// stroke follows points, given as x, y, x, y…
func stroke(radius float64, p ...float64) distance {
	return func(x, y float64) float64 {
		nearest := math.Inf(1)
		for i := 0; i+3 < len(p); i += 2 {
			dx, dy := p[i+2]-p[i], p[i+3]-p[i+1]
			t := clamp(((x-p[i])*dx + (y-p[i+1])*dy) / (dx*dx + dy*dy))
			nearest = min(nearest, math.Hypot(x-p[i]-t*dx, y-p[i+1]-t*dy))
		}
		return nearest - radius
	}
}

func polygon(p ...float64) distance {
	p = append(p, p[0], p[1])
	edge := stroke(0, p...)
	return func(x, y float64) float64 {
		d := edge(x, y)
		for i := 0; i+3 < len(p); i += 2 {
			spansY := (p[i+1] > y) != (p[i+3] > y)
			if spansY && x < p[i]+(y-p[i+1])/(p[i+3]-p[i+1])*(p[i+2]-p[i]) {
				d = -d
			}
		}
		return d - 1
	}
}

func shadow(x, y float64) float64 { return math.Pow(clamp(-rounded(64, 60)(x, y)/60), 2) }

func crosshair(edge float64) shape {
	eighth := solid(union(rounded(6+edge, 6+edge), stroke(4.5+edge, 28, 0, 53, 0)))
	return func(x, y float64) float64 {
		return eighth(max(math.Abs(x), math.Abs(y)), min(math.Abs(x), math.Abs(y)))
	}
}

func hitMarker(x, y float64) float64 {
	return solid(stroke(4, 28, 28, 54, 54))(math.Abs(x), math.Abs(y))
}

// arc is a piece of a large circle, fading towards its ends.
func arc(x, y float64) float64 {
	return clamp(0.5+7*(1-x*x/3600)-math.Abs(math.Hypot(x, y-150)-160)) * clamp((62-math.Abs(x))/30)
}
