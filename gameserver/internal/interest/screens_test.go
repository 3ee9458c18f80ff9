package interest

import (
	"math/rand/v2"
	"testing"

	"ridgeline/internal/testenv"
	"ridgeline/shared/building"
	"ridgeline/terrain"
)

// A screen may stop only what the building really does, in every building, however it is turned and whichever doors are open.
func TestScreensStopNothingThatCanBeSeenAndMostThatCannot(t *testing.T) {
	plan, err := building.Load(building.Hall)
	testenv.Must(t, err)
	var site building.Site
	for quarters := range 4 {
		testenv.Must(t, site.Add(plan, terrain.Vec3{X: 100 * float32(quarters), Y: 7.3, Z: 41.5}, quarters))
	}
	ss := newScreens(&site)
	machines := site.NewMachines()
	random := rand.New(rand.NewPCG(1, 1))
	for i := range machines.Doors {
		machines.Doors[i].Open = random.IntN(2) == 0
	}
	ss.watchDoors(machines, 1)

	hidden, screened := 0, 0
	for range 100000 {
		bounds := site.Buildings[random.IntN(len(site.Buildings))].Bounds
		size := bounds.High.Sub(bounds.Low)
		from := bounds.Low.Add(terrain.Vec3{X: size.X * random.Float32(), Y: size.Y * random.Float32(), Z: size.Z * random.Float32()})
		way := terrain.Vec3{X: random.Float32() - 0.5, Y: 0.2 * (random.Float32() - 0.5), Z: random.Float32() - 0.5}
		to := from.Add(way.Scale(60 * random.Float32()))
		to.Y = max(to.Y, bounds.Low.Y+0.1)
		isHidden := site.Hides(from, to, machines, 1)
		start, end := vectorOf(from), vectorOf(to)
		id := ss.find(&start, &end)
		hidden += one(isHidden)
		if id == 0 {
			continue
		}
		screened++
		// The same screen is kept for the lines of later ticks, wherever they have moved to.
		moved := to.Add(terrain.Vec3{X: 8 * (random.Float32() - 0.5), Y: 2 * random.Float32(), Z: 8 * (random.Float32() - 0.5)})
		movedEnd := vectorOf(moved)
		if !isHidden || (ss.stops(id, &start, &movedEnd) && !site.Hides(from, moved, machines, 1)) {
			t.Fatalf("%+v stops the open line from %v to %v or %v", ss.all[id], from, to, moved)
		}
	}
	if 100*screened < 85*hidden {
		t.Errorf("screens stop only %d of %d hidden lines", screened, hidden)
	}
}
