package movement_test

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"ridgeline/internal/testenv"
	"ridgeline/shared/building"
	"ridgeline/shared/movement"
	"ridgeline/shared/world"
	"ridgeline/terrain"
)

// vectors is docs/movement-vectors.json, which docs/movement.md describes. Clients in other languages
// are built to match it. If a test here fails, they break: change the code back, not the file.
type vectors struct {
	World  []byte
	Ground []struct {
		X, Z, Height float32
		RiseX        float32 `json:"rise_x"`
		RiseZ        float32 `json:"rise_z"`
	}
	Solids    []solidVector
	Doors     []boxVector
	Elevators []struct {
		Shaft boxVector
		Doors []int
	}
	Leaves []struct {
		Door  doorVector
		Tick  float64
		Boxes []boxVector
	}
	Cars []struct {
		Car   carVector
		Tick  float64
		Boxes []boxVector
	}
	Walks []walkVector
}

type solidVector struct {
	Box  boxVector
	Kind string
}

type doorVector struct {
	Number int
	building.DoorState
}

type carVector struct {
	Number int
	building.CarState
}

type walkVector struct {
	Name   string
	Tick   uint32
	Doors  []doorVector
	Cars   []carVector
	Bodies []boxVector
	Start  [9]int32
	Steps  [][11]int32
}

type boxVector [6]int32

func (b boxVector) box() terrain.Box { return terrain.Box{Low: metres(b[:3]), High: metres(b[3:])} }

func metres(units []int32) terrain.Vec3 {
	v := terrain.Vec3{X: float32(units[0]), Y: float32(units[1]), Z: float32(units[2])}
	return v.Scale(1.0 / movement.Resolution)
}

func stateOf(numbers []int32) movement.State {
	return movement.State{
		Feet:     metres(numbers[0:3]),
		Velocity: metres(numbers[3:6]),
		Grounded: numbers[6] == 1,
		Crouched: numbers[7] == 1,
		Out:      numbers[8] == 1,
	}
}

func loadVectors(t *testing.T) (vectors, *world.World) {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(testenv.Root(), "docs", "movement-vectors.json"))
	testenv.Must(t, err)
	decoder := json.NewDecoder(bytes.NewReader(content))
	decoder.DisallowUnknownFields()
	var v vectors
	testenv.Must(t, decoder.Decode(&v))
	if min(len(v.Ground), len(v.Leaves), len(v.Cars), len(v.Walks)) == 0 {
		t.Fatal("a list of vectors is empty")
	}
	w, err := world.Unpack(v.World)
	testenv.Must(t, err)
	return v, w
}

func sameBoxes(got []terrain.Box, want []boxVector) bool {
	return slices.EqualFunc(got, want, func(a terrain.Box, b boxVector) bool { return a == b.box() })
}

func TestVectorsOfTheGround(t *testing.T) {
	v, w := loadVectors(t)
	for _, want := range v.Ground {
		height, riseX, riseZ := w.Ground.Surface(want.X, want.Z)
		if height != want.Height || riseX != want.RiseX || riseZ != want.RiseZ {
			t.Errorf("got %v, %v and %v; want %+v", height, riseX, riseZ, want)
		}
	}
}

func kindOf(solid building.Solid) string {
	switch solid.Role {
	case building.Walling:
		return "wall"
	case building.Flooring:
		return "floor"
	case building.Glass:
		return "glass"
	default:
		return map[building.Material]string{
			building.Wood:     "wood",
			building.Concrete: "concrete",
			building.Metal:    "metal",
			building.Fabric:   "fabric",
		}[solid.Material]
	}
}

func TestVectorsOfFixedSolids(t *testing.T) {
	v, w := loadVectors(t)
	type solid struct {
		box  terrain.Box
		kind string
	}
	surplus := map[solid]int{}
	for _, b := range w.Site.Buildings {
		for _, got := range b.Solids {
			surplus[solid{got.Box, kindOf(got)}]++
		}
	}
	for _, want := range v.Solids {
		surplus[solid{want.Box.box(), want.Kind}]--
	}
	for s, n := range surplus {
		if n != 0 {
			t.Errorf("the buildings have %+d of %v, compared with the vectors", n, s)
		}
	}
}

func TestVectorsOfDoors(t *testing.T) {
	v, w := loadVectors(t)
	var doorways []terrain.Box
	for _, door := range w.Site.Doors {
		doorways = append(doorways, door.Box)
	}
	if !sameBoxes(doorways, v.Doors) {
		t.Fatalf("the doors are %v; want %v", doorways, v.Doors)
	}
	for _, want := range v.Leaves {
		first, second := w.Site.Doors[want.Door.Number].Leaves(want.Door.Openness(want.Tick))
		leaves := slices.DeleteFunc([]terrain.Box{first, second}, func(b terrain.Box) bool {
			return b.Low.X == b.High.X || b.Low.Z == b.High.Z
		})
		if !sameBoxes(leaves, want.Boxes) {
			t.Errorf("got %v; want %+v", leaves, want)
		}
	}
}

func TestVectorsOfElevators(t *testing.T) {
	v, w := loadVectors(t)
	elevators := w.Site.Lifts
	if len(elevators) != len(v.Elevators) {
		t.Fatalf("there are %d elevators; want %d", len(elevators), len(v.Elevators))
	}
	for i, want := range v.Elevators {
		if got := elevators[i]; got.Box != want.Shaft.box() || !slices.Equal(got.Doors, want.Doors) {
			t.Errorf("elevator %d is %+v; want %+v", i, got, want)
		}
	}
	for _, want := range v.Cars {
		floor, ceiling := elevators[want.Car.Number].Car(want.Car.Height(want.Tick))
		if !sameBoxes([]terrain.Box{floor, ceiling}, want.Boxes) {
			t.Errorf("got %v and %v; want %+v", floor, ceiling, want)
		}
	}
}

func TestVectorsOfWalks(t *testing.T) {
	v, w := loadVectors(t)
	for _, walk := range v.Walks {
		t.Run(walk.Name, func(t *testing.T) { checkWalk(t, w, walk) })
	}
}

func checkWalk(t *testing.T, w *world.World, walk walkVector) {
	machines := w.Site.NewMachines()
	for _, door := range walk.Doors {
		machines.Doors[door.Number] = door.DoorState
	}
	for _, car := range walk.Cars {
		machines.Cars[car.Number] = car.CarState
	}

	s := stateOf(walk.Start[:])
	for i, step := range walk.Steps {
		tick := walk.Tick + uint32(i)
		s.Feet = w.Site.Carried(s.Feet, machines, float64(tick-1), float64(tick))
		region := movement.Reach(s)
		solids := w.Site.AppendSolids(nil, region, machines, building.At(tick))
		for _, body := range walk.Bodies {
			if body.box().Overlaps(region) {
				solids = append(solids, body.box())
			}
		}
		in := movement.Input{Buttons: movement.Buttons(step[0]), Yaw: movement.Angle(step[1])}
		s = movement.Step(s, in, w, solids)
		if want := stateOf(step[2:]); s != want {
			t.Fatalf("step %d gave %+v; want %+v", i, s, want)
		}
	}
}
