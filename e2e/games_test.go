package e2e

import (
	"strings"
	"testing"

	"ridgeline/internal/testenv"
	"ridgeline/shared/loginapi"
)

// plainUp runs a program's `up` with no --world.
func plainUp(t *testing.T, program, databaseURL string, flags ...string) (*testenv.Process, *realm) {
	t.Helper()
	dir := t.TempDir()
	args := append([]string{"up", "--data-dir", dir, "--listen", "127.0.0.1:0", "--database-url", databaseURL}, flags...)
	p := testenv.Start(t, nil, program, args...)
	p.Await(t, "Ridgeline is running")
	return p, realmAt(t, testenv.AddressesIn(t, dir))
}

// listedGames returns the server list, as NAME=GAME with spaces between.
func (r *realm) listedGames() string {
	r.Helper()
	servers, err := loginapi.Client{URL: r.LoginURL}.Servers(r.Context())
	testenv.Must(r, err)
	var all []string
	for _, s := range servers {
		all = append(all, s.Name+"="+s.Game)
	}
	return strings.Join(all, " ")
}

func TestPlainUpStartsEachGameAndHomesteadKeepsItsThingsWhenStartedAlone(t *testing.T) {
	t.Parallel()
	program := testenv.Program(t, "ridgelined")
	database := migrated.Copy(t)
	both, r := plainUp(t, program, database)
	if got := r.listedGames(); got != "local-1=lasertag local-2=homestead" {
		t.Errorf("the list is %s", got)
	}
	if summary := both.Stdout.String(); !strings.Contains(summary, "local-2:     Homestead in ") {
		t.Errorf("the summary is\n%s", summary)
	}
	r.await("the village is stored", "SELECT EXISTS (SELECT FROM admin.things)")
	interrupt(t, both)
	const countThings = "SELECT count(*) FROM admin.things"
	village := testenv.Query(t, r.db, countThings)

	alone, r := plainUp(t, program, database, "--game", "homestead")
	if got := r.listedGames(); got != "local-1=homestead" {
		t.Errorf("the list is %s", got)
	}
	r.join("Alice", r.serverID("local-1")).ticks(2)
	interrupt(t, alone)
	if now := testenv.Query(t, r.db, countThings); now != village {
		t.Errorf("%s things were stored, and now %s are", village, now)
	}
}

func TestLaserTagIsPlayedInAWorldWithNoTeams(t *testing.T) {
	t.Parallel()
	_, r := up(t, []string{"RIDGELINE_GAME=lasertag"}, "--world", testenv.WorldFile(t, 129, testenv.Flat, ""))
	alice := r.join("Alice", r.serverID("local-1"))
	alice.until("she has a team, and company", func() bool { return alice.session.Status().Team != 0 && len(alice.others()) > 0 })
}
