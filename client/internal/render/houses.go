package render

import (
	"image"
	"slices"
	"sync"

	"github.com/hajimehoshi/ebiten/v2"

	"ridgeline/client/internal/geometry"
	"ridgeline/client/internal/interior"
	"ridgeline/client/internal/model"
	"ridgeline/shared/building"
)

const (
	// In the atlas, each texture has its smaller copies to its right.
	swatchWidth, swatchHeight = 2 * building.TextureSide, building.TextureSide
	swatchesAcross            = 8
	// maxSkins fills an atlas of 4,096 pixels. Buildings with yet other textures get the built-in ones.
	maxSkins = swatchesAcross * 16 / int(building.Materials)
)

var usualTextures = sync.OnceValue(func() (all [building.Materials]building.Texture) {
	for m := range building.Materials {
		all[m] = model.NewTexture(m)
	}
	return all
})

// houses is a world's buildings and their textures.
type houses struct {
	all      []*interior.House
	atlas    *image.RGBA
	uploaded *ebiten.Image
	view     interior.View
	still    *building.Machines // for a frame that brings none
}

type skin = [building.Materials]building.Texture

func newHouses(site *building.Site) (h houses) {
	if h.still = site.NewMachines(); len(site.Buildings) == 0 {
		return h
	}
	skins := []skin{usualTextures()}
	for _, b := range site.Buildings {
		own := skins[0]
		for m, texture := range b.Textures {
			own[m] = texture
		}
		i := slices.IndexFunc(skins, func(s skin) bool { return slices.EqualFunc(s[:], own[:], slices.Equal) })
		if i < 0 && len(skins) < maxSkins {
			i, skins = len(skins), append(skins, own)
		}
		house := interior.New(site, b)
		house.Skin, h.all = max(i, 0)*len(own), append(h.all, house)
	}
	count := len(skins) * len(skins[0])
	h.atlas = image.NewRGBA(image.Rect(0, 0, swatchesAcross*swatchWidth, (count+swatchesAcross-1)/swatchesAcross*swatchHeight))
	for i := range count {
		addSwatch(h.atlas, image.Pt(i%swatchesAcross*swatchWidth, i/swatchesAcross*swatchHeight), skins[i/len(skins[0])][i%len(skins[0])])
	}
	return h
}

// addSwatch adds a texture and its halvings, since the engine has no mipmaps for a shader.
func addSwatch(atlas *image.RGBA, at image.Point, texture building.Texture) {
	for side := building.TextureSide; side > 0; side /= 2 {
		half := make([]byte, 3*side*side/4)
		for i := range side * side {
			copy(atlas.Pix[atlas.PixOffset(at.X+i%side, at.Y+i/side):], []byte{texture[3*i], texture[3*i+1], texture[3*i+2], 255})
		}
		for i := range half[:3*(side/2)*(side/2)] {
			from := 3*(i/3/(side/2)*2*side+i/3%(side/2)*2) + i%3
			half[i] = byte((int(texture[from]) + int(texture[from+3]) + int(texture[from+3*side]) + int(texture[from+3*side+3]) + 2) / 4)
		}
		texture, at.X = half, at.X+side
	}
}

func (h *houses) image() *ebiten.Image {
	if h.uploaded == nil && h.atlas != nil {
		h.uploaded = Resized(nil, h.atlas.Rect)
		h.uploaded.WritePixels(h.atlas.Pix)
	}
	return h.uploaded
}

// addTo adds the buildings, and returns the part of the picture in which the outdoors can be seen.
func (h *houses) addTo(batch *geometry.Batch, f *Frame) geometry.Window {
	if h.view = (interior.View{Batch: batch, Camera: &f.Camera, Machines: f.Machines, Tick: f.Tick}); f.Machines == nil {
		h.view.Machines = h.still
	}
	outside, home := f.Camera.Whole(), slices.IndexFunc(h.all, func(house *interior.House) bool { return house.Holds(f.Camera.Eye) })
	if home >= 0 {
		outside = h.all[home].AddTo(&h.view, outside)
	}
	for i, house := range h.all {
		if i != home && !outside.Empty() {
			house.AddTo(&h.view, outside)
		}
	}
	batch.Level = 0
	return outside
}
