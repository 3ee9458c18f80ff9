package gameserver

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"runtime/debug"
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

// run owns the world: it steps it until the server stops, and then has everyone saved.
func (s *Server) run() error {
	w := s.config.World
	simulation := sim.New(sim.Config{
		World:    w,
		Interest: sim.InterestIn(w),
		Budget:   s.config.Budget,
		Seed:     rand.Uint64(),
		Ledger:   &s.keeper.Ledger,
		Lap:      s.meters.lap,
	})
	playErr := s.guard(simulation, func() {
		simulation.Start(s.config.Rules)
		s.play(simulation)
	})
	s.stop(goodbyeShutdown)

	s.admitting.Lock() // every handshake has now given up or queued its arrival
	defer s.admitting.Unlock()
	finish := func() {
		s.admit(simulation)
		simulation.Close(goodbyeShutdown)
	}
	finishErr := s.guard(simulation, finish)
	if finishErr != nil {
		finish() // now without the rules
	}
	return cmp.Or(playErr, finishErr)
}

// guard turns a panic in the rules into an error, so that the players can still be saved.
func (s *Server) guard(simulation *sim.Sim, work func()) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			s.config.Log.Error("the game panicked; saving everyone and stopping", "panic", cause, "stack", string(debug.Stack()))
			simulation.DropRules()
			err = fmt.Errorf("the game panicked: %v; the log has the stack", cause)
		}
	}()
	work()
	return nil
}

func (s *Server) play(simulation *sim.Sim) {
	warn := sync.OnceFunc(func() {
		simulation.Announce(fmt.Sprintf("This server is closing in %v. You will be moved to another, if there is one.", s.config.Warning))
	})
	next := time.Now()
	for s.serving.Err() == nil {
		s.meters.beginTick()
		s.admit(simulation)
		s.meters.lap("admit")
		if s.keeper.Draining() {
			warn()
		}
		simulation.Step()
		s.meters.endTick(simulation.TakeTally())
		next = next.Add(movement.Tick)
		if time.Since(next) > maxCatchUp {
			next = time.Now()
		}
		time.Sleep(time.Until(next))
	}
}

func (s *Server) admit(simulation *sim.Sim) {
	for range len(s.arrivals) {
		a := <-s.arrivals
		if !a.resumed {
			simulation.Join(a.lease, a.conn)
		} else if !simulation.Resume(a.lease, a.conn) {
			a.conn.Close(goodbyeResumeExpired)
		}
	}
}
