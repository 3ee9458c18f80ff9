//go:build !js

package paint

import (
	"image"
	"math"

	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/language"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"
)

// fallbackFonts draws text with the fonts that are installed.
type fallbackFonts struct {
	installedFonts
	// A shaper remembers one weight for each font.
	regularShaper, boldShaper shaping.HarfbuzzShaper
	rasteriser                vector.Rasterizer
}

func (f *fallbackFonts) draw(text string, key faceKey, rightToLeft bool) (drawnText, fontOutcome) {
	runes := []rune(text)
	typeface, outcome := f.find(runes, key.bold)
	if outcome != fontFound {
		return drawnText{}, outcome
	}
	direction := di.DirectionLTR
	if rightToLeft {
		direction = di.DirectionRTL
	}
	shaper := &f.regularShaper
	if key.bold {
		shaper = &f.boldShaper
	}
	shaped := shaper.Shape(shaping.Input{
		Text:      runes,
		RunEnd:    len(runes),
		Direction: direction,
		Face:      typeface,
		Size:      fixed.I(key.pixels),
		Script:    language.LookupScript(runes[0]),
	})
	outline, ok := trace(shaped)
	if !ok {
		return drawnText{}, fontMissing
	}
	pixels := image.NewRGBA(boundsOf(outline).Intersect(inkLimit(key.pixels)))
	f.fill(pixels, outline)
	return drawnText{pixels: pixels, advance: float32(shaped.Advance.Round())}, fontFound
}

// trace returns the outline of shaped text, in pixels from the pen. It fails on a font
// that has only pictures.
func trace(shaped shaping.Output) (outline []font.Segment, ok bool) {
	scale := float32(shaped.Size.Round()) / float32(shaped.Face.Upem())
	var pen fixed.Int26_6
	for _, g := range shaped.Glyphs {
		data, ok := shaped.Face.GlyphDataOutline(g.GlyphID)
		if !ok {
			return nil, false
		}
		for _, segment := range data.Segments {
			for i, p := range segment.ArgsSlice() {
				segment.Args[i].X = float32(pen+g.XOffset)/64 + p.X*scale
				segment.Args[i].Y = -float32(g.YOffset)/64 - p.Y*scale
			}
			outline = append(outline, segment)
		}
		pen += g.Advance
	}
	return outline, true
}

func boundsOf(outline []font.Segment) (bounds image.Rectangle) {
	for _, segment := range outline {
		for _, p := range segment.ArgsSlice() {
			x, y := int(math.Floor(float64(p.X))), int(math.Floor(float64(p.Y)))
			bounds = bounds.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	return bounds
}

func (f *fallbackFonts) fill(dst *image.RGBA, outline []font.Segment) {
	if dst.Rect.Empty() {
		return
	}
	r := &f.rasteriser
	r.Reset(dst.Rect.Dx(), dst.Rect.Dy())
	for _, segment := range outline {
		p := segment.Args
		for i := range p {
			p[i].X -= float32(dst.Rect.Min.X)
			p[i].Y -= float32(dst.Rect.Min.Y)
		}
		switch segment.Op {
		case opentype.SegmentOpMoveTo:
			r.ClosePath()
			r.MoveTo(p[0].X, p[0].Y)
		case opentype.SegmentOpLineTo:
			r.LineTo(p[0].X, p[0].Y)
		case opentype.SegmentOpQuadTo:
			r.QuadTo(p[0].X, p[0].Y, p[1].X, p[1].Y)
		case opentype.SegmentOpCubeTo:
			r.CubeTo(p[0].X, p[0].Y, p[1].X, p[1].Y, p[2].X, p[2].Y)
		}
	}
	r.ClosePath()
	r.Draw(dst, dst.Rect, image.White, image.Point{})
}
