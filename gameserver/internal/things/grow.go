package things

import (
	"cmp"
	"hash/fnv"
	"math"
	"math/rand/v2"
	"slices"

	"ridgeline/gameserver/internal/content"
	"ridgeline/internal/siting"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/terrain"
)

const (
	// maxGrown keeps a huge map within a gigabyte. Past it, everything grows more thinly.
	maxGrown = 2_000_000
	// patchMetres is about how far apart the patches of a clumping kind are.
	patchMetres = 70
	// growTries is how many spots are tried for a thing whose first is taken.
	growTries = 4
)

// Grow scatters the content's kinds over the map, the same way at each start, and gives them back what was stored of them.
func (w *World) Grow() {
	w.founding = false
	if !w.content.HasThings() {
		return
	}
	g := newGrower(w)
	for _, kind := range g.kinds {
		g.scatter(kind)
	}
	w.restoreWild()
	for _, t := range w.made {
		if t.founding { // it waits for its tile's owner
			t.fresh = false
			t.unstored = false
		}
		if !t.pile && t.creature == nil {
			w.clearUnder(t) // the content may have changed since it was built
		}
	}
	w.log.Info("the world has grown", "things", g.grown+len(w.made)-len(w.herd.all), "creatures", len(w.herd.all))
}

type grower struct {
	world    *World
	kinds    []*content.Kind // that grow, the rarest first, so that none is crowded out
	heights  []float32       // of dry, walkable ground, sorted
	taken    []bool          // by square metre
	cols     int
	rows     int
	thinning float64
	grown    int
}

func newGrower(w *World) *grower {
	_, corner := w.land.Ground.Bounds()
	g := &grower{world: w, cols: int(corner.X), rows: int(corner.Z)}
	g.taken = make([]bool, g.cols*g.rows)
	for _, prop := range w.land.Props {
		g.claim(int(prop.X), int(prop.Z), int(prop.Size+0.5))
	}

	const samples = 96
	for i := range samples * samples {
		x := corner.X * (float32(i%samples) + 0.5) / samples
		z := corner.Z * (float32(i/samples) + 0.5) / samples
		if w.dryAndWalkable(x, z) {
			g.heights = append(g.heights, w.land.Ground.Height(x, z))
		}
	}
	slices.Sort(g.heights)

	var perHectare float64
	for _, kind := range w.content.Numbered {
		if kind.Grows != nil {
			g.kinds = append(g.kinds, kind)
			perHectare += kind.Grows.PerHectare
		}
	}
	slices.SortStableFunc(g.kinds, func(a, b *content.Kind) int { return cmp.Compare(a.Grows.PerHectare, b.Grows.PerHectare) })
	g.thinning = min(maxGrown/(perHectare*float64(len(g.taken))/1e4), 1)
	return g
}

func (w *World) dryAndWalkable(x, z float32) bool {
	const shore = 0.2
	return w.land.Ground.Height(x, z) > w.land.SeaLevel+shore && w.land.Walkable(x, z)
}

// scatter draws each cell's things from a generator of its own, so that a change to one place or kind moves little else.
func (g *grower) scatter(kind *content.Kind) {
	if len(g.heights) == 0 {
		return
	}
	name := fnv.New64a()
	name.Write([]byte(kind.Name))
	seed := g.world.content.Game.Seed ^ name.Sum64()
	source := rand.NewPCG(seed, 0)
	random := rand.New(source)
	patches := newPatches(random)

	const cellHectares = protocol.CellMetres * protocol.CellMetres / 1e4
	cols := g.world.cells.cols
	for i := range g.world.cells.all {
		source.Seed(seed, uint64(i+1)*0x9e3779b97f4a7c15)
		west := i % cols * protocol.CellMetres
		north := i / cols * protocol.CellMetres
		thickness := 1 + kind.Grows.Clumping*(patches.at(float64(west), float64(north))-1)
		expected := kind.Grows.PerHectare * cellHectares * thickness * g.thinning
		for range int(expected + random.Float64()) {
			g.sow(kind, west, north, random)
		}
	}
}

// sow grows one thing in a cell, unless the spot that it falls on does not suit it.
func (g *grower) sow(kind *content.Kind, west, north int, random *rand.Rand) {
	margin := 0 // in squares: most things need only their own
	if kind.Solid {
		corner := kind.Shown.Bounds.High
		margin = int(max(corner.X, corner.Z) + 0.4)
	}
	for range growTries {
		col := west + random.IntN(protocol.CellMetres)
		row := north + random.IntN(protocol.CellMetres)
		x := float32(col) + float32(1+random.IntN(3))/4
		z := float32(row) + float32(1+random.IntN(3))/4
		yaw := movement.Angle(random.Uint32())
		if col >= g.cols || row >= g.rows || !g.suits(kind.Grows, x, z) {
			return
		}
		if g.taken[row*g.cols+col] {
			continue
		}
		g.claim(col, row, margin)
		w := g.world
		t := w.newThing(protocol.WildID(x, z), kind, terrain.Vec3{X: x, Y: w.land.Ground.Height(x, z), Z: z}, yaw)
		t.origin = grown
		w.install(t)
		if t.creature != nil {
			w.wild.creatures[t.id] = t
		}
		g.grown++
		return
	}
}

func (g *grower) suits(grows *content.Grows, x, z float32) bool {
	w := g.world
	height, riseX, riseZ := w.land.Ground.Surface(x, z)
	last := float64(len(g.heights) - 1)
	tooLow := grows.Low > 0 && height < g.heights[int(grows.Low*last)]
	tooHigh := grows.High < 1 && height > g.heights[int(grows.High*last)]
	tooSteep := math.Hypot(float64(riseX), float64(riseZ)) > grows.Slope
	if tooLow || tooHigh || tooSteep {
		return false
	}
	return w.dryAndWalkable(x, z) && !w.land.BuiltOn(x, z, siting.DoorMetres) && !w.nearSpawn(terrain.Vec3{X: x, Z: z}, grows.FromSpawn)
}

func (g *grower) claim(col, row, margin int) {
	for r := max(row-margin, 0); r <= min(row+margin, g.rows-1); r++ {
		for c := max(col-margin, 0); c <= min(col+margin, g.cols-1); c++ {
			g.taken[r*g.cols+c] = true
		}
	}
}

// patches are two ripples that cross. Where their crests meet, a kind grows thickly.
type patches [2]struct{ x, z, phase float64 }

func newPatches(random *rand.Rand) (p patches) {
	bearing := 2 * math.Pi * random.Float64()
	for i := range p {
		sin, cos := math.Sincos(bearing + float64(i)*(1.2+0.7*random.Float64()))
		perMetre := 2 * math.Pi / patchMetres * (0.7 + 0.6*random.Float64())
		p[i].x = cos * perMetre
		p[i].z = sin * perMetre
		p[i].phase = 2 * math.Pi * random.Float64()
	}
	return p
}

// at returns from 0 to 4, and 1 on average.
func (p *patches) at(x, z float64) float64 {
	thickness := 1.0
	for _, ripple := range p {
		thickness *= 1 + math.Sin(ripple.x*x+ripple.z*z+ripple.phase)
	}
	return thickness
}
