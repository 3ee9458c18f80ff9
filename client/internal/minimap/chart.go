package minimap

import (
	"image"
	"image/color"

	"ridgeline/client/internal/gui/paint"
	"ridgeline/shared/world"
	"ridgeline/terrain"
)

// In pixels. The difference is how far the player can walk before the chart is drawn again.
const chartSide, shownRadius = 400, 140

type tone = terrain.Vec3

var (
	grass, rock, snow, sand = tone{X: 0.40, Y: 0.52, Z: 0.27}, tone{X: 0.50, Y: 0.47, Z: 0.43}, tone{X: 0.86, Y: 0.89, Z: 0.93}, tone{X: 0.72, Y: 0.66, Z: 0.48}
	shallows, deep, beyond  = tone{X: 0.30, Y: 0.52, Z: 0.60}, tone{X: 0.14, Y: 0.28, Z: 0.45}, tone{X: 0.07, Y: 0.09, Z: 0.13}
	canopy                  = color.RGBA{R: 44, G: 78, B: 44, A: 255}
)

// chart is a shaded picture of the part of the world that the player is in.
type chart struct {
	world          *world.World
	centre         terrain.Vec3
	storey         int // -1 outdoors
	pixelsPerMetre float32
	picture        paint.Picture
}

func (c *chart) pixel(at terrain.Vec3) paint.Point {
	return paint.Point{X: chartSide/2 + (at.X-c.centre.X)*c.pixelsPerMetre, Y: chartSide/2 + (at.Z-c.centre.Z)*c.pixelsPerMetre}
}

// cover draws the chart again unless it already holds everything in range of a place.
func (c *chart) cover(w *world.World, at terrain.Vec3) {
	const margin = shownRadius + 1
	storey, metres := -1, float32(outdoorMetres)
	if head := at.Add(terrain.Vec3{Y: 1.6}); w.Site.Indoors(at) && w.Site.Near(head, 0) != nil {
		storey, metres = w.Site.Near(head, 0).PlaceOf(head).Storey, indoorMetres
	}
	if w == c.world && storey == c.storey && (paint.Rect{W: chartSide, H: chartSide}).Inset(margin, margin).Holds(c.pixel(at)) {
		return
	}
	if c.picture.Pixels == nil {
		c.picture.Pixels = image.NewRGBA(image.Rect(0, 0, chartSide, chartSide))
	}
	c.world, c.centre, c.storey, c.pixelsPerMetre = w, at, storey, shownRadius/metres
	c.picture.Version++
	for i := range chartSide * chartSide {
		x, y := i%chartSide, i/chartSide
		t := toneAt(w, at.X+float32(x-chartSide/2)/c.pixelsPerMetre, at.Z+float32(y-chartSide/2)/c.pixelsPerMetre).Scale(255)
		c.picture.Pixels.SetRGBA(x, y, color.RGBA{R: uint8(min(t.X, 255)), G: uint8(min(t.Y, 255)), B: uint8(min(t.Z, 255)), A: 255})
	}
	for _, prop := range w.Props {
		if p := c.pixel(terrain.Vec3{X: prop.X, Z: prop.Z}); prop.Kind == world.Pine || prop.Kind == world.Broadleaf {
			for i := range 4 {
				c.picture.Pixels.SetRGBA(int(p.X)+i%2, int(p.Y)+i/2, canopy)
			}
		}
	}
	for _, b := range w.Site.Buildings {
		c.drawBuilding(b)
	}
}

func toneAt(w *world.World, x, z float32) tone {
	share := func(v float32) float32 { return min(max(v, 0), 1) }
	low, high := w.Ground.Bounds()
	if x < 0 || z < 0 || x > high.X || z > high.Z {
		return beyond
	}
	height, riseX, riseZ := w.Ground.Surface(x, z)
	if height < w.SeaLevel {
		return shallows.Lerp(deep, share((w.SeaLevel-height)/6))
	}
	t := sand.Lerp(grass, share(height-w.SeaLevel-0.5)).Lerp(snow, share(8*((height-low.Y)/max(high.Y-low.Y, 100)-0.7)))
	t = t.Lerp(rock, share(2*(riseX*riseX+riseZ*riseZ-0.5)))
	return t.Scale(0.6 + 0.6*share(0.5+0.45*(riseX+riseZ))) // lit from the north-west, as maps are
}
