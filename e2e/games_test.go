package e2e

import (
	"os"
	"path/filepath"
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

func TestAFencedServerStartsAfreshAtItsAddress(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	testenv.Must(t, os.Mkdir(filepath.Join(dir, "data"), 0o755))
	testenv.Write(t, dir, "data/game.toml", []byte("game.name = 'pebbles'\ncharacter.starts_with.pebble = 3\nkind.pebble.model = 'stone'"))
	const dale = "name = 'Dale'\ncontent = 'data'\nterrain = {seed = 1, size = 65, height_range = 1}"
	world := testenv.Write(t, dir, "world.toml", []byte(dale))
	s, r := up(t, nil, "--world", world, "--metrics-listen", "127.0.0.1:0")
	apart := ridgelined(t, "game", "--data-dir", s.DataDir, "--name", "apart", "--instance", "old-name", "--world", world)
	apart.Await(t, "is running")
	const listing = "SELECT string_agg(name || ' ' || url, ', ' ORDER BY name) FROM servers"
	before := testenv.Query(t, r.db, listing)
	players := []*player{r.join("Alice", r.serverID("local-1")), r.join("Bob", r.serverID("apart"))}
	r.await("their pebbles are stored", "SELECT sum(count) IS NOT DISTINCT FROM 6 FROM admin.items")

	testenv.Exec(t, r.db, "UPDATE runs SET ended = 'a test ended it'")
	s.Await(t, "starting afresh")
	apart.Await(t, "a test ended it")
	r.await("both have a new run", "SELECT count(*) = 2 FROM runs WHERE ended IS NULL")
	for _, p := range players {
		p.until("the player is back", func() bool {
			return p.session.Stats().Disconnects > 0 && p.session.Reconnecting() == nil && p.carries("pebble")
		})
		p.ticks(2)
	}
	if after := testenv.Query(t, r.db, listing); after != before {
		t.Errorf("the servers were %s, and are %s", before, after)
	}
	r.await("no other instance was made", "SELECT string_agg(name, ' ' ORDER BY name) = 'local-1 old-name' FROM instances")
	if _, scraped := get(t, printedURL(s.Process, "Metrics are at")); !strings.Contains(scraped, `ridgeline_players{server="local-1"}`) {
		t.Error("the new run has no metrics")
	}
	interrupt(t, apart)
	interrupt(t, s.Process)
}
