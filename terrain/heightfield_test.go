package terrain_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"ridgeline/terrain"
)

func TestSurfaceOfATiltedPlane(t *testing.T) {
	f := field(t, 5, 4, 2, func(col, row int) float32 { return float32(col) - 3*float32(row) })
	for _, c := range []struct{ x, z, want float32 }{
		{0, 0, 0},
		{3, 1, 0},
		{1, 3.5, -4.75},
		{8, 6, -5},
		{-9, 2, -3},
		{1e38, -1e38, 4},
		{float32(math.NaN()), 2, -3},
	} {
		h, riseX, riseZ := f.Surface(c.x, c.z)
		if h != c.want || riseX != 0.5 || riseZ != -1.5 {
			t.Errorf("Surface(%g, %g) = %g, %g, %g; want %g, 0.5, -1.5", c.x, c.z, h, riseX, riseZ, c.want)
		}
	}
}

func TestBadHeightfieldsNameTheCause(t *testing.T) {
	nan := float32(math.NaN())
	for want, c := range map[string]struct {
		cols, rows int
		cellSize   float32
		heights    []float32
	}{
		"2 to 8193 samples": {1, 4, 1, make([]float32, 4)},
		"do not fill":       {2, 2, 1, make([]float32, 3)},
		"at least 0.01":     {2, 2, nan, make([]float32, 4)},
		"smaller cell size": {2, 2, 20000, make([]float32, 4)},
		"column 1, row 1":   {2, 2, 1, []float32{0, 0, 0, nan}},
	} {
		_, err := terrain.NewHeightfield(c.cols, c.rows, c.cellSize, c.heights)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v; want an error with %q", err, want)
		}
	}
}

func TestGenerateFollowsItsSeed(t *testing.T) {
	levels := func(seed uint64) []float32 {
		m, err := terrain.Generate(seed, 200)
		if err != nil {
			t.Fatal(err)
		}
		return m
	}
	first := levels(1)
	if !slices.Equal(first, levels(1)) || slices.Equal(first, levels(2)) {
		t.Error("the same seed must give the same map, and another seed another")
	}
	if relief := slices.Max(first) - slices.Min(first); relief < 20000 {
		t.Errorf("the map spans only %g of 65535 levels", relief)
	}
}
