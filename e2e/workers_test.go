package e2e

import (
	"encoding/json"
	"strings"
	"testing"

	"ridgeline/gameserver"
	"ridgeline/gameserver/games/homestead"
	"ridgeline/internal/testenv"
	"ridgeline/shared/world"
)

// workResult is what `ridgelined loadtest --json` adds for the behaviours that need things.
type workResult struct {
	loadResult
	Gathered int    `json:"gathered"`
	Crafted  int    `json:"crafted"`
	Built    int    `json:"built"`
	Trades   int    `json:"trades"`
	Drops    int    `json:"drops"`
	Kept     string `json:"kept"`
}

func (r *realm) loadtest(flags ...string) *testenv.Process {
	r.Helper()
	return ridgelined(r.T, append([]string{"loadtest", "--login", r.LoginURL, "--database-url", r.DatabaseURL, "--json"}, flags...)...)
}

func (r *realm) work(flags ...string) (result workResult) {
	r.Helper()
	bots := r.loadtest(flags...)
	expectSuccess(r.T, bots)
	testenv.Must(r, json.Unmarshal([]byte(bots.Stdout.String()), &result))
	return result
}

// startHomestead puts it second on the list.
func (r *realm) startHomestead() {
	r.Helper()
	r.game(gameserver.Config{Name: "a"})
	r.game(gameserver.Config{Name: "b", Rules: homestead.New(), World: testenv.Load(r, world.Parse, homestead.WorldFile)})
}

func TestGatheringBotsPlayHomestead(t *testing.T) {
	testenv.Long(t)
	r := startRealm(t)
	r.startHomestead()
	got := r.work("--behaviour", "gather", "--bots", "40", "--duration", "35s")
	if got.Bots != 40 || got.Disconnects > 0 || got.Gathered == 0 || got.Crafted == 0 || got.Built == 0 {
		t.Errorf("got %+v", got)
	}
	if left := testenv.Query(t, r.db, "SELECT count(*) FROM accounts"); left != "0" {
		t.Errorf("%s accounts are left", left)
	}
}

func TestTradingBotsEndWithAllTheirCoinsInTheirBags(t *testing.T) {
	testenv.Long(t)
	r := startRealm(t)
	r.startHomestead()
	got := r.work("--behaviour", "trade", "--bots", "10", "--duration", "10s", "--coins", "1000", "--keep")
	if got.Bots != 10 || got.Trades == 0 || got.Drops == 0 || got.Kept == "" {
		t.Errorf("got %+v", got)
	}
	r.await("every coin is stored in a bag", `
		SELECT sum(count) = 10000 AND bool_and(holder_kind = 'character') AND count(DISTINCT count) > 1
		FROM admin.items WHERE kind = 'coin'`)
}

func TestBotsThatNeedThingsSaySoWhereThereAreNone(t *testing.T) {
	r := startRealm(t)
	r.game(gameserver.Config{Name: "a"})
	for words, flags := range map[string][]string{
		"no game server runs one":    {"--behaviour", "gather"},
		`"a" does not run one`:       {"--behaviour", "trade", "--server", "a"},
		"only for --behaviour trade": {"--coins", "5"},
	} {
		bots := r.loadtest(flags...)
		if status := bots.Status(t); status == 0 || !strings.Contains(bots.Stderr.String(), words) {
			t.Errorf("%v ended with %d, and said %q; want %q", flags, status, bots.Stderr.String(), words)
		}
	}
}
