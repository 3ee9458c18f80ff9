package terrain

import "math"

// massifCells is the typical distance between two mountains.
const massifCells = 340

// Generate makes a square 16-bit heightmap of ridges and valleys. The same seed
// and size give the same map. It is shaped for cells of 1 m and about 150 m
// between black and white.
func Generate(seed uint64, size int) (*Heightmap, error) {
	if err := CheckSize(size, size); err != nil {
		return nil, err
	}
	n := newNoise(seed)
	m := &Heightmap{Cols: size, Rows: size, Levels: make([]float32, size*size), White: 65535}
	centre := float64(size-1) / 2
	for i := range m.Levels {
		x, z := float64(i%size)-centre, float64(i/size)-centre
		// Mountains grow towards the rim, which leaves a hilly basin to meet in
		// and hides the edge of the map from it.
		rim := ease(min(math.Hypot(x, z)/(1.15*centre), 1))
		x, z = x/massifCells, z/massifCells
		h := 0.04 + ridges(n, x, z)*lerp(0.3, 0.8, rim) + 0.1*rim + 0.016*n.at(6*x+40, 6*z+17)
		m.Levels[i] = float32(math.Round(65535 * min(max(h, 0), 1)))
	}
	return m, nil
}

// ridges returns a height from 0 to 1. Folding noise at zero makes a crest, and
// each finer octave is weighted by the one before, so that summits are rough
// and valley floors smooth.
func ridges(n *noise, x, z float64) float64 {
	x, z = x+0.22*n.at(1.3*x+11.3, 1.3*z+5.7), z+0.22*n.at(1.3*x+71.9, 1.3*z+33.1)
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
