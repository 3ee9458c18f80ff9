//go:build unix

package e2e

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/url"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"

	"ridgeline/internal/testenv"
)

// botsResult is part of what a load test prints.
type botsResult struct {
	Trades, Handovers, Disconnects int
}

func (r *botsResult) read(t *testing.T, loadtest *testenv.Process) {
	t.Helper()
	testenv.Must(t, json.Unmarshal([]byte(expectSuccess(t, loadtest)), r))
}

// noteOwners keeps a history of who has had each character.
const noteOwners = `
	CREATE TABLE owners (character_id bigint, server_id bigint, since timestamptz DEFAULT now());
	CREATE FUNCTION note_owner() RETURNS trigger LANGUAGE plpgsql AS $$
		BEGIN INSERT INTO owners VALUES (NEW.character_id, NEW.server_id); RETURN NULL; END $$;
	CREATE TRIGGER note_owner AFTER INSERT OR UPDATE OF epoch ON leases FOR EACH ROW EXECUTE FUNCTION note_owner()`

// tradesAcross counts the trades between characters who were on different servers a few seconds before.
const tradesAcross = `
	SELECT count(DISTINCT at) FROM ledger WHERE event = 'trade' AND (
		SELECT count(DISTINCT server_id) FROM unnest(ARRAY[from_id, to_id]) party, LATERAL (
			SELECT server_id FROM owners WHERE character_id = party AND since < at - interval '5 seconds' ORDER BY since DESC LIMIT 1
		) earlier) = 2`

// bazaar is a realm in which bots trade round the corner of four tiles, and of which any part can be broken.
type bazaar struct {
	*fleet
	nats  *testenv.NATSNode
	links []*relay // to the bus, to the login servers and to the database
}

// Faults come in pairs: one of a game server, and one of what it stands on. All the while the front repeats old batches.
func TestRealmFaultItemsAreDoubledByRandomFaults(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	const bots, coins = 40, 200
	random := rand.New(rand.NewPCG(*chaosSeed, 0))
	b := startBazaar(t)
	loadtest := ridgelined(t, "loadtest", "--login", b.LoginURL, "--database-url", b.DatabaseURL, "--realm", "home",
		"--behaviour", "trade", "--bots", fmt.Sprint(bots), "--coins", fmt.Sprint(coins), "--keep", "--duration", "20m", "--json")
	t.Cleanup(func() { _ = loadtest.Process.Kill() }) // it would wait for its bots to tidy up
	b.awaitOnline(bots)
	b.awaitTrades("home")
	b.await("all gifts are delivered", "SELECT count(*) = 0 FROM admin.items WHERE holder_kind = 'mail'")
	stopCounting := b.countCoins(bots * coins)

	above := b.serverFaults()
	below := b.groundFaults()
	order := random.Perm(len(below))
	for round, i := range random.Perm(len(above)) {
		server := above[i]
		ground := below[order[round]]
		t.Logf("%s: %s, and %s: %s", server.part, server.kind, ground.part, ground.kind)
		pair := []fault{server, ground}
		random.Shuffle(2, func(i, j int) { pair[i], pair[j] = pair[j], pair[i] })
		mend := map[string]func(){}
		for _, f := range pair {
			time.Sleep(time.Duration(random.IntN(1500)) * time.Millisecond)
			mend[f.part] = f.cause()
		}
		time.Sleep(time.Duration(500+random.IntN(2500)) * time.Millisecond)
		mend[ground.part]()
		mend[server.part]()
		b.awaitTrades("home")
	}

	b.awaitShares(3)
	b.expectOneOwnerEach(bots)
	testenv.Must(t, loadtest.Process.Signal(os.Interrupt))
	var result botsResult
	result.read(t, loadtest)
	for _, name := range quarters[:3] {
		b.signal(name, syscall.SIGTERM)
	}
	for _, name := range quarters[:3] {
		expectSuccess(t, b.running[name])
	}
	counts := stopCounting()
	if got := testenv.Query(t, b.db, totalCoins); got != fmt.Sprint(bots*coins) {
		t.Errorf("%d coins have become %s", bots*coins, got)
	}
	const events = "SELECT string_agg(n || ' ' || event, ', ') FROM (SELECT event, count(*) n FROM admin.ledger GROUP BY 1) e"
	var across int
	testenv.Must(t, b.db.QueryRow(t.Context(), tradesAcross).Scan(&across))
	t.Logf("%+v; %d trades across servers; %d counts of the coins", result, across, counts)
	t.Log(testenv.Query(t, b.db, events))
	if counts < 200 || result.Handovers < bots || across < 3 {
		t.Error("too little happened to judge by")
	}
	for _, log := range b.logs {
		if strings.Contains(log.String(), "a handler failed") || strings.Contains(log.String(), "panic") {
			t.Error("a game server met a bug of its own")
		}
	}
}

