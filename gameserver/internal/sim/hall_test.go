package sim_test

import (
	"maps"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"ridgeline/gameserver/computer"
	"ridgeline/gameserver/internal/sim"
	"ridgeline/internal/testenv"
	"ridgeline/shared/building"
	"ridgeline/shared/loginapi"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/shared/world"
	"ridgeline/terrain"
)

var defaultWorld = sync.OnceValues(func() (*world.World, error) { return world.Load("") })

// hall is the default world with no rules, and the Hall in it.
type hall struct {
	*arena
	*building.Building
}

func newHall(t testing.TB) hall {
	t.Helper()
	w, err := defaultWorld()
	testenv.Must(t, err)
	return hall{newArena(t, configFor(w, ampleBudget)), w.Site.Buildings[0]}
}

// cell returns the middle of one, counted as in the floor plan.
func (h hall) cell(x, z, storey int) terrain.Vec3 {
	return h.Centre(building.Place{Col: x + 1, Row: z + 1, Storey: storey})
}

func (a *arena) joinOn(at terrain.Vec3) *peer {
	p := a.join(&loginapi.Position{X: at.X, Y: at.Y + 0.2, Z: at.Z})
	a.idle(2)
	return p
}

func (h hall) storeyOf(p *peer) int { return h.PlaceOf(p.feet().Add(terrain.Vec3{Y: 0.01})).Storey }

func facing(quarters int, buttons movement.Buttons) movement.Input {
	return movement.Input{Buttons: buttons, Yaw: movement.Angle(quarters << 14)}
}

const north, east, south, west = 0, 1, 2, 3

func TestStairsLeadToTheTopAndAreFencedThere(t *testing.T) {
	h := newHall(t)
	p := h.joinOn(h.cell(0, 5, 0))
	for storey := 1; storey <= 3; storey++ {
		for _, leg := range [][2]int{{north, 38}, {east, 14}, {south, 35}, {west, 14}} {
			h.run(leg[1], p, facing(leg[0], movement.Forward))
		}
		if h.storeyOf(p) != storey {
			t.Fatalf("after %d flights the feet are at %v", storey, p.feet())
		}
	}
	h.run(30, p, facing(north, movement.Forward))
	if h.storeyOf(p) != 3 || p.feet().Z < h.cell(0, 4, 3).Z {
		t.Errorf("walking at the well ended at %v", p.feet())
	}
}

func TestACrawlwayLetsThroughOnlyThoseWhoCrouchAndKeepsThemDown(t *testing.T) {
	h := newHall(t)
	p := h.joinOn(h.cell(5, 3, 1))
	wall := h.cell(5, 3, 1).X + 1
	h.run(20, p, facing(east, movement.Forward))
	stopped := p.feet().X
	h.run(4, p, facing(east, movement.Forward|movement.Crouch))
	h.run(2, p, facing(east, 0))
	under := p.header.Self
	h.run(20, p, facing(east, movement.Forward))
	if stopped > wall || !under.Crouched || p.feet().X < wall+1 || p.header.Self.Crouched {
		t.Errorf("it stopped at %g, was %+v under the wall at %g, and ended as %+v", stopped, under, wall, p.header.Self)
	}
}

func TestAShutDoorStopsBodiesAndSightAndIsToldOnlyToThoseWhoSeeIt(t *testing.T) {
	h := newHall(t)
	inside := h.joinOn(h.cell(3, 3, 1))
	outside := h.joinOn(h.cell(3, 6, 1))
	upstairs := h.joinOn(h.cell(3, 6, 3))
	if len(outside.knows) != 0 {
		t.Errorf("through a shut door and floors, it knows %v", outside.knows)
	}
	h.run(20, inside, facing(south, movement.Forward))
	stopped := inside.feet()
	h.run(1, inside, facing(south, movement.Use))
	h.run(16, inside, facing(south, movement.Forward))
	if stopped.Z > h.cell(3, 4, 1).Z+1 || inside.feet().Z < h.cell(3, 5, 1).Z {
		t.Errorf("it stopped at %v and went on to %v", stopped, inside.feet())
	}
	if len(inside.doors) != 1 || !maps.Equal(inside.doors, outside.doors) || len(upstairs.doors) != 0 {
		t.Errorf("the doors known are %v, %v and %v", inside.doors, outside.doors, upstairs.doors)
	}
	h.idle(12 * movement.TickRate)
	for number, door := range outside.doors {
		if !door.Open && h.world.Site.Doors[number].Distance(inside.feet()) < 1 {
			t.Error("the door shut next to someone")
		}
	}
}

func TestAnElevatorComesWhenCalledWaitsForTheDoorwayAndCarriesEveryoneInIt(t *testing.T) {
	h := newHall(t)
	first := h.joinOn(h.cell(14, 6, 3))
	second := h.joinOn(h.cell(14, 5, 3))
	h.run(30, first, facing(south, movement.Forward))
	h.run(1, first, facing(south, movement.Use))
	for tick := 0; h.world.Site.Riding(first.feet()) < 0; tick++ {
		h.run(1, first, facing(south, movement.Forward))
		if tick > 10*movement.TickRate {
			t.Fatal("the elevator never came")
		}
	}
	h.run(8, first, facing(south, movement.Forward))
	h.run(13, second, facing(south, movement.Forward)) // into the doorway
	h.run(1, first, facing(south, movement.Storey(1)))
	h.idle(10 * movement.TickRate)
	if h.storeyOf(first) != 3 {
		t.Fatalf("it left with someone in the door, at %v", second.feet())
	}
	h.run(10, second, facing(south, movement.Forward))
	h.run(10*movement.TickRate, first, facing(south, movement.Jump))
	h.idle(30)
	if h.storeyOf(first) != 1 || second.feet().Y != h.cell(14, 6, 1).Y {
		t.Errorf("they are at %v and %v", first.feet(), second.feet())
	}
	h.idle(10 * movement.TickRate)
	h.run(10, second, facing(north, movement.Forward))
	if h.world.Site.Riding(second.feet()) >= 0 {
		t.Error("it shut someone in who was slow to leave")
	}
	if saved := h.joinOn(h.cell(15, 7, 2)); saved.feet() != h.cell(15, 6, 2) {
		t.Errorf("someone saved in a shaft is at %v", saved.feet())
	}
}

