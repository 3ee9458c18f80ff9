package gameserver

import (
	"context"
	"fmt"
	"math/rand/v2"
	"sync"
	"time"

	"ridgeline/gameserver/internal/leases"
	"ridgeline/gameserver/internal/link"
	"ridgeline/gameserver/internal/sim"
	"ridgeline/shared/movement"
)

const (
	// maxArrivals is how many players can enter in one tick.
	maxArrivals = 64
	// maxCatchUp is how late the world can run and still make the ticks up.
	maxCatchUp = 5 * movement.Tick
)

// arrival is a client that has finished its handshake.
type arrival struct {
	lease   *leases.Lease
	conn    *link.Conn
	resumed bool
}

// run owns the world, and steps it until ctx ends.
func (s *Server) run(ctx context.Context) *sim.Sim {
	w := s.config.World
	simulation := sim.New(sim.Config{
		World: w, Rules: s.config.Rules, Interest: sim.InterestIn(w), Budget: s.config.Budget, Seed: rand.Uint64(),
		Ledger: &s.keeper.Ledger, Lap: s.meters.lap,
	})
	warn := sync.OnceFunc(func() {
		simulation.Announce(fmt.Sprintf("This server is closing in %v. You will be moved to another, if there is one.", s.config.Warning))
	})
	for next := time.Now(); ctx.Err() == nil; {
		s.meters.beginTick()
		s.admit(simulation)
		s.meters.lap("admit")
		if s.keeper.Draining() {
			warn()
		}
		simulation.Step()
		s.meters.endTick(simulation.TakeTally())
		if next = next.Add(movement.Tick); time.Since(next) > maxCatchUp {
			next = time.Now()
		}
		time.Sleep(time.Until(next))
	}
	return simulation
}

func (s *Server) admit(simulation *sim.Sim) {
	for range len(s.arrivals) {
		if a := <-s.arrivals; !a.resumed {
			simulation.Join(a.lease, a.conn)
		} else if !simulation.Resume(a.lease, a.conn) {
			a.conn.Close(goodbyeResumeExpired)
		}
	}
}
