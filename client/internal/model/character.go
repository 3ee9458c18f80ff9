package model

import (
	"ridgeline/client/internal/geometry"
	"ridgeline/terrain"
)

var (
	suit   = rgb(0x394256)
	plate  = rgb(0xc4cad2)
	rubber = rgb(0x232834)
	// Over 1, a colour shines whatever the light.
	glow = geometry.Colour{X: 0.5, Y: 1.7, Z: 1.9}
	same geometry.Colour // as the ring below
)

// NewCharacter builds a laser tag player in a team's colour, at each detail.
func NewCharacter(team geometry.Colour) (meshes [Details]*Mesh) {
	parts := append(body(team), blaster(team)...)
	parts = append(parts, leg(-legX, leftThigh, team)...)
	parts = append(parts, leg(legX, rightThigh, team)...)
	parts = append(parts, arm(-armX, leftArm, team), arm(armX, rightArm, team))
	for detail := range meshes {
		meshes[detail] = build(detail, 0, parts...)
	}
	return meshes
}

// NewSilhouette builds what casts any person's shadow where the shadow map is too coarse to show an arm.
func NewSilhouette() *Mesh {
	sides := [Details]int{3}
	parts := []lathe{{sides: sides, rings: []ring{
		{y: 0.5, bind: bind{bone: hips}},
		{y: 1.35, rx: 0.3, rz: 0.17, bind: bind{bone: spine}},
		{y: 1.9, bind: bind{bone: head}},
	}}}
	for _, thigh := range [...]bone{leftThigh, rightThigh} {
		shin := thigh + 1
		parts = append(parts, lathe{x: skeleton[thigh].joint.X, sides: sides, rings: []ring{
			{y: -0.15, bind: bind{bone: shin}},
			{y: 0.5, rx: 0.11, rz: 0.11, bind: bind{bone: shin}},
			{y: 1.25, bind: bind{bone: thigh}},
		}})
	}
	return build(0, 0, parts...)
}

// Grip is where the hand holds the blaster.
var Grip = terrain.Vec3{X: armX, Y: 0.86}

// Muzzle is where a beam leaves it.
var Muzzle = terrain.Vec3{X: armX, Y: 0.43, Z: -0.085}

// NewBlaster builds the forearm and blaster that a player sees of their own. Its
// muzzle points down, with its top towards -z.
func NewBlaster(team geometry.Colour) *Mesh {
	return build(0, 0, append(blaster(team), arm(armX, rightArm, team))...)
}

func body(team geometry.Colour) []lathe {
	onHips := bind{bone: hips}
	waist := bind{spine, 0.5}
	onSpine := bind{bone: spine}
	onHead := bind{bone: head}
	return []lathe{
		{sides: [Details]int{8, 6, 4}, rings: []ring{
			{0.8, 0, 0, 0, suit, onHips, 1},
			{0.9, 0, 0.19, 0.125, suit, onHips, always},
			{0.99, 0, 0.175, 0.12, plate, onHips, 0},
			{1.05, 0, 0.16, 0.11, team, waist, always},
			{1.3, -0.01, 0.215, 0.15, same, onSpine, 1},
			{1.45, 0, 0.21, 0.115, same, onSpine, always},
			{1.5, 0, 0.07, 0.07, rubber, onSpine, 0},
			{1.57, 0, 0, 0, same, bind{head, 0.5}, always},
		}},
		{sides: [Details]int{8, 6, 4}, rings: []ring{ // helmet
			{1.5, -0.02, 0, 0, plate, onHead, always},
			{1.55, -0.015, 0.115, 0.13, same, onHead, 1},
			{1.66, 0, 0.14, 0.155, same, onHead, always},
			{1.765, 0.005, 0.11, 0.125, team, onHead, 1},
			{1.81, 0.01, 0, 0, same, onHead, always},
		}},
		{sides: [Details]int{8, 4, 0}, rings: []ring{ // visor
			{1.575, -0.07, 0, 0, rubber, onHead, 0},
			{1.595, -0.068, 0.112, 0.098, rubber, onHead, 1},
			{1.645, -0.07, 0.124, 0.105, glow, onHead, 0},
			{1.672, -0.07, 0.124, 0.104, rubber, onHead, 0},
			{1.705, -0.062, 0.115, 0.098, same, onHead, 1},
			{1.72, -0.06, 0, 0, same, onHead, 1},
		}},
		{sides: [Details]int{6, 0, 0}, rings: []ring{ // the target on the chest
			{1.21, -0.14, 0, 0, glow, onSpine, 0},
			{1.29, -0.15, 0.065, 0.03, same, onSpine, 0},
			{1.37, -0.135, 0, 0, same, onSpine, 0},
		}},
		{sides: [Details]int{4, 4, 0}, rings: []ring{ // backpack
			{1.1, 0.15, 0, 0, plate, onSpine, 1},
			{1.12, 0.17, 0.13, 0.07, same, onSpine, 1},
			{1.3, 0.19, 0.15, 0.08, glow, onSpine, 0},
			{1.33, 0.19, 0.15, 0.08, plate, onSpine, 0},
			{1.43, 0.165, 0.135, 0.07, same, onSpine, 1},
			{1.45, 0.15, 0, 0, same, onSpine, 1},
		}},
	}
}

