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
	hidden   []bool // by the ground, in this frame
	atlas    *image.RGBA
	uploaded *ebiten.Image
	view     interior.View
	home     int                // the index of the one that the eye is in, or -1
	still    *building.Machines // for a frame that brings none
}

type skin = [building.Materials]building.Texture

func newHouses(site *building.Site) (h houses) {
	h.still = site.NewMachines()
	if len(site.Buildings) == 0 {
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
			i = len(skins)
			skins = append(skins, own)
		}
		house := interior.New(site, b)
		house.Skin = max(i, 0) * len(own)
		h.all = append(h.all, house)
	}
	h.hidden = make([]bool, len(h.all))
	h.atlas = newAtlas(skins)
	return h
}

func newAtlas(skins []skin) *image.RGBA {
	const materials = int(building.Materials)
	count := len(skins) * materials
	rows := (count + swatchesAcross - 1) / swatchesAcross
	atlas := image.NewRGBA(image.Rect(0, 0, swatchesAcross*swatchWidth, rows*swatchHeight))
	for i := range count {
		corner := image.Pt(i%swatchesAcross*swatchWidth, i/swatchesAcross*swatchHeight)
		addSwatch(atlas, corner, skins[i/materials][i%materials])
	}
	return atlas
}

// addSwatch adds a texture and its halvings, since the engine has no mipmaps for a shader.
func addSwatch(atlas *image.RGBA, at image.Point, texture building.Texture) {
	for side := building.TextureSide; side > 0; side /= 2 {
		for i := range side * side {
			pixel := atlas.Pix[atlas.PixOffset(at.X+i%side, at.Y+i/side):]
			copy(pixel, texture[3*i:][:3])
			pixel[3] = 255
		}
		texture = halved(texture, side)
		at.X += side
	}
}

// halved returns a texture of half the side, in which each texel is the mean of four.
func halved(texture building.Texture, side int) building.Texture {
	across := side / 2
	half := make([]byte, 3*across*across)
	for i := range half {
		texel, channel := i/3, i%3
		col, row := texel%across, texel/across
		above := 3*(2*row*side+2*col) + channel
		below := above + 3*side
		sum := int(texture[above]) + int(texture[above+3]) + int(texture[below]) + int(texture[below+3])
		half[i] = byte((sum + 2) / 4)
	}
	return half
}

func (h *houses) image() *ebiten.Image {
	if h.uploaded == nil && h.atlas != nil {
		h.uploaded = Resized(nil, h.atlas.Rect)
		h.uploaded.WritePixels(h.atlas.Pix)
	}
	return h.uploaded
}

// addHome adds the building that the eye is in, if any, and returns the part of the picture
// in which the outdoors can be seen.
func (h *houses) addHome(batch *geometry.Batch, f *Frame) geometry.Window {
	h.view = interior.View{Batch: batch, Camera: &f.Camera, Machines: f.Machines, Tick: f.Tick, Night: f.Daylight.lamps > windowsLit}
	for _, house := range h.all {
		house.Sunlight = f.Land.relief.sunlight(house.Bounds.Centre(), f.Land.climb+treeClimb)
	}
	if f.Machines == nil {
		h.view.Machines = h.still
	}
	clear(h.hidden)
	h.home = slices.IndexFunc(h.all, func(house *interior.House) bool { return house.Holds(f.Camera.Eye) })
	if h.home < 0 {
		return f.Camera.Whole()
	}
	return h.all[h.home].AddTo(&h.view, f.Camera.Whole())
}

// addOthers adds the rest, to the same batch.
func (h *houses) addOthers(outdoors geometry.Window) {
	for i, house := range h.all {
		if i != h.home && !h.hidden[i] {
			house.AddTo(&h.view, outdoors)
		}
	}
}
