package movement_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"ridgeline/internal/testenv"
	"ridgeline/shared/movement"
	"ridgeline/shared/world"
	"ridgeline/terrain"
)

const east movement.Angle = 1 << 14

func run(s movement.State, in movement.Input, w *world.World, steps int) movement.State {
	for range steps {
		s = movement.Step(s, in, w, nil)
	}
	return s
}

// load returns a square world with so many samples a side.
func load(t *testing.T, samples int, height func(x, z int) float64, settings string) *world.World {
	t.Helper()
	return testenv.Load(t, world.Load, testenv.WorldFile(t, samples, height, settings))
}

// ramp is level up to x = 10 and then rises eastwards.
func ramp(t *testing.T, slope float64) *world.World {
	t.Helper()
	return load(t, 80, func(x, _ int) float64 { return slope * float64(max(x-10, 0)) }, "")
}

func TestButtonsMoveRelativeToYaw(t *testing.T) {
	w := load(t, 80, testenv.Flat, "")
	diagonal := float32(5 / math.Sqrt2)
	for name, c := range map[string]struct {
		in   movement.Input
		want terrain.Vec3 // in one second
	}{
		"forward":  {movement.Input{Buttons: movement.Forward}, terrain.Vec3{Z: -5}},
		"east":     {movement.Input{Buttons: movement.Forward, Yaw: east}, terrain.Vec3{X: 5}},
		"back":     {movement.Input{Buttons: movement.Back}, terrain.Vec3{Z: 3.5}},
		"left":     {movement.Input{Buttons: movement.Left}, terrain.Vec3{X: -5}},
		"right":    {movement.Input{Buttons: movement.Right, Yaw: east}, terrain.Vec3{Z: 5}},
		"diagonal": {movement.Input{Buttons: movement.Forward | movement.Right}, terrain.Vec3{X: diagonal, Z: -diagonal}},
		"crouched": {movement.Input{Buttons: movement.Forward | movement.Crouch}, terrain.Vec3{Z: -2.25}},
		"opposed":  {movement.Input{Buttons: movement.Forward | movement.Back}, terrain.Vec3{}},
	} {
		start := run(movement.Stand(terrain.Vec3{X: 40, Z: 40}, w), c.in, w, 4)
		if got := run(start, c.in, w, movement.TickRate).Feet.Sub(start.Feet); got.Sub(c.want).Len() > 0.02 {
			t.Errorf("%s: moved %v; want %v", name, got, c.want)
		}
	}
}

func TestJumpRisesAndFalls(t *testing.T) {
	w := load(t, 20, testenv.Flat, "")
	start := movement.Stand(terrain.Vec3{X: 9, Z: 9}, w)
	s := start
	var peak float32
	for range 12 { // holding the button in the air does nothing more
		s = movement.Step(s, movement.Input{Buttons: movement.Jump}, w, nil)
		peak = max(peak, s.Feet.Y)
	}
	s = run(s, movement.Input{}, w, 3)
	if s != start || peak < 1 || peak > 1.1 {
		t.Errorf("peaked at %g m and ended as %+v", peak, s)
	}
}

func TestSlopeLimit(t *testing.T) {
	climb := func(slope float64, in movement.Input) (highest float32, end movement.State) {
		w := ramp(t, slope)
		end = movement.Stand(terrain.Vec3{X: 8, Z: 5}, w)
		for range 200 {
			end = movement.Step(end, in, w, nil)
			highest = max(highest, end.Feet.Y)
		}
		return highest, end
	}
	if top, end := climb(0.95, movement.Input{Buttons: movement.Forward, Yaw: east}); top < 40 || !end.Grounded {
		t.Errorf("climbed only %g m of a 43° slope", top)
	}
	if top, _ := climb(1.1, movement.Input{Buttons: movement.Forward, Yaw: east}); top > 0.01 {
		t.Errorf("walked %g m up a 48° slope", top)
	}
	if top, _ := climb(1.1, movement.Input{Buttons: movement.Forward | movement.Jump, Yaw: east}); top > 1.6 {
		t.Errorf("hopped %g m up a 48° slope", top)
	}
	if _, end := climb(2, movement.Input{Buttons: movement.Forward | movement.Right, Yaw: east}); end.Feet.Z < 30 {
		t.Errorf("stuck at %v instead of running along the cliff", end.Feet)
	}
}

