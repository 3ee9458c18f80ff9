package app

import (
	"math/rand/v2"
	"testing"

	"ridgeline/internal/stock"
	"ridgeline/internal/testenv"
	"ridgeline/shared/protocol"
	"ridgeline/shared/world"
	"ridgeline/terrain"
)

func TestTheChaseCameraStaysOutOfTheGround(t *testing.T) {
	w := testenv.Load(t, world.Load, testenv.GeneratedFile(t, 1, 200, 160))
	random := rand.New(rand.NewPCG(1, 1))
	noBuildings := func(_, _ terrain.Vec3) float32 { return 1.05 }
	drawnIn := 0
	for range 2000 {
		eye := w.Spawn(random).Add(terrain.Vec3{Y: 1.05})
		yaw, pitch := 7*random.Float64(), 3*random.Float64()-1.5
		p := chaseEye(eye, yaw, pitch, w, noBuildings)
		if p.Y < w.Ground.Height(p.X, p.Z)+0.3 || !w.Ground.Clear(eye, p) {
			t.Fatalf("from %v the camera is at %v", eye, p)
		}
		if p.Sub(eye).Len() < 3 {
			drawnIn++
		}
	}
	if drawnIn < 200 || drawnIn > 1400 {
		t.Errorf("it was drawn in %d times of 2000", drawnIn)
	}
}

func TestTheChaseCameraStaysOutOfAHutsWalls(t *testing.T) {
	w := testenv.Load(t, world.Load, testenv.WorldFile(t, 65, testenv.Flat, ""))
	var hut protocol.ThingKind
	for _, b := range stock.Models["hut"].Boxes {
		low, high := terrain.Vec3{X: b[0][0], Y: b[0][1], Z: b[0][2]}, terrain.Vec3{X: b[1][0], Y: b[1][1], Z: b[1][2]}
		hut.Solids = append(hut.Solids, terrain.Box{Low: low, High: high})
	}
	catalogue := &protocol.Catalogue{Kinds: []protocol.ThingKind{hut}}
	at := terrain.Vec3{X: 32, Y: w.Ground.Height(32, 32), Z: 32}
	reach := func(from, to terrain.Vec3) float32 {
		return clearOfThings([]protocol.Thing{{Kind: 1, At: at}}, catalogue, from, to)
	}

	random := rand.New(rand.NewPCG(1, 1))
	for range 2000 {
		eye := at.Add(terrain.Vec3{X: 3.8*random.Float32() - 1.9, Y: 1.65, Z: 3.8*random.Float32() - 1.9})
		p := chaseEye(eye, 7*random.Float64(), 3*random.Float64()-1.5, w, reach)
		for _, solid := range hut.Solids {
			if solid.Moved(at).Distance(p) < 0.05 {
				t.Fatalf("from %v the camera is at %v", eye, p)
			}
		}
	}
}
