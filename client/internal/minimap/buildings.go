package minimap

import (
	"image"
	"image/color"
	"image/draw"

	"ridgeline/shared/building"
	"ridgeline/terrain"
)

var (
	floorTone, wallTone = color.RGBA{R: 206, G: 198, B: 184, A: 255}, color.RGBA{R: 70, G: 44, B: 38, A: 255}
	stairsTone, carTone = color.RGBA{R: 240, G: 190, B: 90, A: 255}, color.RGBA{R: 130, G: 170, B: 215, A: 255}
	roofTone            = color.RGBA{R: 160, G: 92, B: 72, A: 255}
)

// drawBuilding draws the plan of the storey that the player is on or, from outside, a roof.
func (c *chart) drawBuilding(b *building.Building) {
	fill := func(box terrain.Box, tone color.RGBA) {
		low, high := c.pixel(box.Low), c.pixel(box.High)
		area := image.Rect(int(low.X+0.5), int(low.Y+0.5), max(int(high.X+0.5), int(low.X+1.5)), max(int(high.Y+0.5), int(low.Y+1.5)))
		draw.Draw(c.picture.Pixels, area, image.NewUniform(tone), image.Point{}, draw.Src)
	}
	for _, walls := range [...]bool{false, true} {
		for p := range b.Places {
			cell, use := terrain.Box{Low: b.Corner(p), High: b.Corner(p.Towards(building.East).Towards(building.South))}, b.At(p).Use
			switch {
			case p.Storey != max(c.storey, 0):
			case walls:
				for _, side := range [...]building.Side{building.North, building.West} {
					if edge := b.Edge(p, side); c.storey >= 0 && edge != building.Open && edge < building.Doorway {
						fill(b.EdgeBox(p, side, -building.CellMetres/2, building.CellMetres/2, 0, 0, 0.2), wallTone)
					}
				}
			case use == building.Outside:
			case c.storey < 0:
				fill(cell, roofTone)
			case use == building.Shaft:
				fill(cell, carTone)
			case b.HasStairs(p) || b.HasStairs(p.Up(-1)):
				fill(cell, stairsTone)
			default:
				fill(cell, floorTone)
			}
		}
	}
}
