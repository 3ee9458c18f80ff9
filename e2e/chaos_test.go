//go:build unix

package e2e

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"syscall"
	"testing"
	"time"

	"ridgeline/client/session"
	"ridgeline/internal/testenv"
	"ridgeline/shared/movement"
	"ridgeline/terrain"
)

var chaosSeed = flag.Uint64("chaos-seed", 1, "seeds the order and length of faults")

// fault breaks one part, and returns how to mend it.
type fault struct {
	part, kind string
	cause      func() (mend func())
}

func (f *fleet) faults() []fault {
	all := []fault{
		{"postgres", "crash", func() func() {
			f.crashPostgres()
			return func() { f.startPostgres() }
		}},
		{"postgres", "pause", func() func() {
			f.relay.frozen.Lock()
			return f.relay.frozen.Unlock
		}},
	}
	for _, name := range []string{"login1", "login2", "a", "b"} {
		for _, s := range []syscall.Signal{syscall.SIGKILL, syscall.SIGTERM, syscall.SIGSTOP} {
			all = append(all, fault{name, s.String(), func() func() {
				f.signal(name, s)
				return func() { f.signal(name, syscall.SIGCONT) } // one that has ended is restarted anyway
			}})
		}
	}
	return all
}

// wreak causes every fault once. They overlap, but never in one part.
func (f *fleet) wreak(random *rand.Rand) {
	type broken struct {
		until time.Time
		mend  func()
	}
	waiting := f.faults()
	down := map[string]broken{}
	random.Shuffle(len(waiting), func(i, j int) { waiting[i], waiting[j] = waiting[j], waiting[i] })
	next := time.Now()
	for len(waiting)+len(down) > 0 {
		for part, b := range down {
			if time.Now().After(b.until) {
				b.mend()
				delete(down, part)
			}
		}
		f.supervise(func(name string) bool { return down[name].mend != nil })
		if len(waiting) > 0 && down[waiting[0].part].mend == nil && time.Now().After(next) {
			lasts := time.Duration(500+random.IntN(4000)) * time.Millisecond
			if waiting[0].kind == syscall.SIGSTOP.String() {
				lasts += 7 * time.Second // long enough to lose leases
			}
			f.Logf("%s: %s for %v", waiting[0].part, waiting[0].kind, lasts)
			down[waiting[0].part] = broken{time.Now().Add(lasts), waiting[0].cause()}
			waiting = waiting[1:]
			next = time.Now().Add(time.Duration(2000+random.IntN(3000)) * time.Millisecond)
		}
		time.Sleep(50 * time.Millisecond)
	}
}

// supervise restarts the servers that have ended, but for those that are meant to be down.
func (f *fleet) supervise(leave func(name string) bool) {
	for name, p := range f.running {
		if p.Ended() && !leave(name) {
			f.spawn(name)
		}
	}
}

// roam plays on one server after another until ctx ends. Half the time it joins the next without
// leaving the last.
func roam(ctx context.Context, c session.Config, servers []int64, random *rand.Rand, joined func()) {
	var sessions sync.WaitGroup
	defer sessions.Wait()
	for ctx.Err() == nil {
		c.ServerID = servers[random.IntN(len(servers))]
		attempt, cancel := context.WithTimeout(ctx, 6*time.Second)
		s, err := session.Join(attempt, c)
		cancel()
		if err != nil {
			time.Sleep(200 * time.Millisecond)
			continue
		}
		joined()
		stay := time.Duration(1000+random.IntN(4000)) * time.Millisecond
		leaveAt := time.Now().Add(stay * time.Duration(1+3*random.IntN(2)))
		yaw := movement.Angle(random.Uint64())
		sessions.Go(func() {
			defer s.Close()
			for ctx.Err() == nil && time.Now().Before(leaveAt) {
				if s.Update(time.Now(), hunt(s, yaw)) != nil {
					return
				}
				yaw += 200 // with nobody to hunt, it walks in a circle
				time.Sleep(50 * time.Millisecond)
			}
		})
		time.Sleep(stay)
	}
}

// hunt walks towards an opponent and fires at it, so that there is progress to save. With none in
// sight, it walks the way given.
func hunt(s *session.Session, yaw movement.Angle) movement.Input {
	for _, other := range s.AppendOthers(nil) {
		if other.Team == s.Status().Team || other.Out {
			continue
		}
		eyesToChest := other.Feet.Sub(s.Self().Feet).Sub(terrain.Vec3{Y: 0.65})
		yaw, pitch := movement.Towards(eyesToChest)
		return movement.Input{Buttons: movement.Forward | movement.Fire, Yaw: yaw, Pitch: pitch}
	}
	return movement.Input{Buttons: movement.Forward, Yaw: yaw}
}

func TestRandomFaultsLeaveOneOwnerAndLoseNoAcknowledgedSave(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	const bots = 16
	f := startFleet(t, testenv.WorldFile(t, 513, testenv.Flat, endlessRound), "login1", "login2", "a", "b")
	servers := []int64{f.serverID("a"), f.serverID("b")}
	worlds := &session.WorldCache{}
	ctx, stop := context.WithCancel(t.Context())
	var roaming sync.WaitGroup
	var mu sync.Mutex
	lastJoins := make([]time.Time, bots)
	for i := range bots {
		c := f.account(fmt.Sprint("bot", i))
		c.Worlds = worlds
		roaming.Go(func() {
			roam(ctx, c, servers, rand.New(rand.NewPCG(*chaosSeed, uint64(i))), func() {
				mu.Lock()
				defer mu.Unlock()
				lastJoins[i] = time.Now()
			})
		})
	}
	f.wreak(rand.New(rand.NewPCG(*chaosSeed, bots)))

	mended := time.Now()
	testenv.Eventually(t, "all is running and every bot has joined again", func() bool {
		f.supervise(func(string) bool { return false })
		mu.Lock()
		defer mu.Unlock()
		return !slices.ContainsFunc(lastJoins, mended.After)
	})
	stop()
	roaming.Wait()
	for _, name := range []string{"a", "b"} {
		f.signal(name, syscall.SIGTERM)
		f.running[name].Status(t)
	}
	n := f.audit()
	if n.grants < 4*bots || n.stored < 4*bots || n.grantsWithProgress < 2*bots {
		t.Errorf("too little happened to judge by: %+v", n)
	}
}
