package model

import (
	"image"
	"math"
	"slices"
	"testing"

	"ridgeline/internal/stock"
	"ridgeline/shared/world"
	"ridgeline/terrain"
)

// overhangs are how far, in metres, parts that cannot be bumped into reach past a model's measure.
var overhangs = map[string]float32{"pine": 2.2, "oak": 2.5, "hut": 0.36, "stall": 0.26, "signpost": 0.4, "bell": 0.08}

func TestEveryStockModelFillsItsMeasure(t *testing.T) {
	if len(designs) != len(stock.Models) {
		t.Errorf("%d designs for %d models", len(designs), len(stock.Models))
	}
	for name, m := range stock.Models {
		if known(name) != name {
			t.Errorf("%s has no design", name)
		}
		const slack = 0.06
		half := xyz(m.Width/2+overhangs[name], 0, m.Depth/2+overhangs[name])
		allowed := terrain.Box{Low: xyz(-half.X, -1, -half.Z), High: xyz(half.X, m.Height, half.Z)}.Grown(slack)
		shape := NewShape(name, "")
		for detail, mesh := range shape.Meshes {
			b := boundsOf(mesh.Points)
			if !allowed.Holds(b.Low) || !allowed.Holds(b.High) {
				t.Errorf("%s, at detail %d, runs over %v, beyond %v", name, detail, b, allowed)
			}
			if detail > 0 && len(mesh.Indices) > len(shape.Meshes[detail-1].Indices) {
				t.Errorf("%s has more triangles at detail %d", name, detail)
			}
		}

		b := boundsOf(shape.Meshes[0].Points)
		size := b.High.Sub(b.Low)
		tooSmall := b.High.Y < 0.8*m.Height || size.X < 0.6*m.Width || size.Z < 0.5*m.Depth
		if m.Height == stock.Models["sack"].Height { // what is carried shares one measure
			tooSmall = max(size.X, size.Y, size.Z) < 0.6*m.Width
		}
		if tooSmall {
			t.Errorf("%s is only %v, of %v", name, size, m)
		}
	}
}

func TestAKindsColourTintsEveryModel(t *testing.T) {
	isMagenta := func(c terrain.Vec3) bool { return c.Y == 0 && c.X > 0.5 && c.X == c.Z }
	for name := range stock.Models {
		if !slices.ContainsFunc(NewShape(name, "#FF00ff").Meshes[0].Colours, isMagenta) {
			t.Errorf("%s is not tinted", name)
		}
	}
}

func TestAnUnknownModelIsASackAndABadColourItsOwn(t *testing.T) {
	if !slices.Equal(Icon("dragon", "teal", 16).Pix, Icon("sack", "", 16).Pix) {
		t.Error("the icons differ")
	}
}

// strikes reports whether a segment passes through any of a mesh's triangles from the front.
func strikes(m *Mesh, from, to terrain.Vec3) bool {
	for corners := range slices.Chunk(m.Indices, 3) {
		p, q, r := m.Points[corners[0]].Sub(from), m.Points[corners[1]].Sub(from), m.Points[corners[2]].Sub(from)
		way := to.Sub(from)
		normal := q.Sub(p).Cross(r.Sub(p))
		within := way.Dot(p.Cross(q)) <= 0 && way.Dot(q.Cross(r)) <= 0 && way.Dot(r.Cross(p)) <= 0
		if within && normal.Dot(p) < 0 && normal.Dot(way.Sub(p)) < 0 {
			return true
		}
	}
	return false
}

func TestTheHutIsDrawnWhereItIsSolid(t *testing.T) {
	hut := NewShape("hut", "")
	for _, y := range [...]float32{-0.5, 0.6, 1.45, 2.2} { // the third is level with the windows
		for n := range 200 {
			inside, outside := xyz(0, y, 0), around((float32(n)+0.3)/200, 4, y)
			solid := func(margin float32) bool {
				return slices.ContainsFunc(hut.Measure.Boxes, func(b [2][3]float32) bool {
					box := terrain.Box{Low: xyz(b[0][0], b[0][1], b[0][2]), High: xyz(b[1][0], b[1][1], b[1][2])}
					_, _, met := box.Grown(margin).Span(inside, outside)
					return met
				})
			}
			if solid(0.03) != solid(-0.03) { // at the very edge of the doorway
				continue
			}
			fromOutside, fromInside := strikes(hut.Meshes[0], outside, inside), strikes(hut.Inside, inside, outside)
			if fromOutside != solid(0) || fromInside != solid(0) {
				t.Fatalf("towards %v: solid %t, drawn outside %t and inside %t", outside, solid(0), fromOutside, fromInside)
			}
		}
	}
}

func TestAnIconFillsItsSquareAndHasSoftEdges(t *testing.T) {
	const side = 40
	for name := range stock.Models {
		icon := Icon(name, "", side)
		var covered image.Rectangle
		soft := 0
		for i := range side * side {
			c := icon.RGBAAt(i%side, i/side)
			if max(c.R, c.G, c.B) > c.A {
				t.Fatalf("%s has %v, which is not premultiplied", name, c)
			}
			if c.A > 0 {
				covered = covered.Union(image.Rect(i%side, i/side, i%side+1, i/side+1))
			}
			if c.A > 0 && c.A < 255 {
				soft++
			}
		}
		if max(covered.Dx(), covered.Dy()) < 0.8*side || !covered.In(icon.Rect.Inset(1)) || soft < side/2 {
			t.Errorf("%s covers %v, with %d soft pixels", name, covered, soft)
		}
	}
}

func TestTippingKeepsAModelsShape(t *testing.T) {
	place := Placed(xyz(1, 2, 3), 0.7, 2).Tipped(xyz(0.6, 0, 0.8), math.Pi/2)
	top := place.Apply(xyz(0, 1, 0))
	if top.Sub(xyz(2.2, 2, 4.6)).Len() > 1e-5 || place.X.Cross(place.Y).Scale(0.5).Sub(place.Z).Len() > 1e-5 {
		t.Errorf("it is %v, with its top at %v", place, top)
	}
}

func TestNoBranchOfASmallTreeHangsBeforeAPlayersEyes(t *testing.T) {
	const smallest, head, trunkRadius = 0.75, 1.8, 0.5
	props := NewProps()
	for _, prop := range slices.Concat(props[world.Pine][:], props[world.Broadleaf][:]) {
		for _, p := range slices.Concat(prop.Meshes[0].Points, prop.Meshes[1].Points) {
			if p.Y*smallest < head && xyz(p.X, 0, p.Z).Len() > trunkRadius {
				t.Fatalf("a tree has a branch at %v", p)
			}
		}
	}
}
