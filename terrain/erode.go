package terrain

import (
	"math"
	"math/rand/v2"
)

// Heights and distances here are both in cells of the grid being eroded.
const (
	dropsPerCell = 0.8
	dropSteps    = 48
	inertia      = 0.25 // enough to carry a drop across small bumps, which joins gullies up
	carrying     = 1.1  // sediment held for each cell of fall in a step
	scouring     = 0.22 // the share of spare capacity taken up in a step
	settling     = 0.12 // the share of excess dropped in a step
	drying       = 0.025
)

// grid is square ground being shaped.
type grid struct {
	side    int
	heights []float32
}

// slope returns the height and its gradient at a point at least a cell from the edge.
func (g grid) slope(x, z float32) (h, dx, dz float32) {
	i := int(z)*g.side + int(x)
	u, v := x-float32(int(x)), z-float32(int(z))
	nw, ne := g.heights[i], g.heights[i+1]
	sw, se := g.heights[i+g.side], g.heights[i+g.side+1]
	twist := nw - ne - sw + se
	h = nw + u*(ne-nw) + v*(sw-nw) + u*v*twist
	return h, ne - nw + v*twist, sw - nw + u*twist
}

// heap spreads earth, or its removal, over the nine cells round a point.
func (g grid) heap(x, z, amount float32) {
	middle := int(z+0.5)*g.side + int(x+0.5)
	for row, share := range [3]float32{0.25, 0.5, 0.25} {
		cells := g.heights[middle+(row-1)*g.side-1:][:3]
		cells[0] += amount * share * 0.25
		cells[1] += amount * share * 0.5
		cells[2] += amount * share * 0.25
	}
}

// erode rolls raindrops down the ground. They cut gullies where they run fast,
// which sharpens the ridges between, and level the valleys where they slow.
func (g grid) erode(random *rand.Rand) {
	limit := float32(g.side - 3)
	inside := func(x, z float32) bool { return x >= 2 && z >= 2 && x < limit && z < limit }
	for range int(dropsPerCell * float64(len(g.heights))) {
		x, z := random.Float32()*limit, random.Float32()*limit
		if !inside(x, z) {
			continue
		}
		var headingX, headingZ, sediment float32
		water := float32(1)
		h, dx, dz := g.slope(x, z)
		for range dropSteps {
			headingX = headingX*inertia - dx
			headingZ = headingZ*inertia - dz
			speed := float32(math.Sqrt(float64(headingX*headingX+headingZ*headingZ))) + 1e-6
			nextX, nextZ := x+headingX/speed, z+headingZ/speed
			if !inside(nextX, nextZ) {
				break
			}

			fall := h
			h, dx, dz = g.slope(nextX, nextZ)
			fall -= h
			dropped := (sediment - fall*water*carrying) * scouring
			if dropped > 0 {
				dropped = min(dropped*settling/scouring, sediment)
			}
			g.heap(x, z, dropped)
			x, z = nextX, nextZ
			sediment -= dropped
			water *= 1 - drying
		}
	}
}

// smooth returns the height between cells, on a curve with no creases.
func (g grid) smooth(x, z float32) (h float32) {
	col, row := int(x), int(z)
	across := splineWeights(x - float32(col))
	down := splineWeights(z - float32(row))
	for j, weight := range down {
		cells := g.heights[(row+j-1)*g.side+col-1:][:4]
		h += weight * (cells[0]*across[0] + cells[1]*across[1] + cells[2]*across[2] + cells[3]*across[3])
	}
	return h
}

// splineWeights is the Catmull-Rom basis.
func splineWeights(t float32) [4]float32 {
	return [4]float32{
		t * (t*(1-t/2) - 0.5),
		1 + t*t*(1.5*t-2.5),
		t * (0.5 + t*(2-1.5*t)),
		t * t * (t - 1) / 2,
	}
}
