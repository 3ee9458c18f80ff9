package app

import (
	"testing"

	"ridgeline/client/session"
	"ridgeline/internal/siting"
	"ridgeline/internal/testenv"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/shared/world"
	"ridgeline/terrain"
)

// shore is level ground at a height of 1, but for water west of x = 8 and a cliff east of x = 40.
func shore(t *testing.T) *world.World {
	const side = 65
	heights := make([]float32, side*side)
	for i := range heights {
		x := float32(i % side)
		heights[i] = 1 + min(x-12, 0)/4 + 2*max(x-40, 0)
	}
	ground, err := terrain.NewHeightfield(side, side, 1, heights)
	testenv.Must(t, err)
	return &world.World{Ground: ground}
}

func TestAGhostSaysWhyItWouldNotFit(t *testing.T) {
	w := shore(t)
	box := terrain.Box{Low: terrain.Vec3{X: -1, Z: -0.25}, High: terrain.Vec3{X: 1, Y: 2, Z: 0.25}}
	c := &protocol.Catalogue{Kinds: []protocol.ThingKind{
		{Title: "Wall", Bounds: box, Solids: []terrain.Box{box}},
		{Title: "Branch", Bounds: box, Uses: []protocol.Use{{Action: protocol.ActionGather}}},
	}}
	spot := func(x, z float32) terrain.Vec3 { return terrain.Vec3{X: x, Y: w.Ground.Height(x, z), Z: z} }
	near := []protocol.Thing{
		{ID: 1, Kind: 1, At: spot(20, 20), Owner: "Me", Mine: true},
		{ID: 2, Kind: 1, At: spot(20, 40), Owner: "Ann"},
		{ID: 3, Kind: 1, At: spot(30, 20), Pile: 1},
		{ID: 4, Kind: 1, At: spot(30, 50)}, // the game has put these two up
		{ID: 5, Kind: 2, At: spot(20, 55)},
	}
	for g, want := range map[ghost]string{
		{At: spot(22, 20)}:               "",
		{At: spot(30, 20)}:               "",
		{At: spot(20, 21)}:               "",
		{At: spot(20, 21), Yaw: 1 << 14}: "Wall in the way",
		{At: spot(20, 43)}:               "too near to someone else’s",
		{At: spot(30, 52)}:               "too near to someone else’s",
		{At: spot(20, 57)}:               "",
		{At: spot(30, 30)}:               "you are in the way",
		{At: spot(8, 30)}:                "too wet",
		{At: spot(40, 30)}:               "too steep",
	} {
		g.Kind = 1
		if got := obstacleTo(g, c, w, near, movement.Body(spot(30, 30), false)); got != want {
			t.Errorf("%+v gave %q; want %q", g, got, want)
		}
	}
}

func TestAGhostStaysOnTheGridAndWithinReachWhereverThePlayerLooks(t *testing.T) {
	w := shore(t)
	self := session.Character{Feet: terrain.Vec3{X: 36.1, Y: 1, Z: 30.3}}
	for i := range 32 * 9 {
		look := movement.Input{Yaw: movement.Angle(i % 32 << 11), Pitch: movement.Angle((i/32 - 4) * 4000)}
		self.Yaw = look.Yaw
		at := spotAhead(w, self, self.Feet.Add(terrain.Vec3{Y: 1.6}), look.Direction())
		way := terrain.Vec3{X: at.X - self.Feet.X, Z: at.Z - self.Feet.Z}
		onGrid := at.X*4 == float32(int(at.X*4)) && at.Z*4 == float32(int(at.Z*4))
		if !onGrid || way.Len() > protocol.PlaceMetres || at.Y != w.Ground.Height(at.X, at.Z) {
			t.Errorf("looking %+v gave %v", look, at)
		}
	}
}

func TestAGhostKnowsTheGroundThatIsKeptFreeRoundTheSpawn(t *testing.T) {
	w := shore(t)
	spawn := protocol.Spawn{At: terrain.Vec3{X: 20, Y: 50, Z: 20}, Metres: 10}
	for x, want := range map[float32]bool{20: true, 29.75: true, 30: false} {
		at := terrain.Vec3{X: x, Y: 1, Z: 20}
		if siting.InSpawn(at, 0, spawn, w) != want || siting.InSpawn(at, 0, protocol.Spawn{}, w) {
			t.Errorf("at x = %g, want %t with a spawn, and false with none", x, want)
		}
	}
}
