package render

import (
	"image"

	"ridgeline/client/internal/geometry"
	"ridgeline/client/internal/model"
	"ridgeline/shared/world"
	"ridgeline/terrain"
)

// planter puts trees and rocks into a batch.
type planter struct {
	shapes [world.Stone + 1][model.PropVariants]model.Prop
	points []terrain.Vec3
}

// add adds the props that stand on one block of the ground, unless the ground that has
// been added so far hides them.
func (pl *planter) add(batch *geometry.Batch, f *Frame, camera *geometry.Camera, block image.Point) {
	ground := &f.Land.ground
	if ground.BlockDistance(block, camera.Eye) > f.Quality.propMetres {
		return
	}
	props := f.Land.props[block]
	for i := range props {
		p := &props[i]
		if p.Hidden || p.felled {
			continue
		}
		shape := &pl.shapes[p.Kind][p.Variant]
		foot := p.Place.Origin
		height := shape.Height * p.Size
		distance := foot.Sub(camera.Eye).Len()
		// A prop sinks into the ground over the last of its range, rather than popping.
		const sinking, leastPixels = 0.15, 2.5
		left := (1 - distance/min(f.Quality.propMetres, height*camera.Focal/leastPixels)) / sinking
		if left <= 0 || !camera.Sees(foot.Add(terrain.Vec3{Y: height / 2}), height/2+shape.Radius) {
			continue
		}

		transform := p.swayed(f.Seconds)
		if left < 1 {
			transform.Origin.Y -= (1 - left) * height
		}
		bounds := terrain.Box{Low: shape.Bounds.Low.Scale(p.Size), High: shape.Bounds.High.Scale(p.Size)}
		if ground.Hides(bounds.Moved(transform.Origin)) {
			continue
		}
		mesh := shape.Meshes[f.detail((height+2)*camera.Focal/distance, 130, 55)]
		pl.points = mesh.AppendPlaced(pl.points[:0], &transform)
		batch.Sunlight = f.Land.sunlightOn(p)
		batch.Add(pl.points, mesh.Colours, mesh.Indices)
	}
}
