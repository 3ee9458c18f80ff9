package render

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"ridgeline/client/internal/geometry"
	"ridgeline/client/internal/model"
	"ridgeline/internal/stock"
	"ridgeline/internal/testenv"
	"ridgeline/shared/world"
	"ridgeline/terrain"
)

// crowdedFrame has every stock model in turn, scattered within a distance of the eye.
func crowdedFrame(t testing.TB, count int, metres float32) *Frame {
	w, err := world.Load("")
	testenv.Must(t, err)
	var shapes []*model.Shape
	for _, name := range slices.Sorted(maps.Keys(stock.Models)) {
		shapes = append(shapes, model.NewShape(name, ""))
	}
	eye := terrain.Vec3{X: 426, Y: w.Top(426, 572) + 1.65, Z: 572}
	f := &Frame{Land: NewLand(w), Quality: Qualities[1], Camera: geometry.NewCamera(eye, -1, -0.1, 1.13, width, height)}
	random := rand.New(rand.NewPCG(1, 1))
	for n := range count {
		at := eye.Add(terrain.Vec3{X: 2*random.Float32() - 1, Z: 2*random.Float32() - 1}.Scale(metres))
		at.Y = w.Top(at.X, at.Z)
		f.Things = append(f.Things, Thing{Shape: shapes[n%len(shapes)], Place: model.Placed(at, float64(n), 1), Size: 1})
	}
	return f
}

func TestManyThingsTakeFewTrianglesAndAllocateNothing(t *testing.T) {
	f := crowdedFrame(t, 6000, 100)
	f.Ghost.Thing = f.Things[0]
	s := newScene()
	build := func() {
		s.start(f)
		s.finish()
	}
	allocations := testing.AllocsPerRun(3, build)
	drawn := s.objects.Triangles()
	f.fullDetail = true
	build()
	if full := s.objects.Triangles(); allocations != 0 || drawn < 5000 || drawn > full/2 {
		t.Errorf("%g allocations for %d triangles, of %d at full detail", allocations, drawn, full)
	}
}

func BenchmarkThings(b *testing.B) {
	for name, count := range map[string]int{"none": 0, "600": 600, "6000": 6000} {
		b.Run(name, func(b *testing.B) {
			f := crowdedFrame(b, count, 100)
			s := newScene()
			for b.Loop() {
				s.start(f)
				s.finish()
			}
			b.ReportMetric(float64(s.triangles()), "triangles")
		})
	}
}
