package gameserver

import (
	"log/slog"
	"os"
	"time"

	"ridgeline/gameserver/internal/sim"
	"ridgeline/gameserver/internal/things"
	"ridgeline/gameserver/rules"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/shared/world"
)

// Rehearsal is a world with no clock, network or database, for testing rules with people whom the test drives, and with
// computer players. It belongs to one goroutine.
type Rehearsal struct {
	world *world.World
	seed  uint64
	sim   *sim.Sim
	now   time.Time
	kept  *kept // a pointer, since a Rehearsal is comparable
}

// kept is what outlasts a restart.
type kept struct {
	vault things.Memory
	seats map[string]*standIn // by name
}

// Rehearse starts the rules. The same seed plays the same game. Close it when done. It panics if the content has a mistake,
// which [CheckContent] would report.
func Rehearse(w *world.World, r rules.Rules, seed uint64) *Rehearsal {
	rehearsal := &Rehearsal{
		world: w,
		seed:  seed,
		now:   time.Date(2030, 1, 1, 12, 0, 0, 0, time.UTC),
		kept:  &kept{seats: map[string]*standIn{}},
	}
	rehearsal.start(r)
	return rehearsal
}

func (r *Rehearsal) start(game rules.Rules) {
	loaded, err := loadContent(r.world, game)
	if err != nil {
		panic(err)
	}
	r.sim = sim.New(sim.Config{
		World:    r.world,
		Rules:    game,
		Interest: sim.InterestIn(r.world),
		Budget:   DefaultBudget,
		Seed:     r.seed,
		Content:  loaded,
		Vault:    &r.kept.vault,
		Now:      func() time.Time { return r.now },
		Log:      slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelWarn})),
	})
}

// Game returns the world as the rules have it.
func (r *Rehearsal) Game() rules.Game { return r.sim.Game() }

// Step plays so many ticks.
func (r *Rehearsal) Step(ticks int) {
	for range ticks {
		r.now = r.now.Add(movement.Tick)
		r.sim.Step()
	}
}

// Wait moves the wall clock on, which is what timers and regrowth go by, and plays one tick.
func (r *Rehearsal) Wait(d time.Duration) {
	r.now = r.now.Add(d)
	r.Step(1)
}

// Restart has everyone leave, and starts new rules in the world as it was stored. People must Join again.
func (r *Rehearsal) Restart(game rules.Rules) {
	r.Close()
	r.start(game)
}

// Close has everyone leave.
func (r *Rehearsal) Close() { r.sim.Close(protocol.Goodbye{}) }
