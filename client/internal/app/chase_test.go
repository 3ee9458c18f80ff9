package app

import (
	"math/rand/v2"
	"testing"

	"ridgeline/internal/testenv"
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
