package terrain

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"io"
)

// Heightmap is a grid of grey levels, before it is given a scale.
type Heightmap struct {
	Cols, Rows int
	Levels     []float32 // row by row, from 0 to White
	White      float32   // 255 or 65535
}

// ReadPNG reads an 8- or 16-bit grey PNG, which may be stored with a palette or
// as RGB. It refuses a picture with colour in it, and refuses one that is too
// large from its header alone.
func ReadPNG(r io.Reader) (*Heightmap, error) {
	var header bytes.Buffer
	config, err := png.DecodeConfig(io.TeeReader(r, &header))
	if err != nil {
		return nil, fmt.Errorf("not a readable PNG: %w", err)
	}
	if err := CheckSize(config.Width, config.Height); err != nil {
		return nil, err
	}
	picture, err := png.Decode(io.MultiReader(&header, r))
	if err != nil {
		return nil, fmt.Errorf("the PNG is damaged or cut short: %w", err)
	}
	return greyLevels(picture.(image.RGBA64Image))
}

func greyLevels(picture image.RGBA64Image) (*Heightmap, error) {
	size := picture.Bounds().Size()
	m := &Heightmap{Cols: size.X, Rows: size.Y, Levels: make([]float32, size.X*size.Y), White: 255}
	switch picture.(type) {
	case *image.Gray16, *image.RGBA64, *image.NRGBA64:
		m.White = 65535
	}
	perLevel := 65535 / m.White
	for i := range m.Levels {
		col, row := i%m.Cols, i/m.Cols
		c := picture.RGBA64At(col, row)
		if c.R != c.G || c.G != c.B {
			return nil, fmt.Errorf("the pixel at column %d, row %d has colour; save the heightmap as greyscale", col, row)
		}
		if c.A != 0xffff {
			return nil, fmt.Errorf("the pixel at column %d, row %d is transparent; save the heightmap without transparency", col, row)
		}
		m.Levels[i] = float32(c.R) / perLevel
	}
	return m, nil
}
