package minimap

import (
	"image"
	"image/color"

	"ridgeline/client/internal/gui/paint"
	"ridgeline/shared/world"
	"ridgeline/terrain"
)

// The chart is larger than what is shown, so the player can walk some way before it is drawn again.
const (
	chartSide   = 400 // pixels
	shownRadius = 140 // pixels
)

type tone = terrain.Vec3

var (
	grass    = tone{X: 0.40, Y: 0.52, Z: 0.27}
	rock     = tone{X: 0.50, Y: 0.47, Z: 0.43}
	snow     = tone{X: 0.86, Y: 0.89, Z: 0.93}
	sand     = tone{X: 0.72, Y: 0.66, Z: 0.48}
	shallows = tone{X: 0.30, Y: 0.52, Z: 0.60}
	deep     = tone{X: 0.14, Y: 0.28, Z: 0.45}
	beyond   = tone{X: 0.07, Y: 0.09, Z: 0.13}
	canopy   = color.RGBA{R: 44, G: 78, B: 44, A: 255}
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
	return paint.Point{
		X: chartSide/2 + (at.X-c.centre.X)*c.pixelsPerMetre,
		Y: chartSide/2 + (at.Z-c.centre.Z)*c.pixelsPerMetre,
	}
}

// cover draws the chart again unless it already holds everything in range of a position.
func (c *chart) cover(w *world.World, at terrain.Vec3) {
	const margin = shownRadius + 1
	storey := -1
	metres := float32(outdoorMetres)
	head := at.Add(terrain.Vec3{Y: 1.6})
	if w.Site.Indoors(at) && w.Site.Near(head, 0) != nil {
		storey = w.Site.Near(head, 0).PlaceOf(head).Storey
		metres = indoorMetres
	}
	covered := paint.Rect{W: chartSide, H: chartSide}.Inset(margin, margin)
	if w == c.world && storey == c.storey && covered.Holds(c.pixel(at)) {
		return
	}

	if c.picture.Pixels == nil {
		c.picture.Pixels = image.NewRGBA(image.Rect(0, 0, chartSide, chartSide))
	}
	c.world = w
	c.centre = at
	c.storey = storey
	c.pixelsPerMetre = shownRadius / metres
	c.picture.Version++
	c.drawGround()
	c.drawTrees()
	for _, b := range w.Site.Buildings {
		c.drawBuilding(b)
	}
}

func (c *chart) drawGround() {
	for y := range chartSide {
		for x := range chartSide {
			worldX := c.centre.X + float32(x-chartSide/2)/c.pixelsPerMetre
			worldZ := c.centre.Z + float32(y-chartSide/2)/c.pixelsPerMetre
			t := toneAt(c.world, worldX, worldZ).Scale(255)
			c.picture.Pixels.SetRGBA(x, y, color.RGBA{
				R: uint8(min(t.X, 255)),
				G: uint8(min(t.Y, 255)),
				B: uint8(min(t.Z, 255)),
				A: 255,
			})
		}
	}
}

// drawTrees makes each a square of two pixels a side.
func (c *chart) drawTrees() {
	for _, prop := range c.world.Props {
		if prop.Kind != world.Pine && prop.Kind != world.Broadleaf {
			continue
		}
		p := c.pixel(terrain.Vec3{X: prop.X, Z: prop.Z})
		for i := range 4 {
			c.picture.Pixels.SetRGBA(int(p.X)+i%2, int(p.Y)+i/2, canopy)
		}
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

	altitude := (height - low.Y) / max(high.Y-low.Y, 100)
	t := sand.Lerp(grass, share(height-w.SeaLevel-0.5))
	t = t.Lerp(snow, share(8*(altitude-0.7)))
	t = t.Lerp(rock, share(2*(riseX*riseX+riseZ*riseZ-0.5)))
	return t.Scale(0.6 + 0.6*share(0.5+0.45*(riseX+riseZ))) // lit from the north-west, as maps are
}
