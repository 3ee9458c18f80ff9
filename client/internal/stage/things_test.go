package stage

import (
	"math"
	"slices"
	"testing"

	"ridgeline/client/internal/model"
	"ridgeline/client/internal/render"
	"ridgeline/client/internal/sound"
	"ridgeline/client/session"
	"ridgeline/internal/stock"
	"ridgeline/internal/testenv"
	"ridgeline/shared/protocol"
	"ridgeline/shared/world"
	"ridgeline/terrain"
)

const (
	treeKind protocol.KindNumber = iota + 1
	bushKind
	axeKind
	capKind
	personKind
)

// grove is a stage whose eye is beside a tree of the scenery.
type grove struct {
	Things
	catalogue protocol.Catalogue
	frame     *render.Frame
	tree      protocol.Thing
}

func newGrove(t *testing.T) *grove {
	w := testenv.Load(t, world.Load, "")
	clips, err := model.LoadClips()
	testenv.Must(t, err)
	s := &Stage{Frame: render.Frame{Land: render.NewLand(w)}, Clips: clips, Seconds: 0.05}
	p := w.Props[slices.IndexFunc(w.Props, func(p world.Prop) bool { return p.Kind == world.Pine })]
	at := terrain.Vec3{X: p.X, Y: w.Ground.Height(p.X, p.Z), Z: p.Z}
	s.Frame.Camera.Eye = at.Add(terrain.Vec3{Y: 1.6, Z: 2})
	s.Frame.Camera.Right.X = 1

	g := &grove{
		Things: Things{Cast: &Cast{Stage: s, Sound: &sound.Manager{}}},
		frame:  &s.Frame,
		tree:   protocol.Thing{ID: protocol.WildID(p.X, p.Z), Kind: treeKind, At: at},
	}
	g.catalogue.Kinds = []protocol.ThingKind{
		{Model: "pine", Size: 1, SpentModel: "stump", Scenery: []world.PropKind{world.Pine}},
		{Model: "bush", Size: 2},
		{Model: "axe", Size: 1},
		{Model: "cap", Size: 1, Colour: "#ff0000"},
		{Model: "person", Size: 1, Creature: true},
	}
	g.wait(0.05)
	return g
}

func (g *grove) wait(seconds float64) {
	for ; seconds > 0; seconds -= g.Cast.Stage.Seconds {
		g.Cast.Begin()
		g.Begin(&g.catalogue)
		g.Advance()
		g.Light()
	}
}

func TestThings(t *testing.T) {
	g := newGrove(t)
	for name, test := range map[string]func(*testing.T, *grove){
		"a felled tree stands until it topples":      testToppling,
		"its fall may come before it is felled":      testEarlyFall,
		"a struck tree shakes and is put back":       testShaking,
		"piles lie, and what is spent may be unseen": testStillThings,
		"the game's hand decides who is a settler":   testSettlers,
		"a villager turns to a player who is near":   testHeeding,
	} {
		g.Clear()
		g.wait(0.05)
		t.Run(name, func(t *testing.T) { test(t, g) })
	}
}

func testToppling(t *testing.T, g *grove) {
	spent := g.tree
	spent.Spent = true
	g.Set([]protocol.Thing{spent})
	g.wait(0.15)
	if f := g.frame; len(f.Things) != 1 || f.Things[0].Shape.Height > 1 || len(f.Movers) != 1 || f.Movers[0].Place.Y.X != 0 {
		t.Fatalf("before the event there are %v and %v", f.Things, f.Movers)
	}
	g.Show(protocol.Event{Subject: spent.ID, Name: stock.Fall})
	g.wait(toppleSeconds)
	if movers := g.frame.Movers; len(movers) != 1 || movers[0].Place.Y.Unit().Y > 0.8 {
		t.Fatalf("it has fallen to %v", movers)
	}
	g.wait(4)
	g.Set(nil)
	if f := g.frame; len(f.Movers)+len(f.Chips)+len(f.Things)+len(g.felled) != 0 {
		t.Errorf("after it has grown back there are %v, %v, %v and %v", f.Movers, f.Chips, f.Things, g.felled)
	}
}

