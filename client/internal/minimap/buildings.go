package minimap

import (
	"image"
	"image/color"
	"image/draw"

	"ridgeline/shared/building"
	"ridgeline/terrain"
)

var (
	floorTone    = color.RGBA{R: 206, G: 198, B: 184, A: 255}
	wallTone     = color.RGBA{R: 70, G: 44, B: 38, A: 255}
	stairsTone   = color.RGBA{R: 240, G: 190, B: 90, A: 255}
	elevatorTone = color.RGBA{R: 130, G: 170, B: 215, A: 255}
	roofTone     = color.RGBA{R: 160, G: 92, B: 72, A: 255}
)

// drawBuilding draws the plan of the storey that the player is on or, from outside, a roof.
func (c *chart) drawBuilding(b *building.Building) {
	for cell := range b.Places {
		if cell.Storey == max(c.storey, 0) {
			c.drawFloor(b, cell)
		}
	}
	for cell := range b.Places {
		if c.storey >= 0 && cell.Storey == c.storey {
			c.drawWalls(b, cell)
		}
	}
}

func (c *chart) drawFloor(b *building.Building, cell building.Place) {
	opposite := cell.Towards(building.East).Towards(building.South)
	box := terrain.Box{Low: b.Corner(cell), High: b.Corner(opposite)}
	use := b.At(cell).Use
	switch {
	case use == building.Outside:
	case c.storey < 0:
		c.fill(box, roofTone)
	case use == building.Shaft:
		c.fill(box, elevatorTone)
	case b.HasStairs(cell) || b.HasStairs(cell.Up(-1)):
		c.fill(box, stairsTone)
	default:
		c.fill(box, floorTone)
	}
}

// drawWalls draws two of a cell's sides. Its neighbours draw the other two.
func (c *chart) drawWalls(b *building.Building, cell building.Place) {
	const half = building.CellMetres / 2
	for _, side := range [...]building.Side{building.North, building.West} {
		edge := b.Edge(cell, side)
		blocked := edge != building.Open && edge < building.Doorway
		if blocked {
			c.fill(b.EdgeBox(cell, side, -half, half, 0, 0, 0.2), wallTone)
		}
	}
}

// fill paints a box as seen from above, at least one pixel wide.
func (c *chart) fill(box terrain.Box, tone color.RGBA) {
	low, high := c.pixel(box.Low), c.pixel(box.High)
	right := max(int(high.X+0.5), int(low.X+1.5))
	bottom := max(int(high.Y+0.5), int(low.Y+1.5))
	area := image.Rect(int(low.X+0.5), int(low.Y+0.5), right, bottom)
	draw.Draw(c.picture.Pixels, area, image.NewUniform(tone), image.Point{}, draw.Src)
}
