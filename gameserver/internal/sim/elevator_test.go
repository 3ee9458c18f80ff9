package sim_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"testing"

	"ridgeline/gameserver/computer"
	"ridgeline/gameserver/rules"
	"ridgeline/internal/testenv"
	"ridgeline/shared/building"
	"ridgeline/shared/movement"
	"ridgeline/shared/world"
	"ridgeline/terrain"
)

// noGame is rules under which nothing happens.
type noGame struct{ game rules.Game }

func (n *noGame) Start(g rules.Game) { n.game = g }
func (*noGame) Join(rules.Player)    {}
func (*noGame) Leave(rules.Player)   {}
func (*noGame) Tick()                {}

// lobby is a building in which computer players run errands, and fight nobody.
type lobby struct {
	hall
	game     rules.Game
	paths    *computer.Map
	couriers []*courier
}

// courier is a computer player with somewhere to be.
type courier struct {
	rules.Player
	brain      *computer.Brain
	rode       float32 // metres, up or down
	tookStairs bool
	inDoorway  int // ticks in a row
}

func newLobby(t *testing.T, w *world.World) *lobby {
	mode := &noGame{}
	config := configFor(w, ampleBudget)
	config.Rules = mode
	h := hall{newArena(t, config), w.Site.Buildings[0]}
	return &lobby{hall: h, game: mode.game, paths: computer.NewMap(w)}
}

func hallLobby(t *testing.T) *lobby { return newLobby(t, newHall(t).world) }

func (l *lobby) send(from, to terrain.Vec3, seed uint64) *courier {
	c := &courier{brain: computer.New(l.paths, computer.Difficulty{}, seed)}
	c.brain.Goal = &to
	c.Player = l.game.AddComputer(fmt.Sprint("CPU ", len(l.couriers)), c.brain)
	c.Place(above(from, 0.2), 0)
	l.couriers = append(l.couriers, c)
	return c
}

func (c *courier) arrived() bool { return c.Body().Feet.Sub(*c.brain.Goal).Len() < 1.5 }

// until steps until something happens. No courier may hold an elevator's doors meanwhile.
func (l *lobby) until(seconds int, what string, happened func() bool) {
	l.t.Helper()
	for tick := 0; !happened(); tick++ {
		if tick == seconds*movement.TickRate {
			for _, c := range l.couriers {
				l.t.Logf("%s is at %v, bound for %v", c.Name(), c.Body().Feet, *c.brain.Goal)
			}
			l.t.Fatalf("%d s passed before %s", seconds, what)
		}
		l.watch()
	}
}

func (l *lobby) watch() {
	l.t.Helper()
	site := &l.world.Site
	var before []float32
	for _, c := range l.couriers {
		before = append(before, c.Body().Feet.Y)
	}
	l.step()
	for i, c := range l.couriers {
		feet := c.Body().Feet
		if site.Riding(feet) >= 0 {
			c.rode += max(feet.Y-before[i], before[i]-feet.Y)
		}
		c.tookStairs = c.tookStairs || l.HasStairs(l.PlaceOf(above(feet, 0.01)))
		c.inDoorway++
		if !l.blocksElevator(feet) {
			c.inDoorway = 0
		}
		if c.inDoorway > 4*movement.TickRate {
			l.t.Fatalf("%s has held an elevator's doors for 4 s, at %v", c.Name(), feet)
		}
	}
}

func (l *lobby) blocksElevator(feet terrain.Vec3) bool {
	for _, door := range l.world.Site.Doors {
		if door.Lift >= 0 && door.Overlaps(movement.Body(feet, false)) {
			return true
		}
	}
	return false
}

// hold has a person lean on the doorpost of one of the Hall's elevators, on the ground floor.
func (l *lobby) hold(raise int) {
	p := l.joinOn(l.cell(14+raise, 6, 0).Add(terrain.Vec3{X: 0.375}))
	l.run(1, p, facing(south, movement.Use))
	l.idle(building.DoorTicks + 5)
	l.run(4, p, facing(south, movement.Forward))
	l.run(2, p, facing(south, 0))
	if !l.blocksElevator(p.feet()) {
		l.t.Fatalf("the person is at %v, not in the doorway", p.feet())
	}
}

func TestAComputerTakesTheElevatorWhenThatIsQuicker(t *testing.T) {
	for _, errand := range []struct {
		name     string
		from, to [3]int
		storeys  float32 // by elevator
	}{
		{"to the top", [3]int{16, 5, 0}, [3]int{16, 5, 3}, 3},
		{"down, calling the car up first", [3]int{13, 5, 3}, [3]int{13, 5, 0}, 3},
		{"one floor, beside the stairs", [3]int{0, 5, 0}, [3]int{0, 1, 1}, 0},
		{"along the hallway", [3]int{8, 6, 0}, [3]int{20, 6, 0}, 0},
	} {
		t.Run(errand.name, func(t *testing.T) {
			l := hallLobby(t)
			from, to := errand.from, errand.to
			c := l.send(l.cell(from[0], from[1], from[2]), l.cell(to[0], to[1], to[2]), 1)
			l.until(20, "it arrived", c.arrived)
			if c.rode != errand.storeys*building.StoreyMetres {
				t.Errorf("it rode %g m, want %g storeys", c.rode, errand.storeys)
			}
		})
	}
}

