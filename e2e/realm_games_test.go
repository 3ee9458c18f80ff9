//go:build unix

package e2e

import (
	"fmt"
	"path/filepath"
	"testing"

	"ridgeline/internal/testenv"
	"ridgeline/shared/protocol"
	"ridgeline/terrain"
)

func TestRealmRefusesLaserTagWithTheReason(t *testing.T) {
	t.Parallel()
	p := ridgelined(t, "game", "--realm", "home", "--game", "lasertag", "--world", testenv.RidgeFile(t),
		"--login", fmt.Sprint("http://", testenv.Listen(t).Addr()), "--key", "unused")
	expectFailure(t, p, "cannot run in a realm, since it has not said that it keeps all lasting state in fields")
}

// named waits until a thing of a name is stored, and returns its id and where it is.
func (r *realm) named(name string) (id int64, at terrain.Vec3) {
	r.Helper()
	testenv.Eventually(r, name+" is stored", func() bool {
		return r.db.QueryRow(r.Context(), "SELECT id, x, z FROM admin.things WHERE name = $1", name).Scan(&id, &at.X, &at.Z) == nil
	})
	return id, at
}

func (r *realm) give(name, kind string, count int) {
	r.Helper()
	testenv.Exec(r, r.db, fmt.Sprintf("SELECT admin.give('%s', '%s', %d)", name, kind, count))
}

func TestRealmRunsAScaffoldedGameWithOneCommand(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	dir := filepath.Join(t.TempDir(), "dale")
	expectSuccess(t, ridgelined(t, "new", dir, "--engine", testenv.Root()))
	program := filepath.Join(t.TempDir(), "dale")
	goIn(t, dir, "build", "-buildvcs=false", "-ldflags=-s -w", "-o", program)
	servers, r := plainUp(t, program, migrated.Copy(t), "--realm", "home", "--game-servers", "3")
	r.awaitShares(3)
	bell, at := r.named("bell")

	// The green is at a corner of four tiles. Of those who start in them, one at least is not on the bell's server.
	var ringer *player
	for i := 0; ringer == nil && i < 4; i++ {
		x, z := float32(border-1+i%2*2), float32(border-1+i/2*2)
		if r.ownerAt(x, z) != r.ownerAt(at.X, at.Z) {
			ringer = r.joinAt("Ann", x, z)
		}
	}
	if ringer == nil {
		t.Fatal("one server has the whole green")
	}
	r.give("Ann", "wood", 1)
	ringer.awaitStack("wood", 1)
	ringer.until("she is by the bell", func() bool {
		ringer.headFor(at)
		way := at.Sub(ringer.report.Feet)
		return max(way.X, -way.X, way.Z, -way.Z) < 2
	})
	ringer.perform(protocol.Action{Name: "ring", Target: bell})
	r.awaitCoins("Ann 1")
	if stats := ringer.stats(); stats.Handovers == 0 || stats.Disconnects > 0 {
		t.Errorf("her connection has these statistics: %+v", stats)
	}
	r.await("the servers have put up one bell between them", "SELECT count(*) = 1 FROM admin.things WHERE kind = 'bell'")
	interrupt(t, servers)
}

// The village is founded in the middle of the map, where the lands of four servers meet.
func TestRealmPlaysHomesteadOverItsBorders(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	const middle = 2 * border
	f := startFrontier(t)
	f.world = testenv.WorldFile(t, 2*middle, testenv.Flat, "[interest]\nview_radius = 50")
	f.flags = append(f.flags, "--game", "homestead")
	f.share(quarters...)
	giver, giverAt := f.named("giver")
	stall, stallAt := f.named("stall")

	ann := f.joinAt("Ann", middle+1, giverAt.Z)
	if server := f.serverOf(ann); server == f.ownerAt(giverAt.X, giverAt.Z) {
		t.Fatalf("%s has both her and the giver, who is at %v", server, giverAt)
	}
	ann.walkTo(giverAt.X+2, giverAt.Z)
	ann.perform(protocol.Action{Name: "talk", Target: giver})
	ann.perform(protocol.Action{Name: "answer", Text: "accept"})
	ann.walkTo(stallAt.X-3, giverAt.Z)
	ann.perform(protocol.Action{Name: protocol.ActionSell, Target: stall, Text: "berries", Count: 3})
	for kind, count := range map[string]int{"wood": 4, "stone": 4, "fibre": 8} {
		f.give("Ann", kind, count)
		ann.awaitStack(kind, count)
	}
	ann.walkTo(giverAt.X+2, giverAt.Z)
	ann.perform(protocol.Action{Name: "talk", Target: giver})
	ann.perform(protocol.Action{Name: "answer", Text: "finish"})
	f.awaitCoins("Ann 8")
	if stats := ann.stats(); stats.Handovers < 3 || stats.Disconnects > 0 {
		t.Errorf("her connection has these statistics: %+v", stats)
	}

	// His bed is so far from the village that no server there knows of it.
	home := terrain.Vec3{X: 2*middle - 20, Z: 2*middle - 20}
	c := f.settle("Bob", home.X, home.Z)
	bob := f.play(c)
	f.give("Bob", "bed", 1)
	bob.perform(protocol.Action{Name: protocol.ActionPlace, From: bob.awaitStack("bed", 1), X: home.X + 2, Z: home.Z})
	bob.perform(protocol.Action{Name: "sleep", Target: bob.awaitThing("bed")})
	bob.leave()
	f.awaitOnline(1)
	testenv.Exec(t, f.db, fmt.Sprintf(`
		UPDATE belongings SET health = 0 WHERE character_id = %d;
		UPDATE positions SET x = 20, z = 20 WHERE character_id = %[1]d`, bob.id))
	bob = f.play(c)
	bob.until("he comes round in his bed, and is handed to its server", func() bool {
		return bob.report.Feet.Sub(home).Len() < 4 && bob.thing("bed") != 0 && bob.session.Stats().Handovers > 0
	})
}
