package gameserver

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime/debug"
	"sync"
	"time"

	"ridgeline/gameserver/internal/governor"
	"ridgeline/gameserver/internal/leases"
	"ridgeline/gameserver/internal/link"
	"ridgeline/gameserver/internal/sim"
)

const (
	// maxArrivals is how many players can enter in one tick.
	maxArrivals = 64
	// admitTime bounds what they add to it. Finding room in a crowded base can take a millisecond each.
	admitTime = 5 * time.Millisecond
)

// arrival is a client that has finished its handshake.
type arrival struct {
	lease   *leases.Lease
	conn    *link.Conn
	resumed bool
	crossed bool // from another server of the realm
}

// run owns the world: it steps it until the server stops, and then has everyone saved.
func (s *Server) run() error {
	w := s.config.World
	schedule := schedule{start: time.Now()}
	if s.bus != nil {
		schedule = joinSchedule(s.keeper.RealmStart(), time.Now())
	}
	simulation := sim.NewUnstarted(sim.Config{
		World:    w,
		Interest: sim.InterestIn(w),
		Budget:   s.config.Budget,
		Seed:     rand.Uint64(),
		Content:  s.content,
		Vault:    s.keeper,
		Log:      s.config.Log,
		Realm:    s.realmConfig(schedule.tick()),
		Desk:     s.desk,
		Ledger:   &s.keeper.Ledger,
		Lap:      s.meters.lap,
	})
	playErr := s.guard(simulation, func() {
		simulation.Start(s.config.Rules)
		s.play(simulation, &schedule)
	})
	s.stop(goodbyeShutdown)

	s.admitting.Lock() // every handshake has now given up or queued its arrival
	defer s.admitting.Unlock()
	finish := func() {
		s.admit(simulation, math.MaxInt64)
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

func (s *Server) play(simulation *sim.Sim, schedule *schedule) {
	warn := sync.OnceFunc(func() {
		simulation.Announce(fmt.Sprintf("This server is closing in %v. You will be moved to another, if there is one.", s.config.Warning))
	})
	var load governor.Governor
	handedOn := sync.OnceFunc(func() { close(s.handedOn) })
	for s.serving.Err() == nil {
		began := time.Now()
		s.meters.beginTick()
		arrived := s.admit(simulation, admitTime)
		s.meters.lap("admit")
		if s.warning.Load() {
			warn()
		}
		for _, line := range s.keeper.TakeAnnouncements() {
			simulation.Announce(line)
		}
		periods := schedule.begin(began)
		if s.bus == nil {
			simulation.StepAfter(periods)
		} else {
			simulation.StepTo(schedule.tick(), periods)
			schedule.slew(s.keeper.RealmStart())
			s.meters.countRealm(simulation.TakeRealmTally())
			if simulation.HandedOn() {
				handedOn()
			}
		}
		s.meters.endTick(simulation.TakeTally())
		s.govern(&load, simulation, time.Since(began), arrived)
		time.Sleep(time.Until(schedule.next(time.Now())))
	}
}

// govern sheds load, or takes it on again, by how long the last tick took.
func (s *Server) govern(load *governor.Governor, simulation *sim.Sim, work time.Duration, arrived int) {
	before := load.Level()
	players := simulation.Players()
	load.Observe(work, players)
	level := load.Level()
	simulation.SetStrain(level.Strain())
	s.entrance.update(arrived, players, load.Limit(), level >= governor.Busy)
	s.meters.load.Set(load.Load())
	s.meters.shedding.Set(float64(level))
	switch {
	case level > before:
		s.config.Log.Warn("ticks are running over; add cores or another server", "now", level, "players", players)
	case level < before:
		s.config.Log.Info("ticks have time to spare again", "now", level, "players", players)
	}
}

// admit brings in those who are waiting, for up to so long. It returns how many were newcomers.
func (s *Server) admit(simulation *sim.Sim, most time.Duration) (newcomers int) {
	began := time.Now()
	for range len(s.arrivals) {
		a := <-s.arrivals
		switch {
		case a.crossed:
			simulation.Arrive(a.lease, a.conn)
		case !a.resumed:
			player, _ := simulation.Join(a.lease, a.conn)
			for _, line := range s.keeper.Greeting() {
				player.Tell(line)
			}
			newcomers++
		case !simulation.Resume(a.lease, a.conn):
			a.conn.Close(goodbyeResumeExpired)
		}
		if time.Since(began) > most {
			break
		}
	}
	return newcomers
}
