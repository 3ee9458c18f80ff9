package model

import (
	"cmp"

	"ridgeline/client/internal/geometry"
	"ridgeline/terrain"
)

// Looks is how many settlers there are who look different.
const Looks = 60

// Dress is how a settler looks: a character in a game that has no blasters.
type Dress struct {
	Look uint8 // below Looks; it picks the skin, the hair and the clothes
	// These, unless they are zero, take the place of the look's own.
	Skin, Hair, Shirt, Trousers geometry.Colour
	Style                       Style
	// Tunic and Cap are worn unless they are zero.
	Tunic, Cap geometry.Colour
	// Shaven leaves out the look's beard.
	Shaven bool
}

// Style is a way to wear the hair: a place in stock.Styles, from 1.
type Style uint8

const (
	shortHair Style = 1 + iota
	longHair
	bearded
	bun
	bald
)

// The lengths of these lists have few factors in common, so that their entries meet in many ways.
var (
	skins    = [...]uint32{0xf2c6a0, 0xdca578, 0xb57a50, 0x80553a}
	hairs    = [...]uint32{0x4a3020, 0xd9ab4e, 0x26201e, 0xa84e26, 0x7a5634}
	shirts   = [...]uint32{0x4f86c0, 0xc9553f, 0xe0b040, 0x3f9a86, 0x9a62a8, 0x93aec8, 0xdd8040}
	trousers = [...]uint32{0x6b5540, 0x4b5568, 0x7a7050}
)

func (d Dress) skin() geometry.Colour { return cmp.Or(d.Skin, rgb(skins[int(d.Look)%len(skins)])) }

func (d Dress) shirt() geometry.Colour { return cmp.Or(d.Shirt, rgb(shirts[int(d.Look)%len(shirts)])) }

// NewSettler builds one at each detail, on a character's skeleton.
func NewSettler(d Dress) (meshes [Details]*Mesh) {
	for detail := range meshes {
		meshes[detail] = sculpt(detail, d.shirt(), d.form)
	}
	return meshes
}

func villager(s *sculptor) { Dress{Shirt: s.main}.form(s) }

func (d Dress) form(s *sculptor) {
	cloth := cmp.Or(d.Trousers, rgb(trousers[int(d.Look)%len(trousers)]))
	parts := []lathe{d.trunk(), d.arm(-armX, leftArm), d.arm(armX, rightArm)}
	parts = append(parts, bootedLeg(-legX, leftThigh, cloth)...)
	parts = append(parts, bootedLeg(legX, rightThigh, cloth)...)
	s.mesh = build(s.detail, 0, parts...)
	s.on(head, func() { d.head(s) })
	if !s.fine() {
		return
	}
	s.on(hips, func() {
		s.block(brass, xyz(0, 1.02, -0.122), xyz(0.06, 0.055, 0.02))
		s.lump(timber, 6, xyz(-0.17, 0.93, 0.08), xyz(0.06, 0.075, 0.06), 0)
	})
	s.on(spine, func() {
		s.slab(linen, xyz(0, 0, 0.03), xyz(-0.06, 1.465, -0.112), xyz(0.06, 1.465, -0.112), xyz(0, 1.33, -0.158))
	})
}

func (d Dress) trunk() lathe {
	onHips := bind{bone: hips}
	onSpine := bind{bone: spine}
	coat := cmp.Or(d.Tunic, d.shirt())
	hem := float32(0.82)
	if d.Tunic != same {
		hem = 0.72
	}
	return lathe{sides: [Details]int{8, 6, 4}, rings: []ring{
		{hem + 0.04, 0, 0, 0, shade(coat, 0.8), onHips, 1},
		{hem, 0, 0.225, 0.155, shade(coat, 0.8), onHips, 0},
		{hem + 0.04, 0, 0.218, 0.15, coat, onHips, always},
		{0.99, 0, 0.175, 0.122, leather, onHips, 1},
		{1.05, 0, 0.168, 0.118, coat, bind{spine, 0.5}, always},
		{1.3, -0.01, 0.205, 0.14, same, onSpine, 1},
		{1.44, 0, 0.215, 0.11, same, onSpine, always},
		{1.49, 0, 0.06, 0.06, d.skin(), onSpine, 1},
		{1.58, 0, 0.05, 0.05, same, bind{head, 0.5}, always},
	}}
}

func (d Dress) arm(x float32, upper bone) lathe {
	onUpper, onLower := bind{bone: upper}, bind{bone: upper + 1}
	return lathe{x: x, sides: [Details]int{6, 4, 3}, rings: []ring{
		{0.79, 0, 0, 0, d.skin(), onLower, 1},
		{0.82, 0, 0.042, 0.05, d.skin(), onLower, always},
		{0.88, 0, 0.045, 0.052, same, onLower, 0},
		{0.92, 0, 0.034, 0.036, same, onLower, 0},
		{1.02, 0, 0.046, 0.048, linen, onLower, 0},
		{1.025, 0, 0.06, 0.062, same, onLower, 0},
		{1.07, 0, 0.06, 0.062, d.shirt(), onLower, always},
		{1.14, 0, 0.056, 0.058, same, bind{upper + 1, 0.5}, always},
		{1.3, 0, 0.066, 0.07, cmp.Or(d.Tunic, d.shirt()), onUpper, 1},
		{1.41, 0, 0.076, 0.08, same, onUpper, 1},
		{1.47, 0, 0, 0, same, bind{upper, 0.3}, always},
	}}
}