func TestAComputerTakesTheStairsWhenTheElevatorsAreHeld(t *testing.T) {
	for _, storeys := range [][2]int{{0, 3}, {3, 0}} {
		l := hallLobby(t)
		l.hold(0)
		l.hold(1)
		c := l.send(l.cell(16, 5, storeys[0]), l.cell(16, 5, storeys[1]), 1)
		l.until(40, "it arrived", c.arrived)
		if c.rode != 0 || !c.tookStairs {
			t.Errorf("between storeys %v it rode %g m", storeys, c.rode)
		}
	}
}

func TestAComputerThatCannotGetOutLetsTheElevatorGo(t *testing.T) {
	l := hallLobby(t)
	c := l.send(l.cell(13, 5, 0), l.cell(13, 5, 3), 1)
	l.until(10, "it set off", func() bool { return c.rode > 0 })
	column := 14 + l.world.Site.Riding(c.Body().Feet)
	l.joinOn(l.cell(column, 6, 3).Add(terrain.Vec3{Z: 0.5})) // against the doors
	l.until(10, "it reached the top", func() bool { return c.Body().Feet.Y == l.cell(0, 0, 3).Y })

	caller := l.joinOn(l.cell(column, 6, 1).Add(terrain.Vec3{X: 0.6, Z: -0.6}))
	l.run(1, caller, facing(south, movement.Use))
	l.until(12, "the car came to the person who called it", func() bool { return c.Body().Feet.Y == l.cell(0, 0, 1).Y })
	if l.world.Site.Riding(c.Body().Feet) < 0 {
		t.Errorf("it was not kept in the car, and is at %v", c.Body().Feet)
	}
	l.until(40, "it arrived another way", c.arrived)
}

func TestAComputerGetsOutOfACarThatIsHeld(t *testing.T) {
	l := hallLobby(t)
	c := l.send(l.cell(13, 5, 0), l.cell(13, 5, 3), 1)
	l.until(10, "it got in", func() bool { return l.world.Site.Riding(c.Body().Feet) >= 0 })
	l.idle(movement.TickRate / 2)
	l.hold(l.world.Site.Riding(c.Body().Feet))
	l.until(40, "it arrived", c.arrived)
	if c.rode != 0 || !c.tookStairs {
		t.Errorf("it rode %g m", c.rode)
	}
}

func TestACrowdOfComputersLeavesTheElevatorsWorking(t *testing.T) {
	t.Parallel()
	for seed := range uint64(2) {
		l := hallLobby(t)
		var ends [][2]terrain.Vec3
		for i := range 12 {
			start := l.cell(10+i, 5, i%2*3)
			end := l.cell(10+i, 5, 3-i%2*3)
			ends = append(ends, [2]terrain.Vec3{start, end})
			l.send(start, end, 100*seed+uint64(i))
		}
		trips := make([]int, len(ends))
		l.until(240, "each had made four trips", func() bool {
			for i, c := range l.couriers {
				if c.arrived() {
					*c.brain.Goal = ends[i][trips[i]%2]
					trips[i]++
				}
			}
			return slices.Min(trips) >= 4
		})
		var rode float32
		for _, c := range l.couriers {
			rode += c.rode
		}
		t.Logf("%d s; %g storeys ridden; trips %v", l.game.Tick()/movement.TickRate, rode/building.StoreyMetres, trips)
		if rode < 20*building.StoreyMetres {
			t.Errorf("with seed %d they rode only %g m", seed, rode)
		}
	}
}

// The tower has no stairs, and its landing is a dead end one cell wide, behind a door.
const tower = `
place = [{ part = "floor", storeys = 12 }]
[part.floor]
plan = '''
+--+--+--+--+
|LLD  D     D
+--+--+  +  +
 xx xx|     |
+  +  +--+--+
'''
`

func TestComputersReachFloorsThatOnlyAnElevatorServes(t *testing.T) {
	for turn := 0; turn < 360; turn += 90 {
		placing := fmt.Sprintf("[[building]]\nplan = 'tower.toml'\nx = 64.0\nz = 30.0\nturn = %d\n", turn)
		file := testenv.WorldFile(t, 129, testenv.Flat, twoTeams+placing)
		testenv.Write(t, filepath.Dir(file), "tower.toml", []byte(tower))
		l := newLobby(t, testenv.Load(t, world.Load, file))
		site := &l.world.Site
		landing := site.Landing(0, terrain.Vec3{Y: 1000})
		room := landing.Add(landing.Sub(site.Lifts[0].Centre()).Scale(2))
		room.Y = landing.Y
		up := l.send(l.world.Base(1), room, 1)
		down := l.send(room, above(room, -11*building.StoreyMetres), 2)
		l.until(90, "they changed places", func() bool { return up.arrived() && down.arrived() })
		if want := float32(11 * building.StoreyMetres); up.rode != want || down.rode != want {
			t.Errorf("turned by %d, they rode %g and %g m", turn, up.rode, down.rode)
		}
	}
}
