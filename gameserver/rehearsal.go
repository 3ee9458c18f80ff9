package gameserver

import (
	"ridgeline/gameserver/internal/sim"
	"ridgeline/gameserver/rules"
	"ridgeline/shared/protocol"
	"ridgeline/shared/world"
)

// Rehearsal is a world with no clock, network or database, for testing rules with computer
// players. It belongs to one goroutine.
type Rehearsal struct{ sim *sim.Sim }

// Rehearse starts the rules. The same seed plays the same game. Close it when done.
func Rehearse(w *world.World, r rules.Rules, seed uint64) *Rehearsal {
	return &Rehearsal{sim.New(sim.Config{World: w, Rules: r, Interest: sim.InterestIn(w), Budget: DefaultBudget, Seed: seed})}
}

// Step plays so many ticks.
func (r *Rehearsal) Step(ticks int) {
	for range ticks {
		r.sim.Step()
	}
}

// Close has everyone leave.
func (r *Rehearsal) Close() { r.sim.Close(protocol.Goodbye{}) }
