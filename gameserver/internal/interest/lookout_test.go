package interest

import (
	"math/rand/v2"
	"slices"
	"testing"

	"ridgeline/internal/testenv"
	"ridgeline/shared/building"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/terrain"
)

// A client can choose where it stands, jump, and take several steps in one tick by sending its inputs in bursts.
func TestNoWayOfMovingPutsAPeekBeyondAWallOrACeiling(t *testing.T) {
	plan, err := building.Load(building.Hall)
	testenv.Must(t, err)
	var site building.Site
	testenv.Must(t, site.Add(plan, terrain.Vec3{X: 20, Z: 20}, 0))
	w := &walls{site: &site, machines: site.NewMachines(), screens: newScreens(&site)}
	bounds := site.Buildings[0].Bounds
	size := bounds.High.Sub(bounds.Low)
	random := rand.New(rand.NewPCG(1, 1))
	within := func(metres float32) float32 { return metres * (2*random.Float32() - 1) }

	judged := 0
	for range 30000 {
		height := building.StoreyMetres*float32(random.IntN(4)) + 1.2*random.Float32()
		feet := bounds.Low.Add(terrain.Vec3{X: size.X * random.Float32(), Y: height, Z: size.Z * random.Float32()})
		crouched := random.IntN(3) == 0
		if len(site.AppendSolids(nil, movement.Body(feet, crouched), w.machines, building.Tick{})) > 0 {
			continue
		}
		body := Body{life: 1, Feet: feet.Sub(terrain.Vec3{X: within(0.7), Y: within(0.35), Z: within(0.7)})}
		if crouched {
			body.Pose.Stance = protocol.Crouched
		}
		w.survey([]Body{body}, 1)
		body.Feet = feet
		w.survey([]Body{body}, 2)

		judged++
		l := &w.lookouts[0]
		for number, peek := range l.peeks {
			// It gets there by going east or west, then north or south, then up or down.
			eye := *l.eye()
			way := []vector{eye, {peek[axisX], eye[axisY], eye[axisZ]}, {peek[axisX], eye[axisY], peek[axisZ]}, peek}
			way = slices.Compact(way)
			for i := range len(way) - 1 {
				if w.screens.find(&way[i], &way[i+1]) != 0 || peek.vec3().Sub(eye.vec3()).Len() > 2.3 {
					t.Fatalf("with its eye at %v, its peek number %d is at %v", eye, number, peek)
				}
			}
		}
	}
	if judged < 10000 {
		t.Errorf("only %d spots were free", judged)
	}
}
