package render

import (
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
func (pl *planter) add(batch *geometry.Batch, f *Frame, camera *geometry.Camera, b *block) {
	ground := &f.Land.ground
	props := b.props
	if len(props) == 0 || b.bounds.Distance(camera.Eye) > f.Quality.propMetres || ground.Hides(b.bounds) {
		return
	}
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

		foot.Y -= max(1-left, 0) * height
		bounds := terrain.Box{Low: shape.Bounds.Low.Scale(p.Size), High: shape.Bounds.High.Scale(p.Size)}
		if ground.Hides(bounds.Moved(foot)) {
			continue
		}
		transform := p.swayed(f.Seconds)
		transform.Origin = foot
		mesh := shape.Meshes[f.detail((height+2)*camera.Focal/distance, 130, 55)]
		pl.points = mesh.AppendPlaced(pl.points[:0], &transform)
		batch.Sunlight = f.Land.sunlightOn(p)
		batch.Add(pl.points, mesh.Colours, mesh.Indices)
	}
}