func bootedLeg(x float32, thigh bone, cloth geometry.Colour) []lathe {
	shin, foot := thigh+1, thigh+2
	return []lathe{
		{x: x, sides: [Details]int{6, 4, 3}, rings: []ring{
			{0.05, 0, 0.055, 0.06, leather, bind{foot, 0.5}, always},
			{0.28, 0, 0.068, 0.074, shade(leather, 1.3), bind{bone: shin}, 0},
			{0.34, 0, 0.08, 0.086, cloth, bind{bone: shin}, always},
			{0.5, -0.012, 0.072, 0.08, same, bind{shin, 0.5}, always},
			{0.72, 0, 0.086, 0.095, same, bind{bone: thigh}, 0},
			{0.93, 0, 0.07, 0.085, same, bind{thigh, 0.4}, always},
		}},
		{x: x, sides: [Details]int{6, 4, 0}, rings: []ring{
			{0, -0.05, 0, 0, leather, bind{bone: foot}, 0},
			{0, -0.05, 0.066, 0.135, leather, bind{bone: foot}, 1},
			{0.06, -0.048, 0.066, 0.125, same, bind{bone: foot}, 0},
			{0.16, 0, 0.03, 0.04, same, bind{bone: foot}, 1},
		}},
	}
}

func (d Dress) head(s *sculptor) {
	hair := cmp.Or(d.Hair, rgb(hairs[int(d.Look)%len(hairs)]))
	style := cmp.Or(d.Style, shortHair+Style(d.Look/4%3))
	crown := hair
	brim := float32(0.146)
	if style == bald {
		crown = d.skin()
		brim = 0.126
	}
	s.turned(d.skin(), 8, xyz(0, 0, -0.01), [][2]float32{{1.51, 0.06}, {1.57, 0.115}, {1.68, 0.128}, {1.76, 0.1}}...)
	if d.Cap == same {
		s.moved(xyz(0, 1.69, 0.005), xyz(16, 0, 0), func() {
			s.turned(crown, 8, terrain.Vec3{}, [][2]float32{{0, brim}, {0.07, 0.132}, {0.115, 0.07}}...)
		})
	} else {
		s.moved(xyz(0, 1.71, 0), xyz(8, 0, 0), func() { s.inColour(d.Cap, hat) })
	}
	if s.coarse() {
		return
	}

	if style != bald {
		s.lump(hair, 8, xyz(0, 1.65, 0.045), xyz(0.135, 0.11, 0.11), 0)
	}
	switch {
	case style == bun && d.Cap == same:
		s.ball(hair, 8, xyz(0, 1.81, 0.09), 0.07)
	case style == longHair:
		s.tube(hair, 6, knot{xyz(0, 1.68, 0.13), 0.04, 0.04}, knot{xyz(0, 1.56, 0.185), 0.055, 0.045}, knot{at: xyz(0, 1.34, 0.16)})
	case style == bearded && !d.Shaven:
		s.lump(hair, 8, xyz(0, 1.545, -0.065), xyz(0.095, 0.07, 0.075), 0)
	}
	bothSides(func(side float32) {
		s.block(charcoal, xyz(0.045*side, 1.655, -0.123), xyz(0.02, 0.03, 0.012+0.02*float32(s.detail)))
	})
	if s.fine() {
		s.rod(shade(d.skin(), 0.92), 4, xyz(0, 1.615, -0.125), xyz(0, 1.665, -0.122), 0.018, 0.006)
		s.block(shade(d.skin(), 0.62), xyz(0, 1.58, -0.118), xyz(0.04, 0.008, 0.01))
		bothSides(func(side float32) {
			s.block(hair, xyz(0.047*side, 1.688, -0.123), xyz(0.04, 0.01, 0.012))
		})
	}
}

// NewFist builds the fist and arm that a settler sees of their own. It grips an upright handle at the origin.
func NewFist(d Dress) *Mesh {
	return sculpt(0, d.shirt(), func(s *sculptor) {
		skin := d.skin()
		wrist := xyz(0.03, -0.02, 0.07)
		elbow := xyz(0.2, -0.24, 0.42)
		s.lump(skin, 8, xyz(0.018, 0, 0.022), xyz(0.045, 0.056, 0.058), 0)
		for finger := range 4 {
			s.lump(shade(skin, 1-0.03*float32(finger)), 7, xyz(-0.004, 0.034-0.024*float32(finger), -0.012), xyz(0.042, 0.016, 0.036), 0)
		}
		s.rod(skin, 6, xyz(0.005, 0.025, 0.055), xyz(-0.034, 0.048, 0.008), 0.019, 0.013)
		s.rod(skin, 8, wrist.Lerp(elbow, -0.06), wrist.Lerp(elbow, 0.35), 0.032, 0.044)
		s.rod(linen, 8, wrist.Lerp(elbow, 0.3), wrist.Lerp(elbow, 0.4), 0.055, 0.057)
		s.rod(s.main, 8, wrist.Lerp(elbow, 0.4), wrist.Lerp(elbow, 1.5), 0.053, 0.07)
	})
}
