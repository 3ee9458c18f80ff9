package gltf

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/jpeg"
	"image/png"
	"io"
	"math"

	"ridgeline/terrain"
)

// Material is a surface's base colour.
type Material struct {
	Name        string
	Colour      terrain.Vec3 // linear; it multiplies the vertices' and the texture's
	Texture     Texture
	DoubleSided bool

	uvSet       int
	uvTransform uvTransformJSON
}

// Texture is an image, and how it is laid. Its Image is nil if there is none.
type Texture struct {
	Image        *Image
	WrapU, WrapV Wrap
	// Nearest is set if its pixels are to be shown as squares.
	Nearest bool
	// Cutoff is the alpha below which there is a hole. With 0 there are none.
	Cutoff float32
}

// Wrap is what a texture shows beyond its edges.
type Wrap uint8

// The wraps.
const (
	Repeat Wrap = iota
	Clamp
	Mirror
)

// These are a sampler's codes.
var wraps = map[int]Wrap{33071: Clamp, 33648: Mirror}

const filterNearest = 9728

// Image is a PNG or a JPEG file, in sRGB, whose size is within the limits.
type Image struct {
	file   []byte
	decode func(io.Reader) (image.Image, error)
}

// Decode returns its pixels.
func (i *Image) Decode() (image.Image, error) {
	pixels, err := i.decode(bytes.NewReader(i.file))
	if err != nil {
		return nil, fmt.Errorf("a texture is broken: %w", err)
	}
	return pixels, nil
}

var (
	white           = terrain.Vec3{X: 1, Y: 1, Z: 1}
	defaultMaterial = Material{Colour: white}
)

func (r *reader) readMaterial(given *materialJSON) (m *Material, err error) {
	base := &given.PBRMetallicRoughness
	factor := cmp.Or(base.BaseColorFactor, &[4]float32{1, 1, 1, 1})
	m = &Material{Name: given.Name, Colour: vec(factor[:]), DoubleSided: given.DoubleSided}
	if given.AlphaMode == "BLEND" {
		r.ignore("partial transparency")
	}
	use := base.BaseColorTexture
	if use == nil {
		return m, nil
	}
	m.uvTransform = use.Extensions.Transform
	m.uvSet = *cmp.Or(m.uvTransform.TexCoord, &use.TexCoord)
	m.Texture, err = r.readTexture(use.Index)
	if given.AlphaMode == "MASK" || given.AlphaMode == "BLEND" {
		cutoff := *cmp.Or(given.AlphaCutoff, new(float32(0.5)))
		m.Texture.Cutoff = min(max(cutoff/max(factor[3], 0.01), 0), 1)
	}
	return m, err
}

func (r *reader) readTexture(index int) (t Texture, err error) {
	given, err := entry(r.Textures, "texture", index)
	if err != nil {
		return t, err
	}
	if given.Source == nil {
		return t, fmt.Errorf("texture %d has no PNG or JPEG image", index)
	}
	t.Image, err = once(r.images, r.Images, "image", *given.Source, r.readImage)
	if err != nil || given.Sampler == nil {
		return t, err
	}
	sampler, err := entry(r.Samplers, "sampler", *given.Sampler)
	if err != nil {
		return t, err
	}
	t.WrapU = wraps[sampler.WrapS]
	t.WrapV = wraps[sampler.WrapT]
	t.Nearest = sampler.MagFilter == filterNearest
	return t, nil
}

// readImage goes by the first bytes, since a file's stated type is often wrong.
func (r *reader) readImage(given *imageJSON) (i *Image, err error) {
	i = &Image{}
	if given.BufferView != nil {
		i.file, _, err = r.view(*given.BufferView, 0)
	} else {
		i.file, err = r.readURI(given.URI)
	}
	if err != nil {
		return nil, err
	}

	var size image.Config
	switch {
	case bytes.HasPrefix(i.file, []byte("\x89PNG")):
		i.decode = png.Decode
		size, err = png.DecodeConfig(bytes.NewReader(i.file))
	case bytes.HasPrefix(i.file, []byte("\xff\xd8")):
		i.decode = jpeg.Decode
		size, err = jpeg.DecodeConfig(bytes.NewReader(i.file))
	default:
		err = errors.New("it is not a PNG or a JPEG; save it as one of those")
	}
	if err != nil {
		return nil, err
	}
	if min(size.Width, size.Height) < 1 || max(size.Width, size.Height) > maxImageSide {
		return nil, fmt.Errorf("it is %d by %d pixels, and must be from 1 to %d a side", size.Width, size.Height, maxImageSide)
	}
	return i, spend(&r.pixels, size.Width*size.Height, maxPixels, "pixels in all its textures")
}

// apply scales, turns and then shifts, as the extension KHR_texture_transform says.
func (t *uvTransformJSON) apply(u, v float32) [2]float32 {
	if t.Scale != nil {
		u *= t.Scale[0]
		v *= t.Scale[1]
	}
	sin, cos := math.Sincos(t.Rotation)
	return [2]float32{t.Offset[0] + float32(cos)*u + float32(sin)*v, t.Offset[1] - float32(sin)*u + float32(cos)*v}
}
