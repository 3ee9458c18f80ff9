package heightmap

import (
	"bufio"
	"errors"
	"fmt"
	"image"
	"image/color"
	_ "image/jpeg" // registers a format
	_ "image/png"  // likewise
	"io"
	"math"

	_ "golang.org/x/image/bmp"  // likewise
	_ "golang.org/x/image/tiff" // likewise

	"ridgeline/terrain"
	"ridgeline/terrain/internal/netpbm"
)

const jpegFormat = "jpeg"

// readPicture takes heights from pixels in the way that meaning names. Transparent ones are voids,
// and so are those with the level noData, which may be NaN for none.
func readPicture(file *io.SectionReader, meaning string, noData float64) (*Map, error) {
	config, format, err := image.DecodeConfig(fromStart(file))
	if errors.Is(err, image.ErrFormat) {
		return nil, errors.New("it is not PNG, BMP, JPEG, PGM, PPM or TIFF, and is not named .raw, .r16, .hgt or .asc; " +
			"if it is one of those, give its --format")
	}
	if err != nil {
		return nil, unreadable(format, err)
	}
	if err := terrain.CheckSize(config.Width, config.Height); err != nil {
		return nil, err
	}
	picture, _, err := image.Decode(bufio.NewReaderSize(fromStart(file), 1<<16))
	if err != nil {
		return nil, unreadable(format, err)
	}

	m, err := newMap(format, config.Width, config.Height)
	if err != nil {
		return nil, err
	}
	switch picture.(type) {
	case *image.Gray16, *image.RGBA64, *image.NRGBA64:
		m.White = math.MaxUint16
	default:
		m.White = math.MaxUint8
	}
	if white, err := netpbm.White(fromStart(file)); err == nil {
		m.White = float32(white)
	}

	at := pixelsOf(picture)
	if !math.IsNaN(noData) {
		at = at.without(picture, noData, m.White)
	}
	if meaning == "terrarium" || meaning == "terrainrgb" {
		return m, m.decodeColours(at, meaning == "terrarium")
	}
	return m, m.takeGreys(at, meaning == "grey")
}

func unreadable(format string, err error) error {
	return fmt.Errorf("it is damaged, cut short or an unusual kind of %s (%w); save it again, as a PNG if you can", format, err)
}

// pixels gives colours that are not darkened by their transparency.
type pixels func(x, y int) color.NRGBA64

func pixelsOf(picture image.Image) pixels {
	switch p := picture.(type) {
	case *image.NRGBA64:
		return p.NRGBA64At
	case *image.NRGBA:
		return func(x, y int) color.NRGBA64 {
			c := p.NRGBAAt(x, y)
			return color.NRGBA64{R: uint16(c.R) * 257, G: uint16(c.G) * 257, B: uint16(c.B) * 257, A: uint16(c.A) * 257}
		}
	}
	p := picture.(image.RGBA64Image)
	return func(x, y int) color.NRGBA64 {
		c := p.RGBA64At(x, y)
		if c.A == math.MaxUint16 {
			return color.NRGBA64(c)
		}
		return color.NRGBA64Model.Convert(c).(color.NRGBA64)
	}
}

// without makes a pixel transparent if its index in the palette, or else each of its channels, is noData.
func (at pixels) without(picture image.Image, noData float64, white float32) pixels {
	indexed, hasPalette := picture.(*image.Paletted)
	level := noData * math.MaxUint16 / float64(white)
	return func(x, y int) color.NRGBA64 {
		c := at(x, y)
		missing := float64(c.R) == level && c.G == c.R && c.B == c.R
		if hasPalette {
			missing = float64(indexed.ColorIndexAt(x, y)) == noData
		}
		if missing {
			c.A = 0
		}
		return c
	}
}

func (m *Map) takeGreys(at pixels, colourToo bool) error {
	var slack uint16
	if m.Format == jpegFormat {
		slack = 6 * 257 // compression tints a grey picture a little
	}
	perLevel := float64(m.White) / math.MaxUint16 / 1000
	for y := range m.Rows {
		for x := range m.Cols {
			c := at(x, y)
			switch {
			case c.A == 0:
				m.Values[y*m.Cols+x] = void
			case max(c.R, c.G, c.B)-min(c.R, c.G, c.B) > slack && !colourToo:
				return fmt.Errorf("it has colour, first at column %d, row %d; "+
					"give --format terrarium or terrain-rgb for an elevation tile, "+
					"or grey to take its brightness (in a world file, format)", x, y)
			default:
				brightness := 299*int(c.R) + 587*int(c.G) + 114*int(c.B)
				m.Values[y*m.Cols+x] = float32(math.RoundToEven(float64(brightness) * perLevel))
			}
		}
	}
	return nil
}

func (m *Map) decodeColours(at pixels, terrarium bool) error {
	if m.Format == jpegFormat {
		return errors.New("a JPEG has lost the exact colours that an elevation tile needs; get the PNG")
	}
	name, other := "terrain-rgb", "terrarium"
	zero := 100_000.0
	perMetre := 10.0
	if terrarium {
		name, other = other, name
		zero = 1 << 23
		perMetre = 256
	}

	const deepest, highest = -12_000, 10_000
	for i := range m.Values {
		c := at(i%m.Cols, i/m.Cols)
		code := int(c.R>>8)<<16 | int(c.G>>8)<<8 | int(c.B>>8)
		m.Values[i] = float32((float64(code) - zero) / perMetre)
		if c.A == 0 || code == 0 {
			m.Values[i] = void
		} else if m.Values[i] < deepest || m.Values[i] > highest {
			return fmt.Errorf("as %s, column %d, row %d is at %.0f m, which is not on Earth; is its format %s, or grey?",
				name, i%m.Cols, i/m.Cols, m.Values[i], other)
		}
	}
	m.Format = name
	m.White = 0
	return nil
}
