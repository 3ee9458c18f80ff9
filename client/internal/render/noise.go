package render

import (
	"image"
	"math/rand/v2"

	"github.com/hajimehoshi/ebiten/v2"
)

const noiseSide = 256

// newNoise returns tiling random values. Shaders get no filtering, so each texel
// holds all four corners of its cell and one fetch is enough to interpolate.
func newNoise() *ebiten.Image {
	var values [noiseSide * noiseSide]byte
	_, _ = rand.NewChaCha8([32]byte{}).Read(values[:])
	pixels := make([]byte, 0, 4*len(values))
	for i := range values {
		at := func(dx, dy int) byte { return values[(i/noiseSide+dy)%noiseSide*noiseSide+(i+dx)%noiseSide] }
		pixels = append(pixels, at(0, 0), at(1, 0), at(0, 1), at(1, 1))
	}
	noise := Resized(nil, image.Rect(0, 0, noiseSide, noiseSide))
	noise.WritePixels(pixels)
	return noise
}