func leg(x float32, thigh bone, team geometry.Colour) []lathe {
	shin, foot := thigh+1, thigh+2
	return []lathe{
		{x: x, sides: [Details]int{6, 4, 3}, rings: []ring{
			{0.05, 0, 0.058, 0.062, suit, bind{foot, 0.5}, always},
			{0.14, 0, 0.06, 0.066, plate, bind{bone: shin}, 0},
			{0.39, 0, 0.08, 0.088, team, bind{bone: shin}, 0},
			{0.5, -0.012, 0.076, 0.086, suit, bind{shin, 0.5}, always},
			{0.72, 0, 0.096, 0.105, same, bind{bone: thigh}, 0},
			{0.93, 0, 0.092, 0.105, same, bind{thigh, 0.4}, always},
		}},
		{x: x, sides: [Details]int{6, 4, 0}, rings: []ring{
			{0, -0.05, 0, 0, rubber, bind{bone: foot}, 0},
			{0, -0.05, 0.068, 0.145, rubber, bind{bone: foot}, 1},
			{0.06, -0.048, 0.068, 0.135, same, bind{bone: foot}, 0},
			{0.16, 0, 0.03, 0.04, same, bind{bone: foot}, 1},
		}},
	}
}

func arm(x float32, upper bone, team geometry.Colour) lathe {
	onUpper, onLower := bind{bone: upper}, bind{bone: upper + 1}
	return lathe{x: x, sides: [Details]int{6, 4, 3}, rings: []ring{
		{0.8, 0, 0, 0, rubber, onLower, 1},
		{0.85, 0, 0.05, 0.055, suit, onLower, always},
		{0.92, 0, 0.046, 0.048, plate, onLower, 0},
		{1.07, 0, 0.062, 0.064, suit, onLower, 0},
		{1.14, 0, 0.054, 0.056, suit, bind{upper + 1, 0.5}, always},
		{1.3, 0, 0.064, 0.066, team, onUpper, 1},
		{1.41, 0, 0.092, 0.094, same, onUpper, 1},
		{1.5, 0, 0, 0, same, bind{upper, 0.3}, always},
	}}
}

// blaster lies along the right forearm, so it points where that does.
func blaster(team geometry.Colour) []lathe {
	held := bind{bone: rightForearm}
	const z = -0.085
	return []lathe{
		{x: armX, sides: [Details]int{6, 4, 3}, rings: []ring{
			{0.43, z, 0, 0, glow, held, 0},
			{0.44, z, 0.02, 0.02, rubber, held, 0},
			{0.45, z, 0.03, 0.03, rubber, held, always},
			{0.5, z, 0.03, 0.03, same, held, 0},
			{0.51, z, 0.02, 0.02, same, held, 0},
			{0.58, z, 0.022, 0.024, plate, held, 1},
			{0.62, z, 0.036, 0.045, same, held, 0},
			{0.72, z, 0.04, 0.052, glow, held, 0},
			{0.735, z, 0.04, 0.052, team, held, 0},
			{0.81, z, 0.042, 0.055, plate, held, 0},
			{0.92, z, 0.04, 0.05, rubber, held, always},
			{0.96, z, 0.026, 0.034, same, held, 0},
			{0.965, z, 0, 0, same, held, 1},
		}},
		{x: armX, sides: [Details]int{4, 0, 0}, rings: []ring{ // the sight rail
			{0.66, z - 0.04, 0, 0, rubber, held, 0},
			{0.72, z - 0.053, 0.009, 0.012, same, held, 0},
			{0.88, z - 0.055, 0.011, 0.016, glow, held, 0},
			{0.89, z - 0.055, 0, 0, same, held, 0},
		}},
	}
}
