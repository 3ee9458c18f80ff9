package lobby

import (
	"context"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

type fixture struct {
	*Lobby
	t       *testing.T
	logged  strings.Builder
	evicted []string
}

func newFixture(t *testing.T, size int) *fixture {
	f := &fixture{t: t}
	f.Lobby = New(size, slog.New(slog.NewTextHandler(&f.logged, nil)))
	return f
}

// enter returns the place, or nil if none came in a minute, and how long it waited.
func (f *fixture) enter(remote string) (*Visitor, time.Duration) {
	time.Sleep(time.Millisecond)
	began := time.Now()
	ctx, cancel := context.WithTimeout(f.t.Context(), time.Minute)
	defer cancel()
	visitor, _ := f.Enter(ctx, remote, func() { f.evicted = append(f.evicted, remote) })
	return visitor, time.Since(began)
}

func TestTheLongestSilentMakesWayOnceItsGraceIsOver(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := newFixture(t, 3)
		served, _ := f.enter("10.0.0.1:1")
		served.Busy()
		f.enter("10.0.0.1:2")
		f.enter("10.0.0.1:3")
		_, waited := f.enter("10.0.0.1:4")
		if waited < grace-recheck || waited > grace+recheck || !slices.Equal(f.evicted, []string{"10.0.0.1:2"}) {
			t.Errorf("after %v, %v made way", waited, f.evicted)
		}
		if !strings.Contains(f.logged.String(), "closed=10.0.0.1:2") {
			t.Errorf("the log has %q", f.logged.String())
		}
	})
}

func TestBusyPlacesAreNeverTaken(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := newFixture(t, 1)
		served, _ := f.enter("10.0.0.1:1")
		served.Busy()
		if visitor, _ := f.enter("10.0.0.1:2"); visitor != nil {
			t.Error("a full lobby took another")
		}
		time.AfterFunc(time.Second, served.Leave)
		if visitor, _ := f.enter("10.0.0.1:3"); visitor == nil || len(f.evicted) > 0 {
			t.Errorf("got %v, and %v made way", visitor, f.evicted)
		}
	})
}

func TestAFloodFromOneNetworkPushesOutOnlyItself(t *testing.T) {
	for _, flood := range []string{"192.0.2.1:%d", "[2001:db8::%d]:1"} {
		synctest.Test(t, func(t *testing.T) {
			f := newFixture(t, 100)
			f.enter("198.51.100.7:1")
			for i := range 1000 {
				if _, waited := f.enter(fmt.Sprintf(flood, i+1)); waited > 0 {
					t.Fatalf("connection %d held up the queue for %v", i, waited)
				}
			}
			if len(f.evicted) != 901 || slices.Contains(f.evicted, "198.51.100.7:1") {
				t.Errorf("%d made way, the first being %s", len(f.evicted), f.evicted[0])
			}
		})
	}
}
