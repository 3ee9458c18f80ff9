package worldtool

import (
	"image"
	"image/color"
	"image/png"
	"io"
	"math"
	"os"
	"sync"

	"ridgeline/shared/building"
	"ridgeline/shared/movement"
	"ridgeline/shared/world"
	"ridgeline/terrain"
)

const (
	longestSide = 1024 // pixels of the map itself
	margin      = 44
)

type colour = terrain.Vec3

var (
	// tints go from the lowest ground to the highest.
	tints = [...]colour{
		{X: 96, Y: 146, Z: 84},
		{X: 150, Y: 172, Z: 100},
		{X: 196, Y: 184, Z: 126},
		{X: 178, Y: 158, Z: 134},
		{X: 240, Y: 238, Z: 232},
	}
	cliff    = colour{X: 150, Y: 72, Z: 60}
	tree     = colour{X: 44, Y: 92, Z: 52}
	shallows = colour{X: 120, Y: 178, Z: 208}
	depths   = colour{X: 44, Y: 96, Z: 156}
	shade    = colour{X: 18, Y: 22, Z: 52}

	northWestSun = terrain.Vec3{X: -1, Y: 1.3, Z: -1}.Unit()
)

// chart is a map being drawn.
type chart struct {
	*image.RGBA
	world     *world.World
	perMetre  float32 // pixels
	area      image.Rectangle
	low, high terrain.Vec3
}

// Preview draws a world from above. Unless from is nil, it darkens every spot where someone
// standing could not be seen from there.
func Preview(w *world.World, from *terrain.Vec3, progress Progress) image.Image {
	c := &chart{world: w}
	c.low, c.high = w.Ground.Bounds()
	c.perMetre = longestSide / max(c.high.X, c.high.Z)
	c.area = image.Rect(0, 0, max(int(c.high.X*c.perMetre), 1), max(int(c.high.Z*c.perMetre), 1)).Add(image.Pt(margin, margin))
	c.RGBA = image.NewRGBA(image.Rect(0, 0, max(c.area.Max.X, longestSide*2/3)+margin, c.area.Max.Y+margin))
	c.fill(c.Bounds(), paper)

	wooded := make([]bool, len(c.Pix)/4)
	for _, p := range w.Props {
		if p.Kind == world.Pine || p.Kind == world.Broadleaf {
			at := c.pixel(terrain.Vec3{X: p.X, Z: p.Z})
			wooded[c.PixOffset(at.X, at.Y)/4] = true
		}
	}
	const rowsAtOnce = 32
	for top := c.area.Min.Y; top < c.area.Max.Y; top += rowsAtOnce {
		progress("drawing the preview", float64(top-margin)/float64(c.area.Dy()))
		var rows sync.WaitGroup
		for y := top; y < min(top+rowsAtOnce, c.area.Max.Y); y++ {
			rows.Go(func() { c.drawRow(y, wooded, from) })
		}
		rows.Wait()
	}
	c.annotate(from)
	return c.RGBA
}

// IsPreview reports whether a file is one that Preview drew, going by its margin.
func IsPreview(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	if config, err := png.DecodeConfig(file); err != nil || max(config.Width, config.Height) > longestSide+2*margin {
		return false
	}
	picture, err := png.Decode(io.NewSectionReader(file, 0, math.MaxInt64))
	return err == nil && color.RGBAModel.Convert(picture.At(0, 0)) == paper
}

func (c *chart) pixel(p terrain.Vec3) image.Point {
	return image.Pt(margin+int(p.X*c.perMetre), margin+int(p.Z*c.perMetre))
}

func (c *chart) drawRow(y int, wooded []bool, from *terrain.Vec3) {
	for x := c.area.Min.X; x < c.area.Max.X; x++ {
		at := terrain.Vec3{X: (float32(x-margin) + 0.5) / c.perMetre, Z: (float32(y-margin) + 0.5) / c.perMetre}
		paint := c.ground(at, wooded[c.PixOffset(x, y)/4])
		if from != nil && !c.inSight(*from, at) {
			paint = paint.Lerp(shade, 0.68)
		}
		c.SetRGBA(x, y, color.RGBA{R: uint8(min(paint.X, 255)), G: uint8(min(paint.Y, 255)), B: uint8(min(paint.Z, 255)), A: 255})
	}
}

func (c *chart) ground(at terrain.Vec3, wooded bool) colour {
	w := c.world
	height := w.Ground.Height(at.X, at.Z)
	if height < w.SeaLevel {
		return shallows.Lerp(depths, min((w.SeaLevel-height)/8, 1))
	}
	bottom := max(c.low.Y, w.SeaLevel)
	band, share := math.Modf(float64((height - bottom) / max(c.high.Y-bottom, 1) * 0.999 * float32(len(tints)-1)))
	paint := tints[int(band)].Lerp(tints[int(band)+1], float32(share))
	if wooded {
		paint = paint.Lerp(tree, min(0.8*c.perMetre, 0.8))
	} else if !w.Walkable(at.X, at.Z) {
		paint = paint.Lerp(cliff, 0.7)
	}
	d := max(w.Ground.CellSize(), 1/c.perMetre) / 2
	normal := terrain.Vec3{
		X: w.Ground.Height(at.X-d, at.Z) - w.Ground.Height(at.X+d, at.Z),
		Y: 2 * d,
		Z: w.Ground.Height(at.X, at.Z-d) - w.Ground.Height(at.X, at.Z+d),
	}
	return paint.Scale(0.42 + 0.82*max(normal.Unit().Dot(northWestSun), 0))
}

// inSight goes by ground and walls, as the server does.
func (c *chart) inSight(from, to terrain.Vec3) bool {
	eye := func(p terrain.Vec3) terrain.Vec3 {
		p.Y, _, _ = c.world.Floor(p.X, p.Z)
		return p.Add(terrain.Vec3{Y: movement.EyeHeight(false)})
	}
	from, to = eye(from), eye(to)
	return c.world.Ground.Clear(from, to) && c.world.Site.Raycast(from, to, nil, building.Tick{}) == 1
}
