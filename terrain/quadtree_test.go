package terrain_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"ridgeline/terrain"
)

// groundTriangles calls visit for each triangle of a patch that is neither a
// skirt nor folded onto the map's edge, with its area seen from above.
func groundTriangles(p terrain.Patch, visit func(a, b, c terrain.Vec3, area float32)) {
	vertices := p.AppendVertices(nil)
	indices := p.AppendIndices(nil)
	for i := 0; i < len(indices); i += 3 {
		a := vertices[indices[i]]
		b := vertices[indices[i+1]]
		c := vertices[indices[i+2]]
		if area := b.Sub(a).Cross(c.Sub(a)).Y / 2; area != 0 {
			visit(a, b, c, area)
		}
	}
}

func TestFinestMeshIsTheGround(t *testing.T) {
	f := checkerboard(t, 40, 35)
	triangles := 0
	view := terrain.View{Eye: terrain.Vec3{Y: 9}, Detail: 1e6, Headroom: 1e4}
	for _, p := range terrain.NewQuadtree(f).AppendPatches(nil, view) {
		groundTriangles(p, func(a, b, c terrain.Vec3, _ float32) {
			triangles++
			if m := a.Add(b).Add(c).Scale(1.0 / 3); !near(m.Y, f.Height(m.X, m.Z), 1e-3) {
				t.Fatalf("the mesh passes through %v, but the ground there is at %g", m, f.Height(m.X, m.Z))
			}
		})
	}
	if want := 2 * 39 * 34; triangles != want {
		t.Errorf("got %d triangles; want %d", triangles, want)
	}
}

func TestLevelsCoverTheMapWithinThePixelError(t *testing.T) {
	f := mountains(t, 500, 421, 2)
	const viewport, pixelError = 240, 2
	const focalLength = viewport / 2 // at a field of view of 90°
	view := terrain.View{
		Eye:      terrain.Vec3{X: 60, Y: f.Height(60, 60) + 2, Z: 60},
		Detail:   terrain.Detail(viewport, math.Pi/2, pixelError),
		Headroom: 1e4,
	}
	var covered float64
	var used [terrain.Levels]int
	for _, p := range terrain.NewQuadtree(f).AppendPatches(nil, view) {
		used[p.Level]++
		groundTriangles(p, func(a, b, c terrain.Vec3, area float32) {
			covered += float64(area)
			for _, m := range []terrain.Vec3{a.Lerp(b, 0.5), b.Lerp(c, 0.5), a.Lerp(c, 0.25), a.Add(b).Add(c).Scale(1.0 / 3)} {
				pixels := (m.Y - f.Height(m.X, m.Z)) * focalLength / m.Sub(view.Eye).Len()
				if !near(pixels, 0, pixelError) {
					t.Fatalf("level %d is %g pixels off at %v", p.Level, pixels, m)
				}
			}
		})
	}
	if want := 998.0 * 840; covered != want {
		t.Errorf("upward faces cover %g m²; want %g", covered, want)
	}
	for level, n := range used {
		if n == 0 {
			t.Errorf("no block uses level %d: %v", level, used)
		}
	}
}

func TestFrustumCullsWholeBlocks(t *testing.T) {
	q := terrain.NewQuadtree(checkerboard(t, 129, 129)) // 4x4 blocks of 48 m
	view := terrain.View{Eye: terrain.Vec3{X: 100, Y: 5, Z: 50}, Frustum: []terrain.Vec3{{X: 1}, {Z: 1}}, Headroom: 1e4}
	if n := len(q.AppendPatches(nil, view)); n != 2*3 {
		t.Errorf("%d blocks reach south-east of the eye; want 6", n)
	}
}

func TestOnlyHiddenBlocksAreOccluded(t *testing.T) {
	f := mountains(t, 513, 513, 1)
	q := terrain.NewQuadtree(f)
	random := rand.New(rand.NewPCG(1, 1))
	drawn := 0
	const views = 20
	for range views {
		eye := above(f, random, 3).Add(terrain.Vec3{Y: 0.2})
		kept := map[[2]int]bool{}
		for _, p := range q.AppendPatches(nil, terrain.View{Eye: eye}) {
			col, row := p.Block()
			kept[[2]int{col, row}] = true
		}
		drawn += len(kept)
		for range 4000 {
			p := above(f, random, 0).Add(terrain.Vec3{Y: 0.01})
			culled := !kept[[2]int{int(p.X) / 32, int(p.Z) / 32}]
			if culled && f.Clear(eye, p) {
				t.Fatalf("%v is in sight of %v, but its block was culled", p, eye)
			}
		}
	}
	if all := views * 16 * 16; drawn > all*9/10 {
		t.Errorf("%d of %d blocks were drawn", drawn, all)
	}
}

func TestTheSurfaceNeverPops(t *testing.T) {
	f := mountains(t, 33, 33, 1)
	q := terrain.NewQuadtree(f)
	volume := func(distance float32) (level int, sum float32) {
		p := q.AppendPatches(nil, terrain.View{Eye: terrain.Vec3{X: -distance, Y: f.Height(0, 0)}, Detail: 100})[0]
		groundTriangles(p, func(a, b, c terrain.Vec3, area float32) { sum += area * (a.Y + b.Y + c.Y) / 3 })
		return p.Level, sum
	}
	var switches int
	var atSwitch, otherwise float32
	level, last := volume(1)
	for distance := float32(1); level < terrain.Levels-1; distance *= 1.01 {
		next, now := volume(distance)
		change := max(now-last, last-now)
		if next != level {
			switches++
			atSwitch = max(atSwitch, change)
		} else {
			otherwise = max(otherwise, change)
		}
		level, last = next, now
	}
	if switches < 4 || atSwitch > 1.1*otherwise {
		t.Errorf("over %d switches the ground jumped by up to %g m³, against %g m³ between them", switches, atSwitch, otherwise)
	}
}