// startBazaar plays Homestead, whose village has a chest for all, on a map that puts that at the corner.
func startBazaar(t *testing.T) *bazaar {
	t.Helper()
	cluster := testenv.StartNATS(t, 1)
	b := &bazaar{fleet: startFleet(t, testenv.WorldFile(t, 2*border, testenv.Flat, "")), nats: cluster.Nodes[0]}
	toBus := startRelay(t, strings.TrimPrefix(b.nats.URL, "nats://"), 0, 0)
	toLogin := startRelay(t, strings.TrimPrefix(b.LoginURL, "http://"), 0, 0)
	b.links = []*relay{toBus, toLogin, b.relay}
	bus := url.URL{Scheme: "nats", User: url.UserPassword(cluster.User, cluster.Password), Host: toBus.address}
	b.loginFlags = []string{"--bus", bus.String()}
	b.flags = []string{"--realm", "home", "--game", "homestead", "--login", "http://" + toLogin.address, "--metrics-listen", "127.0.0.1:0"}
	testenv.Exec(t, b.db, noteOwners)
	b.up("login1")
	b.up("login2")
	b.share(quarters[:3]...)
	return b
}

// busiest returns the game server with the most players, or any if the database is down.
func (b *bazaar) busiest() string {
	name := "a"
	ctx, cancel := context.WithTimeout(b.Context(), time.Second)
	defer cancel()
	_ = b.db.QueryRow(ctx, "SELECT server FROM admin.online GROUP BY 1 ORDER BY count(*) DESC LIMIT 1").Scan(&name)
	return name
}

// serverFaults are mended after the others.
func (b *bazaar) serverFaults() []fault {
	const part = "a game server"
	restart := func(s syscall.Signal) fault {
		return fault{part, s.String(), func() func() {
			name := b.busiest()
			b.signal(name, s)
			return func() {
				b.running[name].Status(b)
				b.up(name)
			}
		}}
	}
	pause := func(kind string, meanwhile func(name string)) fault {
		return fault{part, kind, func() func() {
			name := b.busiest()
			thaw := freeze(b.T, b.running[name])
			return func() {
				meanwhile(name)
				thaw()
			}
		}}
	}
	replaced := func(name string) {
		b.await("others have its tiles", fmt.Sprintf("SELECT bool_and(state = 'running' AND server <> '%s') FROM admin.tiles", name))
		b.awaitTrades("home")
	}
	return []fault{
		restart(syscall.SIGKILL),
		restart(syscall.SIGKILL),
		restart(syscall.SIGTERM),
		restart(syscall.SIGTERM),
		pause("paused for a moment", func(string) {}),
		pause("paused until it is replaced", replaced),
	}
}

func (b *bazaar) groundFaults() []fault {
	slow := func(kind string, delay time.Duration) fault {
		return fault{"every link", kind, func() func() {
			for _, link := range b.links {
				link.lag.Store(int64(delay))
			}
			return func() {
				for _, link := range b.links {
					link.lag.Store(0)
				}
			}
		}}
	}
	faults := []fault{
		slow("slow", 80*time.Millisecond),
		slow("very slow", 700*time.Millisecond),
		{"the bus", "killed", func() func() {
			b.nats.Kill(b)
			return func() { b.nats.Restart(b) }
		}},
	}
	return append(faults, b.outages()...)
}
