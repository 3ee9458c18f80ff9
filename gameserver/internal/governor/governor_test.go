package governor_test

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"ridgeline/gameserver/internal/governor"
	"ridgeline/shared/movement"
)

// model is a server whose ticks take as long as a formula says, give or take a fifth.
type model struct {
	governor.Governor
	cost     func(players float64) float64 // in ticks, at full service
	narrowed float64                       // the share of that which the last level leaves
	players  int
	waiting  int
	random   *rand.Rand

	levels    []governor.Level // each that it has changed to
	worstLoad float64
}

func newModel(cost func(float64) float64) *model {
	return &model{cost: cost, narrowed: 0.5, random: rand.New(rand.NewPCG(1, 1))}
}

func (m *model) run(seconds int) {
	for range seconds * movement.TickRate {
		arriving := min(m.waiting, max(m.Limit()-m.players, 0), 30)
		m.players += arriving
		m.waiting -= arriving

		before := m.Level()
		saving := [...]float64{1, 0.8, 0.7, 0.7, m.narrowed}[before]
		ticks := m.cost(float64(m.players)) * saving * (0.8 + 0.4*m.random.Float64())
		m.Observe(time.Duration(ticks*float64(movement.Tick)), m.players)
		m.worstLoad = max(m.worstLoad, m.Load())
		if m.Level() != before {
			m.levels = append(m.levels, m.Level())
		}
	}
}

// crowd fills a tick with 400 players.
func crowd(players float64) float64 { return 0.01 + players*players/(400*400) }

func TestARushIsThinnedThenTurnedAwayAndServiceComesBackWithoutFlapping(t *testing.T) {
	m := newModel(crowd)
	m.players = 50
	m.run(2)
	m.waiting = 1500
	m.run(120)
	rising := []governor.Level{governor.Halved, governor.Quartered, governor.Busy}
	if len(m.levels) < len(rising) || !slices.Equal(m.levels[:len(rising)], rising) || !slices.IsSorted(m.levels) {
		t.Errorf("the levels went %v", m.levels)
	}
	if m.worstLoad > 1.1 || m.players < 400 {
		t.Errorf("%d got in, and the load reached %.2f", m.players, m.worstLoad)
	}

	m.levels = nil
	m.waiting = 0
	m.players = 200
	m.run(60)
	slices.Reverse(m.levels)
	if m.Level() != governor.Normal || !slices.IsSorted(m.levels) {
		t.Errorf("once half had left, the levels went back through %v", m.levels)
	}
}

func TestNoSteadyLoadMakesItFlap(t *testing.T) {
	for players := 250; players <= 600; players += 10 {
		m := newModel(crowd)
		m.players = players
		m.run(20)
		m.levels = nil
		m.run(300)
		if !slices.IsSorted(m.levels) {
			t.Errorf("with %d players the levels went %v", players, m.levels)
		}
	}
}

func TestALevelThatSavesTooMuchIsGivenUpEverMoreRarely(t *testing.T) {
	m := newModel(crowd)
	m.narrowed = 0.2
	m.players = 520
	m.run(300)
	early := len(m.levels)
	m.run(300)
	if late := len(m.levels) - early; early < 6 || late > 4 {
		t.Errorf("it changed level %d times in five minutes, and %d times in the next five", early, late)
	}
}

func TestAllWhomThereIsTimeForGetInWithinSeconds(t *testing.T) {
	m := newModel(func(players float64) float64 { return players / 3000 })
	m.waiting = 2000
	m.run(10)
	if m.waiting > 0 || len(m.levels) > 0 {
		t.Errorf("%d are still waiting, after the levels %v", m.waiting, m.levels)
	}
}

func TestAStallOrASlowMachineTurnsNobodyAway(t *testing.T) {
	m := newModel(crowd)
	m.players = 250
	m.run(5)
	m.Observe(time.Minute, m.players)
	m.run(5)

	slow := newModel(func(float64) float64 { return 3 })
	slow.waiting = 99
	slow.run(30)
	if len(m.levels)+len(slow.levels) > 0 || slow.waiting > 0 {
		t.Errorf("a stall gave the levels %v, and a slow machine %v with %d waiting", m.levels, slow.levels, slow.waiting)
	}
}
