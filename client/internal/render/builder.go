package render

import (
	"ridgeline/client/internal/geometry"
	"ridgeline/client/internal/model"
	"ridgeline/internal/art"
	"ridgeline/terrain"
)

// builder puts grass, figures, things, markers and glows into batches.
type builder struct {
	outfits                 map[geometry.Colour]*outfit
	costumes                map[model.Dress]*costume
	healthPack, flame, chip *model.Mesh
	silhouette              *model.Mesh
	muzzle                  terrain.Vec3  // of the blaster in hand
	rooms, bare             []terrain.Box // see survey
	shadowMap               geometry.ShadowMap
	art                     artBatches

	points  []terrain.Vec3
	colours []geometry.Colour
	indices []uint16
}

func newBuilder() builder {
	return builder{
		outfits:    map[geometry.Colour]*outfit{},
		costumes:   map[model.Dress]*costume{},
		healthPack: model.NewHealthPack(),
		flame:      model.NewFlame(),
		chip:       model.NewChip(),
		silhouette: model.NewSilhouette(),
		art:        artBatches{sheets: map[*art.Texture]*sheet{}},
	}
}
