package geometry_test

import (
	"cmp"
	"math"
	"math/rand/v2"
	"testing"

	"ridgeline/client/internal/geometry"
	"ridgeline/client/internal/zbuffer"
	"ridgeline/internal/testenv"
	"ridgeline/shared/world"
	"ridgeline/terrain"
)

const width, height = 320, 180

// fill calls plot for each pixel of each of a batch's triangles, in order.
func fill(b *geometry.Batch, plot func(pixel int, q float64)) {
	for i := range b.Pieces() {
		m := b.Piece(i)
		zbuffer.Fill(width, height, m.Vertices, m.Indices, plot)
	}
}

func TestGroundInOrderMatchesADepthBufferAndTheTruth(t *testing.T) {
	w := testenv.Load(t, world.Load, testenv.GeneratedFile(t, 4, 400, 110))
	ground := geometry.Ground{Tree: terrain.NewQuadtree(w.Ground), CellSize: w.Ground.CellSize()}
	random := rand.New(rand.NewPCG(1, 1))
	var batch geometry.Batch
	for range 20 {
		eye := w.Spawn(random).Add(terrain.Vec3{Y: 1 + 30*random.Float32()*float32(random.IntN(2))})
		yaw := random.Float64() * 2 * math.Pi
		pitch := 0.2 - random.Float64()*random.Float64()*1.7
		camera := geometry.NewCamera(eye, yaw, pitch, 1.1, width, height)
		batch.Reset(&camera)
		ground.AddTo(&batch, geometry.GroundOptions{PixelError: 2})
		painted := make([]float64, width*height)
		nearest := make([]float64, width*height)
		fill(&batch, func(pixel int, q float64) {
			painted[pixel] = cmp.Or(painted[pixel], q)
			nearest[pixel] = max(nearest[pixel], q)
		})

		misordered, holes := 0, 0
		for pixel, q := range painted {
			if q < nearest[pixel]*0.999 {
				misordered++
			}
			// If the true ground is at this pixel and well above it, something at
			// least as near as it must have been drawn.
			hit := func(rowsUp float32) (float32, bool) {
				ray := camera.Forward.Add(camera.Right.Scale((float32(pixel%width) + 0.5 - width/2) / camera.Focal)).
					Add(camera.Up.Scale((height/2 - float32(pixel/width) - 0.5 + rowsUp) / camera.Focal))
				p, ok := w.Ground.Raycast(eye, eye.Add(ray.Scale(900)))
				return camera.View(p).Z, ok && min(p.X, p.Z) > 30 && max(p.X, p.Z) < 370
			}
			if pixel%7 == 0 || q == 0 {
				_, here := hit(0)
				if depth, above := hit(6); here && above && q*float64(depth) < 0.6 {
					holes++
				}
			}
		}
		if misordered > 2 || holes > 0 {
			t.Errorf("from %v, %d pixels show a farther surface and %d are holes", eye, misordered, holes)
		}
	}
}
