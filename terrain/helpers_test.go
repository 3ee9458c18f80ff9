package terrain_test

import (
	"math/rand/v2"
	"testing"

	"ridgeline/terrain"
)

func field(t testing.TB, cols, rows int, cellSize float32, height func(col, row int) float32) *terrain.Heightfield {
	t.Helper()
	heights := make([]float32, cols*rows)
	for i := range heights {
		heights[i] = height(i%cols, i/cols)
	}
	f, err := terrain.NewHeightfield(cols, rows, cellSize, heights)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func mountains(t testing.TB, cols, rows int, cellSize float32) *terrain.Heightfield {
	t.Helper()
	m, err := terrain.Generate(7, max(cols, rows))
	if err != nil {
		t.Fatal(err)
	}
	return field(t, cols, rows, cellSize, func(col, row int) float32 { return m[row*max(cols, rows)+col] / 65535 * 100 })
}

func checkerboard(t testing.TB, cols, rows int) *terrain.Heightfield {
	t.Helper()
	return field(t, cols, rows, 1.5, func(col, row int) float32 { return float32((col+row)%2) * 3 })
}

// above returns a random point up to so many metres over the ground.
func above(f *terrain.Heightfield, random *rand.Rand, metres float32) terrain.Vec3 {
	_, high := f.Bounds()
	x, z := random.Float32()*high.X, random.Float32()*high.Z
	return terrain.Vec3{X: x, Y: f.Height(x, z) + random.Float32()*metres, Z: z}
}

func near(a, b, tolerance float32) bool { return a-b <= tolerance && b-a <= tolerance }
