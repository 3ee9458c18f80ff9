package worldtool

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"ridgeline/terrain"
)

var (
	paper  = color.RGBA{246, 244, 238, 255}
	ink    = color.RGBA{34, 36, 42, 255}
	brick  = color.RGBA{140, 58, 44, 255}
	health = color.RGBA{40, 190, 90, 255}
	lamp   = color.RGBA{255, 214, 51, 255}
)

// annotate adds the landmarks, the axes and the key.
func (c *chart) annotate(from *terrain.Vec3) {
	typeface, _ := opentype.Parse(gomedium.TTF) // it is built in
	face, _ := opentype.NewFace(typeface, &opentype.FaceOptions{Size: 13, DPI: 72})
	pen := &font.Drawer{Dst: c, Face: face}
	w := c.world

	for _, b := range w.Site.Buildings {
		walls := image.Rectangle{c.pixel(b.Bounds.Low), c.pixel(b.Bounds.High)}
		c.fill(walls.Inset(-1), paper)
		c.fill(walls, brick)
	}
	for _, at := range w.LaserTag.Packs {
		c.spot(terrain.Vec3{X: at[0], Z: at[1]}, 3, health)
	}
	for i, t := range w.Teams {
		radius := max(t.Radius*c.perMetre, 5)
		c.spot(w.Base(i+1), radius, color.RGBA{t.Colour[0], t.Colour[1], t.Colour[2], 255})
		aboveOrBelow := [2]int{-int(radius) - 7, int(radius) + 17}
		label(pen, t.Name, c.pixel(w.Base(i+1)).Add(image.Pt(0, aboveOrBelow[i%2])), 0.5)
	}

	key := fmt.Sprintf("%s: %g by %g m, %.0f m from lowest to highest. Red slopes are too steep to climb.",
		w.Name, c.high.X, c.high.Z, c.high.Y-c.low.Y)
	if from != nil {
		radius := w.ViewRadius * c.perMetre
		c.ring(c.pixel(*from), radius-1.5, radius, lamp)
		c.spot(*from, 5, lamp)
		const legend = "Someone standing in a dark place is hidden from the yellow spot. The ring is the view radius."
		label(pen, legend, image.Pt(margin, c.area.Max.Y+37), 0)
	}
	label(pen, key, image.Pt(margin, c.area.Max.Y+20), 0)
	c.axes(pen)
}

func (c *chart) axes(pen *font.Drawer) {
	longest := float64(max(c.high.X, c.high.Z))
	step := float32(math.Pow(10, math.Floor(math.Log10(longest/3))))
	for step*c.perMetre < 64 {
		step *= 2.5
	}
	label(pen, "x", image.Pt(margin, margin-26), 0.5)
	label(pen, "z", image.Pt(margin-34, margin+5), 0)
	for i := float32(0); i*step <= float32(longest); i++ {
		at := c.pixel(terrain.Vec3{X: i * step, Z: i * step})
		text := fmt.Sprintf("%.5g", i*step)
		if i*step <= c.high.X {
			c.fill(image.Rect(at.X, margin-5, at.X+1, margin), ink)
			label(pen, text, image.Pt(at.X, margin-9), 0.5)
		}
		if i*step <= c.high.Z {
			c.fill(image.Rect(margin-5, at.Y, margin, at.Y+1), ink)
			label(pen, text, image.Pt(margin-8, at.Y+5), 1)
		}
	}
}

// label writes on a baseline, with a share of the text to the left of the point, and a halo.
func label(pen *font.Drawer, text string, at image.Point, share float32) {
	at.X -= int(share * float32(pen.MeasureString(text).Round()))
	for i := range 9 {
		pen.Src = image.NewUniform(paper)
		pen.Dot = fixed.P(at.X+i%3-1, at.Y+i/3-1)
		pen.DrawString(text)
	}
	pen.Src = image.NewUniform(ink)
	pen.Dot = fixed.P(at.X, at.Y)
	pen.DrawString(text)
}

func (c *chart) fill(area image.Rectangle, paint color.RGBA) {
	draw.Draw(c, area, image.NewUniform(paint), image.Point{}, draw.Src)
}

func (c *chart) spot(at terrain.Vec3, radius float32, paint color.RGBA) {
	c.ring(c.pixel(at), 0, radius+1.5, paper)
	c.ring(c.pixel(at), 0, radius, paint)
}

func (c *chart) ring(middle image.Point, inner, outer float32, paint color.RGBA) {
	area := image.Rectangle{middle, middle}.Inset(-int(outer) - 1).Intersect(c.area)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if d := float32(math.Hypot(float64(x-middle.X), float64(y-middle.Y))); d >= inner && d <= outer {
				c.SetRGBA(x, y, paint)
			}
		}
	}
}
