package model

import (
	"strconv"
	"strings"

	"ridgeline/client/internal/geometry"
	"ridgeline/terrain"
)

// design is how to make one of the stock models.
type design struct {
	main uint32 // the colour of its main part, unless its kind gives another
	form func(*sculptor)
	// A tool is formed upright, with its grip at the origin and its edge towards -z.
	tool bool
}

var designs = map[string]design{
	"sack": {main: 0xc2a36b, form: sack},
}

func designOf(name, colour string) (design, geometry.Colour) {
	d, known := designs[name]
	if !known {
		d = designs["sack"]
	}
	hex, err := strconv.ParseUint(strings.TrimPrefix(colour, "#"), 16, 24)
	if err != nil {
		return d, rgb(d.main)
	}
	return d, rgb(uint32(hex))
}

func sack(s *sculptor) {
	s.turned(s.main, 8, terrain.Vec3{}, [][2]float32{{0, 0.13}, {0.07, 0.19}, {0.18, 0.17}, {0.29, 0.05}, {0.36, 0.1}}...)
}
