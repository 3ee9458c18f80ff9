package terrain

import (
	"math"
	"math/rand/v2"
)

const (
	// massifCells is the typical distance between two mountains.
	massifCells = 300
	// reliefCells is the height, from black to white, that erosion assumes.
	reliefCells = 170
	// Erosion runs on a coarser grid: at least this coarse, and at most this large.
	leastCoarseness = 2.5
	maxErodedSide   = 640
	erodedBorder    = 4
)

// Generate makes a square of grey levels from 0 to 65535, row by row: eroded ridges, valleys and
// passes. The same seed and size give the same map. It is shaped for cells of 1 m and
// about 170 m between black and white.
func Generate(seed uint64, size int) ([]float32, error) {
	if err := CheckSize(size, size); err != nil {
		return nil, err
	}
	n := newNoise(seed)
	centre := float64(size-1) / 2
	coarseness := max(leastCoarseness, float64(size)/maxErodedSide)
	g := grid{side: int(float64(size)/coarseness) + 2*erodedBorder}
	g.heights = make([]float32, g.side*g.side)
	for i := range g.heights {
		x := float64(i%g.side-erodedBorder)*coarseness - centre
		z := float64(i/g.side-erodedBorder)*coarseness - centre
		// Mountains grow towards the rim, which leaves a hilly basin to meet in.
		rim := ease(min(math.Hypot(x, z)/min(1.05*centre, 540), 1))
		x, z = x/massifCells, z/massifCells
		h := 0.03 + ridges(n, x, z)*lerp(0.34, 0.86, rim) + 0.1*rim + 0.02*n.at(5*x+40, 5*z+17)
		g.heights[i] = float32(h * reliefCells / coarseness)
	}
	g.erode(rand.New(rand.NewPCG(seed, 1)))

	levels := make([]float32, size*size)
	perCell := float32(1 / coarseness)
	perHeight := float32(65535 * coarseness / reliefCells)
	for row := range size {
		for col := range size {
			level := int(g.smooth(float32(col)*perCell+erodedBorder, float32(row)*perCell+erodedBorder) * perHeight)
			levels[row*size+col] = float32(min(max(level, 0), 65535))
		}
	}
	return levels, nil
}

// ridges returns a height from 0 to 1. Folding noise at zero makes a crest, and
// each finer octave is weighted by the one before, so that summits are rough
// and valley floors smooth.
func ridges(n *noise, x, z float64) float64 {
	// Bend the ground sideways, so that crests wander.
	bendX := n.at(1.3*x+11.3, 1.3*z+5.7)
	bendZ := n.at(1.3*x+71.9, 1.3*z+33.1)
	x, z = x+0.22*bendX, z+0.22*bendZ

	var sum, total float64
	amplitude, weight := 1.0, 1.0
	for range 6 {
		v := n.at(x+0.37, z+0.61)
		crest := 1 - math.Sqrt(v*v+0.004) // the constant blunts the knife edge
		crest *= crest * weight
		sum += crest * amplitude
		total += amplitude
		weight = min(1.4*crest, 1)
		amplitude *= 0.42
		x, z = 1.6*x+1.2*z, 1.6*z-1.2*x // double, and turn so that lattices do not line up
	}
	return sum / total
}
