package paint

import (
	"fmt"
	"image"
	"image/draw"
	"math"
	"syscall/js"
)

// fallbackFonts has the browser draw text on a canvas that is not shown. A page cannot
// read the system's font files, and this way it downloads none.
type fallbackFonts struct {
	canvas, context js.Value
}

// The browser's fonts are always ready.
func (*fallbackFonts) loading() bool { return false }
func (*fallbackFonts) arrived() bool { return false }

func (f *fallbackFonts) draw(text string, key faceKey, rightToLeft bool) (drawnText, fontOutcome) {
	limit := inkLimit(key.pixels)
	f.prepare(limit.Size())
	weight := "normal"
	direction := "ltr"
	if key.bold {
		weight = "bold"
	}
	if rightToLeft {
		direction = "rtl"
	}
	f.context.Set("font", fmt.Sprintf("%s %dpx system-ui, sans-serif", weight, key.pixels))
	f.context.Set("direction", direction)

	metrics := f.context.Call("measureText", text)
	reach := func(side string) int { return int(math.Ceil(metrics.Get("actualBoundingBox"+side).Float())) + 1 }
	ink := image.Rect(-reach("Left"), -reach("Ascent"), reach("Right"), reach("Descent")).Intersect(limit)
	drawn := drawnText{pixels: image.NewRGBA(ink), advance: float32(math.Round(metrics.Get("width").Float()))}
	if ink.Empty() {
		return drawn, fontFound
	}
	f.context.Call("clearRect", 0, 0, ink.Dx(), ink.Dy())
	f.context.Call("fillText", text, -ink.Min.X, -ink.Min.Y)
	straight := image.NewNRGBA(ink)
	js.CopyBytesToGo(straight.Pix, f.context.Call("getImageData", 0, 0, ink.Dx(), ink.Dy()).Get("data"))
	draw.Draw(drawn.pixels, ink, straight, ink.Min, draw.Src)
	return drawn, fontFound
}

// prepare makes sure of a canvas of at least a size.
func (f *fallbackFonts) prepare(size image.Point) {
	if f.canvas.IsUndefined() {
		f.canvas = js.Global().Get("document").Call("createElement", "canvas")
		f.context = f.canvas.Call("getContext", "2d", map[string]any{"willReadFrequently": true})
	}
	if f.canvas.Get("width").Int() < size.X {
		f.canvas.Set("width", size.X)
	}
	if f.canvas.Get("height").Int() < size.Y {
		f.canvas.Set("height", size.Y)
	}
	f.context.Set("fillStyle", "white")
	f.context.Set("textAlign", "left")
}
