package model

import (
	"math"

	"ridgeline/client/internal/geometry"
	"ridgeline/shared/building"
)

type colour = geometry.Colour

// painters give the colour at each point of a material, where u and v run from 0 to 1
// across a cell's width, v downwards. Each repeats without a seam.
var painters = [building.Materials]func(u, v float64) colour{
	building.Brick: func(u, v float64) colour {
		id, edge := bond(u, v, 8, 20, 0.5)
		clay := colour{X: 0.60, Y: 0.27, Z: 0.20}.Lerp(colour{X: 0.74, Y: 0.43, Z: 0.28}, float32(dice(id, 1)*dice(id, 2)*1.4))
		clay = clay.Scale(float32(0.86 + 0.2*dice(id, 3) + 0.16*mottle(u, v, 64, 64)))
		mortar := colour{X: 0.74, Y: 0.70, Z: 0.64}
		return mortar.Lerp(clay, step(edge, 0.004))
	},
	building.Plaster: func(u, v float64) colour {
		return colour{X: 0.90, Y: 0.87, Z: 0.79}.Scale(float32(1 + 0.035*mottle(u, v, 6, 6) + 0.035*mottle(u, v, 64, 64)))
	},
	building.Wood: func(u, v float64) colour {
		id, edge := bond(u, v, 2, 12, 1.0/3)
		grain := 0.86 + 0.2*dice(id, 1) + 0.16*mottle(u+dice(id, 2), v, 4, 128)
		return colour{X: 0.70, Y: 0.50, Z: 0.30}.Scale(float32(grain) * (0.6 + 0.4*step(edge, 0.002)))
	},
	building.Carpet: func(u, v float64) colour {
		lattice := math.Abs(math.Abs(fraction(4*u)-0.5) + math.Abs(fraction(4*v)-0.5) - 0.4)
		pattern := colour{X: 0.30, Y: 0.46, Z: 0.52}.Lerp(colour{X: 0.19, Y: 0.31, Z: 0.40}, step(lattice, 0.04))
		return pattern.Scale(float32(1 + 0.2*mottle(u, v, 128, 128)))
	},
	building.Tile: func(u, v float64) colour {
		id, edge := bond(u, v, 4, 4, 0)
		stone := colour{X: 0.82, Y: 0.79, Z: 0.72}.Lerp(colour{X: 0.58, Y: 0.60, Z: 0.60}, float32((int(4*u)+int(4*v))%2))
		return stone.Scale(float32(0.96+0.06*dice(id, 1)+0.08*mottle(u, v, 24, 24)) * (0.65 + 0.35*step(edge, 0.003)))
	},
	building.Ceiling: func(u, v float64) colour {
		_, edge := bond(u, v, 2, 2, 0)
		return colour{X: 0.93, Y: 0.93, Z: 0.91}.Scale(float32(1+0.07*mottle(u, v, 128, 128)) * (0.78 + 0.22*step(edge, 0.006)))
	},
	building.Concrete: func(u, v float64) colour {
		return colour{X: 0.76, Y: 0.74, Z: 0.69}.Scale(float32(1 + 0.09*mottle(u, v, 5, 5) + 0.1*mottle(u, v, 96, 96)))
	},
	building.Metal: func(u, v float64) colour {
		return colour{X: 0.68, Y: 0.72, Z: 0.77}.Scale(float32(1+0.14*mottle(u, v, 128, 2)) * (0.4 + 0.6*step(min(u, 1-u), 0.004)))
	},
	building.DoorLeaf: func(u, v float64) colour {
		u = min(u, 1-u) // from where the leaves meet
		if math.Abs(u-0.035) < 0.008 && math.Abs(v-0.58) < 0.07 {
			return colour{X: 0.95, Y: 0.82, Z: 0.45}
		}
		panel := max(math.Abs(u-0.18)-0.1, math.Abs(math.Abs(v-0.55)-0.22)-0.17)
		shade := (0.5 + 0.5*step(u, 0.004)) * (0.68 + 0.32*step(math.Abs(panel), 0.006))
		return colour{X: 0.22, Y: 0.47, Z: 0.38}.Scale(shade * float32(1+0.12*mottle(u, v, 96, 4)))
	},
	building.Roof: func(u, v float64) colour {
		id, edge := bond(u, v, 1, 2, 0.5)
		shade := float32(0.96 + 0.08*dice(id, 1) + 0.2*mottle(u, v, 128, 128))
		return colour{X: 0.36, Y: 0.37, Z: 0.39}.Scale(shade * (0.75 + 0.25*step(edge, 0.006)))
	},
	building.Fabric: func(u, v float64) colour {
		check := step(fraction(8*u), 0.5) + step(fraction(8*v), 0.5)
		pattern := colour{X: 0.72, Y: 0.26, Z: 0.24}.Lerp(colour{X: 0.92, Y: 0.85, Z: 0.75}, 0.3*check)
		return pattern.Scale(float32(1 + 0.1*mottle(u, v, 128, 128)))
	},
}

// NewTexture paints a material.
func NewTexture(m building.Material) (t building.Texture) {
	const side = building.TextureSide
	for i := range side * side {
		u := (float64(i%side) + 0.5) / side
		v := (float64(i/side) + 0.5) / side
		c := painters[m](u, v).Scale(255)
		t = append(t, byte(min(c.X, 255)), byte(min(c.Y, 255)), byte(min(c.Z, 255)))
	}
	return t
}

// bond lays blocks in courses, each shifted from the last. It returns which block a point
// is on, and how far from its edge.
func bond(u, v float64, across, down int, shift float64) (id int, edge float64) {
	course := int(v * float64(down))
	x := u*float64(across) + shift*float64(course)
	y := fraction(v * float64(down))
	id = course*across + int(x)%across
	edge = min(min(fraction(x), 1-fraction(x))/float64(across), min(y, 1-y)/float64(down))
	return id, edge
}

func fraction(x float64) float64 { return x - math.Floor(x) }

// step goes from 0 to 1 over about a pixel.
func step(x, at float64) float32 { return float32(min(max((x-at)*building.TextureSide+0.5, 0), 1)) }

// dice is from 0 to 1, and the same for the same numbers.
func dice(a, b int) float64 {
	n := uint32(a*0x9e3779b1 + b*0x85ebca6b)
	n = (n ^ n>>15) * 0x2c1b3c6d
	return float64((n^n>>12)*0x297a2d39>>8) / (1 << 24)
}

// mottle is smooth noise from -0.5 to 0.5, with so many blots across and down.
func mottle(u, v float64, across, down int) float64 {
	x, y := u*float64(across), v*float64(down)
	row := func(r int) float64 {
		return dice(int(x)%across, r%down)*(1-fraction(x)) + dice((int(x)+1)%across, r%down)*fraction(x)
	}
	return row(int(y))*(1-fraction(y)) + row(int(y)+1)*fraction(y) - 0.5
}