// Walkers are packed round a door, a staircase and the elevators, and press anything.
func TestNoInputsPutAnyoneInsideOrThroughASolid(t *testing.T) {
	t.Parallel()
	spots := [][3]int{{14, 6, 0}, {15, 6, 2}, {3, 4, 1}, {0, 5, 0}, {0, 1, 3}, {5, 3, 2}, {2, 1, 0}, {-1, 5, 0}}
	travelled := map[string]int{}
	near := map[building.Place][]building.Solid{}
	rapid.Check(t, func(rt *rapid.T) {
		h := newHall(t)
		spot := rapid.SampledFrom(spots).Draw(rt, "spot")
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(rt, "seed"), 0))
		for range 5 {
			h.joinOn(h.cell(spot[0], spot[1], spot[2]))
		}
		for range 250 {
			var before []movement.State
			for _, p := range h.peers {
				before = append(before, p.header.Self)
				if random.IntN(6) == 0 {
					p.look.Buttons = movement.Buttons(random.Uint32()&random.Uint32()) | movement.Forward
					p.look.Yaw = movement.Angle(random.Uint32())
					p.look.Buttons = p.look.Buttons&(movement.Scores-1) | movement.Storey(random.IntN(20))
				}
				for range random.IntN(3) { // none, or two at once, as a bad link brings them
					p.queue(p.look)
				}
			}
			h.step()
			for i, p := range h.peers {
				if problem := h.trespass(p, before[i], near); problem != "" {
					rt.Fatalf("from %+v to %+v: %s", before[i], p.header.Self, problem)
				}
				if h.world.Site.Riding(p.feet()) >= 0 && h.storeyOf(p) != spot[2] {
					travelled["by elevator"]++
				} else if h.storeyOf(p) != spot[2] {
					travelled["by stairs"]++
				}
			}
		}
	})
	if len(travelled) != 2 {
		t.Errorf("the walkers changed storey only %v", travelled)
	}
}

// trespass judges by the building's whole list of solids, not by its index of them. near
// remembers which of them are near each cell.
func (h hall) trespass(p *peer, before movement.State, near map[building.Place][]building.Solid) string {
	now, site := p.header.Self, &h.world.Site
	body := movement.Body(now.Feet, now.Crouched)
	waist := terrain.Vec3{Y: 0.62}
	cell := h.PlaceOf(now.Feet)
	if _, known := near[cell]; !known {
		near[cell] = slices.Clone(slices.DeleteFunc(slices.Clone(h.Solids), func(s building.Solid) bool {
			return s.Distance(h.Corner(cell).Add(terrain.Vec3{X: 1, Y: 2, Z: 1})) > 4
		}))
	}
	for _, solid := range near[cell] {
		_, _, through := solid.Span(before.Feet.Add(waist), now.Feet.Add(waist))
		if solid.Overlaps(body) || (through && solid.Role != building.Fitting) {
			return "it is in or through the building"
		}
	}
	machines := sim.MachinesOf(h.Sim)
	for i := range site.Doors {
		if !site.Doors[i].Overlaps(body) {
			continue
		}
		a, b := site.Doors[i].Leaves(machines.Doors[i].Openness(float64(p.header.Tick)))
		if (a.Overlaps(body) || b.Overlaps(body)) && a.High.Sub(a.Low).Dot(site.Doors[i].Along()) > 0 {
			return "it is in a door"
		}
	}
	if elevator := site.Riding(now.Feet); elevator >= 0 {
		floor, ceiling := site.Lifts[elevator].Car(machines.Cars[elevator].Height(float64(p.header.Tick)))
		if body.Low.Y < floor.High.Y || body.High.Y > ceiling.Low.Y {
			return "it is in a shaft and not in the car"
		}
	}
	overlaps := func(o *peer) bool { return o != p && movement.Body(o.feet(), o.header.Self.Crouched).Overlaps(body) }
	if slices.ContainsFunc(h.peers, overlaps) {
		return "it is in someone"
	}
	return ""
}

func TestEveryRoomCanBeWalkedTo(t *testing.T) {
	h, random := newHall(t), rand.New(rand.NewPCG(1, 1))
	paths := computer.NewMap(h.world)
	reached := map[building.Place]bool{}
	for range 40000 {
		reached[h.PlaceOf(paths.Anywhere(random).Add(terrain.Vec3{Y: 0.01}))] = true
	}
	for p := range h.Places {
		if h.Clear(p) && h.At(p).Use != building.Outside && !reached[p] {
			t.Errorf("no path leads to %v", p)
		}
	}
}

func TestPlayersMeetAndDoNotPass(t *testing.T) {
	a := flatArena(t, ampleBudget)
	left, right := a.joinAt(10, 10), a.joinAt(14, 10)
	for range 40 {
		right.queue(goWest)
		a.run(1, left, goEast)
	}
	if gap := right.feet().X - left.feet().X; gap != 0.625 || right.knows[left.id()].Stance&protocol.Moving != 0 {
		t.Errorf("they ended %g m apart", gap)
	}
}
