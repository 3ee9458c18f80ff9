package geometry_test

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"ridgeline/client/internal/geometry"
	"ridgeline/internal/testenv"
	"ridgeline/shared/world"
	"ridgeline/terrain"
)

// pixelError gives these small pictures the triangles of a large one.
const pixelError = 0.5

// depths returns the reciprocal of the nearest depth at each pixel.
func depths(b *geometry.Batch) []float64 {
	nearest := make([]float64, width*height)
	fill(b, func(pixel int, q float64) { nearest[pixel] = max(nearest[pixel], q) })
	return nearest
}

// everyPatch adds the ground as plain models, with no skyline.
func everyPatch(tree *terrain.Quadtree, c *geometry.Camera) *geometry.Batch {
	var b geometry.Batch
	b.Reset(c)
	view := terrain.View{Eye: c.Eye, Frustum: c.Frustum[:], Detail: terrain.Detail(c.Height, c.FovY, pixelError)}
	for _, p := range tree.AppendPatches(nil, view) {
		b.Add(p.AppendVertices(nil), nil, p.AppendIndices(nil))
	}
	return &b
}

// randomView looks any way, up to straight up or down. Every fourth is through a window.
func randomView(f *terrain.Heightfield, random *rand.Rand) (geometry.Camera, geometry.Window) {
	_, corner := f.Bounds()
	eye := terrain.Vec3{X: corner.X * random.Float32(), Z: corner.Z * random.Float32()}
	// It keeps clear of cliffs, which the near plane would cut open.
	for _, step := range [...]terrain.Vec3{{X: 1}, {X: -1}, {Z: 1}, {Z: -1}, {}} {
		eye.Y = max(eye.Y, f.Height(eye.X+step.X/2, eye.Z+step.Z/2))
	}
	eye.Y += 1.5 + 40*random.Float32()*float32(random.IntN(3)/2)
	pitch := math.Pi / 2 * math.Pow(2*random.Float64()-1, 3)
	camera := geometry.NewCamera(eye, 2*math.Pi*random.Float64(), pitch, 0.9+random.Float64(), width, height)
	window := camera.Whole()
	if random.IntN(4) == 0 {
		left := float32(random.IntN(width - 40))
		top := float32(random.IntN(height - 40))
		window = geometry.Window{Left: left, Top: top, Right: left + 40, Bottom: top + 40}
	}
	return camera.Through(window), window
}

// allowed is how many pixels may differ, in all of a test's views together. A skyline
// misses a gap between two pillars that is narrower than its columns.
var allowed = map[string]int{"mountains": 0, "pillars": 50}

func testGrounds(t *testing.T) map[string]*terrain.Heightfield {
	pillars := func(x, z int) float64 {
		if x%23 < 4 && z%17 < 4 {
			return 25
		}
		return 0
	}
	return map[string]*terrain.Heightfield{
		"mountains": testenv.Load(t, world.Load, testenv.GeneratedFile(t, 4, 400, 110)).Ground,
		"pillars":   testenv.Load(t, world.Load, testenv.WorldFile(t, 200, pillars, "")).Ground,
	}
}

func TestLeavingOutHiddenGroundKeepsThePicture(t *testing.T) {
	for name, field := range testGrounds(t) {
		ground := geometry.Ground{Tree: terrain.NewQuadtree(field), CellSize: field.CellSize()}
		random := rand.New(rand.NewPCG(2, 2))
		var batch geometry.Batch
		var kept, all, wrong int
		const views = 150
		for range views {
			camera, window := randomView(field, random)
			batch.Reset(&camera)
			ground.AddTo(&batch, geometry.GroundOptions{PixelError: pixelError})
			whole := everyPatch(ground.Tree, &camera)
			kept += batch.Triangles()
			all += whole.Triangles()

			horizon := height/2 + camera.Focal*camera.Forward.Y/camera.Up.Y
			covered := ground.Covered(&camera, horizon)
			got := depths(&batch)
			for pixel, want := range depths(whole) {
				x, y := float32(pixel%width), float32(pixel/width)
				inWindow := x >= window.Left && x < window.Right && y >= window.Top && y < window.Bottom
				if inWindow && math.Abs(got[pixel]-want) > 1e-3*want {
					wrong++
				}
				strip := pixel % width / camera.StripPixels()
				if top := ground.Tops()[strip]; got[pixel] > 0 && y+1 < top {
					t.Fatalf("%s: there is ground in row %g, above its top at %g", name, y, top)
				}
				if inWindow && got[pixel] == 0 && y > covered[strip] && y < horizon {
					wrong++
				}
			}
		}
		t.Logf("%s: %d of %d triangles kept, and %d pixels differ", name, kept, all, wrong)
		if wrong > allowed[name] || kept > all*95/100 {
			t.Fail()
		}
	}
}

func TestABoxThatTheGroundHidesHasNoPixelInView(t *testing.T) {
	for name, field := range testGrounds(t) {
		ground := geometry.Ground{Tree: terrain.NewQuadtree(field), CellSize: field.CellSize(), Headroom: 10}
		random := rand.New(rand.NewPCG(3, 3))
		var batch, boxes geometry.Batch
		var showing, covered int
		for range 40 {
			camera, window := randomView(field, random)
			if window != camera.Whole() {
				continue
			}
			batch.Reset(&camera)
			boxes.Reset(&camera)
			ground.AddTo(&batch, geometry.GroundOptions{PixelError: pixelError, EachBlock: func(block image.Point) {
				for range 20 {
					foot := terrain.Vec3{X: float32(block.X) + random.Float32(), Z: float32(block.Y) + random.Float32()}
					foot = foot.Scale(terrain.BlockCells)
					foot.Y = field.Height(foot.X, foot.Z)
					if box := (terrain.Box{Low: foot, High: foot}).Grown(3); ground.Hides(box) {
						addBox(&boxes, box)
					}
				}
			}})

			nearest := depths(&batch)
			for pixel, q := range depths(&boxes) {
				if q > nearest[pixel] {
					showing++
				} else if q > 0 {
					covered++
				}
			}
		}
		if showing > allowed[name] || covered < 10_000 {
			t.Errorf("%s: of the boxes said to be hidden, %d pixels show and %d do not", name, showing, covered)
		}
	}
}

func addBox(b *geometry.Batch, box terrain.Box) {
	var points []terrain.Vec3
	for _, z := range [...]float32{box.Low.Z, box.High.Z} {
		for _, y := range [...]float32{box.Low.Y, box.High.Y} {
			points = append(points, terrain.Vec3{X: box.Low.X, Y: y, Z: z}, terrain.Vec3{X: box.High.X, Y: y, Z: z})
		}
	}
	for _, f := range [...][4]uint16{{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}} {
		b.Add(points, nil, []uint16{f[0], f[1], f[2], f[0], f[2], f[3]})
	}
}
