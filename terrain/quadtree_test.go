package terrain_test

import (
	"math"
	"testing"

	"ridgeline/terrain"
)

// groundTriangles calls visit for each triangle of a patch that is neither a
// skirt nor folded onto the map's edge, with its area seen from above.
func groundTriangles(p terrain.Patch, visit func(a, b, c terrain.Vec3, area float32)) {
	vertices, indices := p.AppendVertices(nil), p.AppendIndices(nil)
	for i := 0; i < len(indices); i += 3 {
		a, b, c := vertices[indices[i]], vertices[indices[i+1]], vertices[indices[i+2]]
		if area := b.Sub(a).Cross(c.Sub(a)).Y / 2; area != 0 {
			visit(a, b, c, area)
		}
	}
}

func TestFinestMeshIsTheGround(t *testing.T) {
	f := checkerboard(t, 40, 35)
	triangles := 0
	for _, p := range terrain.NewQuadtree(f).AppendPatches(nil, terrain.View{Eye: terrain.Vec3{Y: 9}, Detail: 1e6}) {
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
	view := terrain.View{Eye: terrain.Vec3{X: 60, Y: f.Height(60, 60) + 2, Z: 60}, Detail: terrain.Detail(viewport, math.Pi/2, pixelError)}
	var covered float64
	var used [terrain.Levels]int
	for _, p := range terrain.NewQuadtree(f).AppendPatches(nil, view) {
		used[p.Level]++
		groundTriangles(p, func(a, b, c terrain.Vec3, area float32) {
			covered += float64(area)
			for _, m := range []terrain.Vec3{a.Lerp(b, 0.5), b.Lerp(c, 0.5), a.Lerp(c, 0.25), a.Add(b).Add(c).Scale(1.0 / 3)} {
				if pixels := (m.Y - f.Height(m.X, m.Z)) * focalLength / m.Sub(view.Eye).Len(); !near(pixels, 0, pixelError) {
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
	view := terrain.View{Eye: terrain.Vec3{X: 100, Y: 5, Z: 50}, Frustum: []terrain.Vec3{{X: 1}, {Z: 1}}}
	if n := len(q.AppendPatches(nil, view)); n != 2*3 {
		t.Errorf("%d blocks reach south-east of the eye; want 6", n)
	}
}
