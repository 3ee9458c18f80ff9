package render

import (
	"math"

	"ridgeline/client/internal/geometry"
	"ridgeline/terrain"
)

var (
	sun  = terrain.Vec3{X: -0.6, Y: 0.6, Z: 0.5}.Unit() // towards it: south-west
	haze = geometry.Colour{X: 0.74, Y: 0.83, Z: 0.92}
)

// hazeMetres is the distance at which 63% of a colour is lost to haze.
const hazeMetres = 1100

// lit returns a surface's colour as the eye gets it, much as landscape.kage does.
func lit(colour geometry.Colour, normal terrain.Vec3, distance float32) geometry.Colour {
	light := 0.55 + 0.12*normal.Y + 0.55*max(normal.Dot(sun), 0)
	return haze.Lerp(colour.Scale(light), float32(math.Exp(float64(-distance/hazeMetres))))
}
