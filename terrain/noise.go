package terrain

import (
	"math"
	"math/rand/v2"
)

const noisePeriod = 256

// noise is seeded gradient noise on a square lattice.
type noise struct {
	shuffle   []int
	gradients [noisePeriod][2]float64
}

func newNoise(seed uint64) *noise {
	random := rand.New(rand.NewPCG(seed, 0))
	n := &noise{shuffle: random.Perm(noisePeriod)}
	for i := range n.gradients {
		n.gradients[i][0], n.gradients[i][1] = math.Sincos(2 * math.Pi * float64(i) / noisePeriod)
	}
	return n
}

// at returns a smooth value within about ±1.
func (n *noise) at(x, y float64) float64 {
	x0, y0 := math.Floor(x), math.Floor(y)
	i, j := int(x0), int(y0)
	x, y = x-x0, y-y0
	north := lerp(n.corner(i, j, x, y), n.corner(i+1, j, x-1, y), ease(x))
	south := lerp(n.corner(i, j+1, x, y-1), n.corner(i+1, j+1, x-1, y-1), ease(x))
	return math.Sqrt2 * lerp(north, south, ease(y))
}

func (n *noise) corner(i, j int, x, y float64) float64 {
	g := &n.gradients[n.shuffle[uint8(n.shuffle[uint8(i)]+j)]]
	return g[0]*x + g[1]*y
}

func lerp(a, b, t float64) float64 { return a + (b-a)*t }

// ease rises from 0 to 1 with no slope or curvature at either end.
func ease(t float64) float64 { return t * t * t * (10 + t*(6*t-15)) }
