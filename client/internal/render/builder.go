package render

import (
	"ridgeline/client/internal/geometry"
	"ridgeline/client/internal/model"
	"ridgeline/terrain"
)

// builder puts grass, figures, markers and glows into batches.
type builder struct {
	outfits    map[geometry.Colour]*outfit
	healthPack *model.Mesh
	muzzle     terrain.Vec3 // of the blaster in hand

	points  []terrain.Vec3
	colours []geometry.Colour
	indices []uint16
}
