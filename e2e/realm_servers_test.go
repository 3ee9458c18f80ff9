//go:build unix

package e2e

import (
	"fmt"
	"syscall"
	"testing"
	"time"

	"ridgeline/internal/testenv"
	"ridgeline/shared/protocol"
	"ridgeline/terrain"
)

// crowdTheCorner puts a player in each tile, near where the four meet.
func (f *frontier) crowdTheCorner() (players []*player) {
	f.Helper()
	for i := range 4 {
		players = append(players, f.joinAt(fmt.Sprint("Settler", i), float32(border-20+i%2*40), float32(border-20+i/2*40)))
	}
	awaitSight(players...)
	return players
}

func TestRealmGivesANewServerAShareAndRestartsAllWithNobodyDisconnected(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	f := startFrontier(t)
	f.share("a", "b")
	players := f.crowdTheCorner()
	chest := players[0].stock(border-20, border-22)
	runner := f.joinAt("Runner", border-12, 60)
	runner.patrol(terrain.Vec3{X: border + 12, Z: 60}, terrain.Vec3{X: border + 12, Z: 140}, terrain.Vec3{X: border - 12, Z: 60})

	began := time.Now()
	f.up("c")
	f.await("it has a tile and a player", `
		SELECT EXISTS (SELECT FROM admin.tiles WHERE server = 'c') AND EXISTS (SELECT FROM admin.online WHERE server = 'c')`)
	expectWithin(t, 30*time.Second, "the new server has its share", time.Since(began))

	for _, name := range []string{"a", "b", "c"} {
		began = time.Now()
		f.stop(name)
		expectWithin(t, 45*time.Second, "a server has handed everything on", time.Since(began))
		f.await("the others have it all", "SELECT bool_and(state = 'running') FROM admin.tiles")
		f.up(name) // the next is stopped at once, as an orchestrator would
	}
	f.awaitShares(3)
	f.awaitOnline(5)
	awaitSight(players...)
	players[0].perform(protocol.Action{Name: protocol.ActionOpen, Target: chest})
	players[0].perform(takeStock)
	players[0].awaitStack("coin", 20)
	for _, p := range append(players, runner) {
		p.expectNeverDisconnected()
	}
}

func TestRealmFaultATileStaysLockedToADeadServer(t *testing.T) {
	t.Parallel()
	f := startFrontier(t)
	f.share(quarters...)
	ann, bob := f.meet()
	chest := ann.stock(border-2, 62)
	f.awaitCoins("Ann 15, Bob 20, thing 5")

	dead := f.serverOf(ann)
	killedAt := time.Now()
	f.signal(dead, syscall.SIGKILL)
	var dealt, back time.Duration
	testenv.Eventually(t, "the tile has a new owner, and the player is back", func() bool {
		if owner := f.ownerAt(border-2, 62); owner == dead || owner == "" {
			dealt = time.Since(killedAt)
			return false
		}
		back = time.Since(killedAt)
		playing := false
		ann.do(func() { playing = ann.session.Stats().Disconnects > 0 && ann.session.Reconnecting() == nil })
		return playing
	})
	expectWithin(t, 10*time.Second, "the tile has a new owner", dealt)
	expectWithin(t, 15*time.Second, "the player is back", back)

	awaitSight(ann, bob)
	bob.walkTo(border-0.5, 61.5)
	bob.perform(protocol.Action{Name: protocol.ActionOpen, Target: chest})
	bob.perform(takeStock)
	f.awaitCoins("Ann 15, Bob 25")
	bob.expectNeverDisconnected()
}
