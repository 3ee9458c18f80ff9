package terrain_test

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"slices"
	"strings"
	"testing"

	"ridgeline/terrain"
)

var pictureSize = image.Rect(0, 0, 3, 2)

func encodePNG(t *testing.T, picture draw.Image, pixel func(i int) color.Color) []byte {
	t.Helper()
	size := picture.Bounds().Size()
	for i := range size.X * size.Y {
		picture.Set(i%size.X, i/size.X, pixel(i))
	}
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func TestReadPNGKeepsEveryLevel(t *testing.T) {
	eight, sixteen := []float32{0, 1, 2, 128, 254, 255}, []float32{0, 1, 256, 257, 65534, 65535}
	var greys color.Palette
	for _, level := range slices.Backward(eight) {
		greys = append(greys, color.Gray{Y: uint8(level)})
	}
	for name, c := range map[string]struct {
		picture draw.Image
		levels  []float32
	}{
		"grey":     {image.NewGray(pictureSize), eight},
		"paletted": {image.NewPaletted(pictureSize, greys), eight},
		"RGB":      {image.NewNRGBA(pictureSize), eight},
		"grey 16":  {image.NewGray16(pictureSize), sixteen},
		"RGB 16":   {image.NewNRGBA64(pictureSize), sixteen},
	} {
		white := slices.Max(c.levels)
		file := encodePNG(t, c.picture, func(i int) color.Color { return color.Gray16{Y: uint16(c.levels[i] * (65535 / white))} })
		m, err := terrain.ReadPNG(bytes.NewReader(file))
		if err != nil || m.Cols != 3 || m.Rows != 2 || m.White != white || !slices.Equal(m.Levels, c.levels) {
			t.Errorf("%s: got %+v, %v; want levels %v", name, m, err, c.levels)
		}
	}
}

func TestBadPNGsNameTheCause(t *testing.T) {
	filled := func(picture draw.Image, c color.Color) []byte {
		return encodePNG(t, picture, func(int) color.Color { return c })
	}
	good := filled(image.NewGray(pictureSize), color.White)
	const headerBytes = 33
	for want, file := range map[string][]byte{
		"not a readable PNG": []byte("P5 3 2 255 abcdef"),
		"cut short":          good[:len(good)-20],
		"has colour":         filled(image.NewNRGBA(pictureSize), color.NRGBA{R: 200, A: 255}),
		"is transparent":     filled(image.NewNRGBA(pictureSize), color.Transparent),
		"is 8194x2":          filled(image.NewGray(image.Rect(0, 0, 8194, 2)), color.White)[:headerBytes],
	} {
		if _, err := terrain.ReadPNG(bytes.NewReader(file)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v; want an error with %q", err, want)
		}
	}
}
