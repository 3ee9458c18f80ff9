package bake

import (
	"fmt"
	"image"
	"image/color"
	"math/bits"
	"slices"

	"golang.org/x/image/draw"

	"ridgeline/internal/art"
	"ridgeline/internal/gltf"
	"ridgeline/terrain"
)

var wraps = map[gltf.Wrap]art.Wrap{gltf.Repeat: art.Repeat, gltf.Clamp: art.Clamp, gltf.Mirror: art.Mirror}

// texture returns the number that a texture will have in the model.
func (b *baker) texture(t gltf.Texture) (uint8, error) {
	if t.Image == nil {
		return 0, nil
	}
	if !slices.Contains(b.textures, t) {
		b.textures = append(b.textures, t)
	}
	if len(b.textures) > art.MaxTextures {
		return 0, fmt.Errorf("it has over %d base colour textures; merge some, or hide their parts", art.MaxTextures)
	}
	return uint8(1 + slices.Index(b.textures, t)), nil
}

// makeTextures then notes each face's colour, and each tint's shade.
func (b *baker) makeTextures() error {
	side := art.MaxTextureSide
	for len(b.textures)*side*side > art.MaxTexels {
		side /= 2
	}
	for _, t := range b.textures {
		picture, err := t.Image.Decode()
		if err != nil {
			return err
		}
		sampling := art.Sampling{WrapU: wraps[t.WrapU], WrapV: wraps[t.WrapV], Nearest: t.Nearest, Cutoff: uint8(255 * t.Cutoff)}
		b.model.Textures = append(b.model.Textures, art.Texture{Sampling: sampling, Pixels: fitted(picture, sampling, side)})
	}

	var light, area [art.MaxTints + 1]float32
	for i := range b.faces {
		f := &b.faces[i]
		f.colour = b.meanColour(f)
		size := b.area(f).Len()
		light[f.surface.Tint] += size * art.Lightness(f.colour)
		area[f.surface.Tint] += size
	}
	for i := range b.model.Shades {
		const darkest = 0.02
		b.model.Shades[i] = min(max(light[i+1]/(area[i+1]+1e-12), darkest), 1)
	}
	return nil
}

// fitted returns a picture whose sides are powers of two, and at most side.
func fitted(picture image.Image, sampling art.Sampling, side int) *image.RGBA {
	if sampling.Cutoff == 0 {
		picture = withoutAlpha(picture)
	}
	from := picture.Bounds()
	result := image.NewRGBA(image.Rect(0, 0, min(fittedSide(from.Dx()), side), min(fittedSide(from.Dy()), side)))
	switch {
	case result.Rect.Size() == from.Size():
		draw.Draw(result, result.Rect, picture, from.Min, draw.Src)
	case sampling.Nearest:
		draw.NearestNeighbor.Scale(result, result.Rect, picture, from, draw.Src, nil)
	default:
		draw.BiLinear.Scale(result, result.Rect, picture, from, draw.Src, nil)
	}
	return result
}

// fittedSide returns a power of two. A short side that is not one is enlarged well, or else a palette's colours would run into
// each other, and the squares of pixel art would differ in size.
func fittedSide(pixels int) int {
	const enlargement, mostEnlarged = 16, 512
	power := 1 << bits.Len(uint(pixels-1))
	if power == pixels {
		return pixels
	}
	return max(power, min(enlargement*power, mostEnlarged))
}

// withoutAlpha makes a decoded picture opaque, in place. What was clear keeps its colour, as an opaque material shows it.
func withoutAlpha(picture image.Image) image.Image {
	switch p := picture.(type) {
	case *image.NRGBA:
		for i := 3; i < len(p.Pix); i += 4 {
			p.Pix[i] = 0xff
		}
	case *image.NRGBA64:
		for i := 6; i < len(p.Pix); i += 8 {
			p.Pix[i] = 0xff
			p.Pix[i+1] = 0xff
		}
	case *image.Paletted:
		for i, entry := range p.Palette {
			if c, ok := entry.(color.NRGBA); ok {
				c.A = 0xff
				p.Palette[i] = c
			}
		}
	}
	return picture
}

// meanColour samples a face at its middle, and half way from there to each corner.
func (b *baker) meanColour(f *face) (sum terrain.Vec3) {
	const near, far, third = 2.0 / 3, 1.0 / 6, 1.0 / 3
	samples := [...][3]float32{{third, third, third}, {near, far, far}, {far, near, far}, {far, far, near}}
	for _, shares := range samples {
		var at paint
		for i, c := range f.corners {
			at.uv[0] += shares[i] * c.uv[0]
			at.uv[1] += shares[i] * c.uv[1]
			at.colour = at.colour.Add(c.colour.Scale(shares[i]))
		}
		colour, _ := b.model.Paint(at.colour, f.surface.Texture, at.uv)
		sum = sum.Add(colour)
	}
	return sum.Scale(1 / float32(len(samples)))
}
