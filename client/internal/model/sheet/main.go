// Sheet writes a PNG of every stock model, with its name, to standard output. It makes docs/models.png.
package main

import (
	"cmp"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"log"
	"maps"
	"os"
	"slices"

	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/math/fixed"

	"ridgeline/client/internal/model"
	"ridgeline/internal/stock"
)

const (
	columns = 10
	// These are in pixels.
	iconSide, cellWidth, cellHeight = 80, 92, 108
)

func main() {
	names := slices.Sorted(maps.Keys(stock.Models))
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(stock.Models[b].Height, stock.Models[a].Height) })
	rows := (len(names) + columns - 1) / columns
	sheet := image.NewRGBA(image.Rect(0, 0, columns*cellWidth, rows*cellHeight))
	draw.Draw(sheet, sheet.Rect, image.NewUniform(color.RGBA{R: 52, G: 62, B: 76, A: 255}), image.Point{}, draw.Src)

	pen := font.Drawer{Dst: sheet, Src: image.White, Face: basicfont.Face7x13}
	for i, name := range names {
		top := image.Pt(i%columns*cellWidth+cellWidth/2, i/columns*cellHeight+6)
		icon := model.Icon(name, "", iconSide)
		draw.Draw(sheet, icon.Rect.Add(top).Sub(image.Pt(iconSide/2, 0)), icon, image.Point{}, draw.Over)
		pen.Dot = fixed.P(top.X-pen.MeasureString(name).Round()/2, top.Y+iconSide+13)
		pen.DrawString(name)
	}

	encoder := png.Encoder{CompressionLevel: png.BestCompression}
	if err := encoder.Encode(os.Stdout, sheet); err != nil {
		log.Fatal(err)
	}
}