func testEarlyFall(t *testing.T, g *grove) {
	g.Show(protocol.Event{Subject: g.tree.ID, Name: stock.Fall})
	g.wait(0.5)
	hidden := g.frame.Land.Prop(g.tree.ID).Hidden
	spent := g.tree
	spent.Spent = true
	g.Set([]protocol.Thing{spent})
	g.wait(0.05)
	if !hidden || len(g.frame.Movers) != 1 {
		t.Errorf("the upright tree is hidden: %t; %d trees move", hidden, len(g.frame.Movers))
	}
}

func testShaking(t *testing.T, g *grove) {
	prop := g.frame.Land.Prop(g.tree.ID)
	g.Show(protocol.Event{Subject: g.tree.ID, Name: stock.Hit})
	g.Show(protocol.Event{Subject: 99, Name: stock.Hit})
	g.wait(0.1)
	if !prop.Hidden || len(g.frame.Movers) != 1 || len(g.frame.Chips) == 0 {
		t.Fatalf("hidden %t, with %d movers and %d chips", prop.Hidden, len(g.frame.Movers), len(g.frame.Chips))
	}
	g.wait(shakeSeconds)
	if prop.Hidden || len(g.frame.Movers) != 0 {
		t.Error("it is still shaking")
	}
}

func testStillThings(t *testing.T, g *grove) {
	g.Set([]protocol.Thing{
		{ID: 1, Kind: bushKind, At: g.tree.At},
		{ID: 2, Kind: bushKind, At: g.tree.At, Pile: 3},
		{ID: 3, Kind: bushKind, At: g.tree.At, Spent: true},
		g.tree,
	})
	var heights []float32
	for _, thing := range g.frame.Things {
		heights = append(heights, thing.Shape.Height*thing.Size)
	}
	if len(heights) != 2 || heights[0] < 1.8 || heights[1] > 0.6 {
		t.Fatalf("their heights are %v", heights)
	}

	atRest := g.frame.Things[0].Place
	for range 3 {
		g.Show(protocol.Event{Subject: 1, Name: stock.Hit})
		g.wait(0.05)
	}
	shaken := g.frame.Things[0].Place
	g.wait(1)
	if shaken == atRest || g.frame.Things[0].Place != atRest {
		t.Errorf("blows take a bush from %v to %v, and leave it at %v", atRest, shaken, g.frame.Things[0].Place)
	}
}

func testSettlers(t *testing.T, g *grove) {
	who := &session.Character{Feet: g.tree.At}
	f := g.Character(who, protocol.Look{Held: axeKind, Worn: []protocol.KindNumber{0, capKind}})
	if !f.Settler || !f.Held.Tool || f.Dress.Cap != (terrain.Vec3{X: 1}) {
		t.Errorf("the settler is %+v", f)
	}
	g.Begin(&protocol.Catalogue{Hand: "blaster"})
	if f := g.Character(who, protocol.Look{}); f.Settler || f.Held != nil {
		t.Errorf("the laser tag player is %+v", f)
	}
}

func testHeeding(t *testing.T, g *grove) {
	for metres, want := range map[float32]float64{3: -math.Pi / 2, 20: 0} {
		villager := session.Creature{Kind: personKind}
		villager.ID = int64(metres)
		villager.Feet = g.frame.Camera.Eye.Add(terrain.Vec3{X: metres, Y: -1.6})
		for range 40 {
			g.wait(0.05)
			g.Creature(&villager, protocol.Look{})
		}
		if got := g.frame.Figures[len(g.frame.Figures)-1].Yaw; math.Abs(got-want) > 0.05 {
			t.Errorf("%g m to the east, it faces %g", metres, got)
		}
	}
}