func TestFeetFollowWalkableGroundAndSlideOffSteep(t *testing.T) {
	w := ramp(t, 0.95)
	s := movement.Stand(terrain.Vec3{X: 60, Z: 5}, w)
	if still := run(s, movement.Input{}, w, 20); still != s {
		t.Errorf("crept from %+v to %+v", s, still)
	}
	for range 100 {
		s = movement.Step(s, movement.Input{Buttons: movement.Forward, Yaw: -east}, w, nil)
		if !s.Grounded {
			t.Fatalf("lost footing running downhill at %v", s.Feet)
		}
	}
	w = ramp(t, 1.5)
	s = run(movement.Stand(terrain.Vec3{X: 20, Z: 5}, w), movement.Input{Buttons: movement.Forward, Yaw: east}, w, 100)
	if s.Feet.Y > 0.01 {
		t.Errorf("clung to a cliff at %v", s.Feet)
	}
}

func randomInput(random *rand.Rand) movement.Input {
	return movement.Input{
		Buttons: movement.Buttons(random.Uint32()),
		Yaw:     movement.Angle(random.Uint32()),
		Pitch:   movement.Angle(random.Uint32()),
	}
}

func TestNoInputLeavesTheGroundOrTheMapOrSpeeds(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	spikes := func(int, int) float64 { return float64(random.IntN(4) / 3 * random.IntN(200)) }
	checkerboard := func(x, z int) float64 { return 0.6 * float64((x+z)%2) }
	bumps := func(x, z int) float64 { return float64(x*z%7) / 9 }
	shore := func(x, _ int) float64 { return float64(x) / 5 }
	worlds := map[string]*world.World{
		"spikes":       load(t, 12, spikes, ""),
		"checkerboard": load(t, 9, checkerboard, ""),
		"odd cells":    load(t, 30, bumps, "cell_size = 0.37"),
		"woods":        load(t, 41, shore, "sea_level = 2\n[props]\ntrees = 1\nrocks = 1"),
		"mountains":    testenv.Load(t, world.Load, testenv.GeneratedFile(t, 1, 65, 90)),
	}
	for name, w := range worlds {
		for range 60 {
			s := movement.Stand(w.Spawn(random), w)
			var in movement.Input
			for range 600 {
				if random.IntN(25) == 0 {
					in = randomInput(random)
				}
				next := movement.Step(s, in, w, nil)
				step := next.Feet.Sub(s.Feet)
				_, inProp := w.Obstacle(next.Feet.X, next.Feet.Z)
				underground := next.Feet.Y < w.Ground.Height(next.Feet.X, next.Feet.Z)
				tooFast := math.Hypot(float64(step.X), float64(step.Z)) > movement.RunSpeed/movement.TickRate+0.002
				if inProp || !w.Contains(next.Feet) || underground || tooFast {
					t.Fatalf("%s: %+v took %+v to %+v", name, in, s, next)
				}
				s = next
			}
		}
	}
}

func TestATreeStopsAndThenDeflects(t *testing.T) {
	w := load(t, 101, testenv.Flat, "[props]\ntrees = 1")
	tree := w.Props[len(w.Props)/2]
	forward := movement.Input{Buttons: movement.Forward, Yaw: east}
	if s := run(movement.Stand(terrain.Vec3{X: tree.X - 0.9, Z: tree.Z}, w), forward, w, 20); s.Feet.X > tree.X-0.5 {
		t.Errorf("walked through the tree at %v to %v", tree, s.Feet)
	}
	if s := run(movement.Stand(terrain.Vec3{X: tree.X - 0.9, Z: tree.Z + 0.2}, w), forward, w, 20); s.Feet.X < tree.X+0.5 {
		t.Errorf("stuck on the tree at %v, at %v", tree, s.Feet)
	}
}

func TestDeepWaterIsSwumSlowly(t *testing.T) {
	w := load(t, 60, func(x, _ int) float64 { return float64(x) / 2 }, "sea_level = 10")
	swim := movement.Input{Buttons: movement.Forward | movement.Crouch, Yaw: east}
	s := run(movement.Stand(terrain.Vec3{X: 2, Z: 5}, w), swim, w, 20)
	if eye := s.Feet.Y + movement.EyeHeight(s.Crouched); eye < 10.3 || eye > 10.6 || s.Velocity.X != 2.25 {
		t.Errorf("swimming: %+v", s)
	}
	s = run(s, swim, w, 200)
	if s.Feet.Y < 11 {
		t.Errorf("could not climb out: %+v", s)
	}
}
