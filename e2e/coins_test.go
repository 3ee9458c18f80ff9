//go:build unix

package e2e

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"ridgeline/client/session"
	"ridgeline/internal/testenv"
	"ridgeline/shared/loginapi"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
)

const (
	totalCoins = "SELECT coalesce(sum(count), 0)::bigint FROM admin.items WHERE kind = 'coin'"
	// pastSilence is longer than a server may be silent and still count as live.
	pastSilence = 6 * time.Second
)

// Each round breaks a game server and, meanwhile, a login server or the database. All the while the front repeats old batches.
func TestNoFaultDoublesOrDestroysACoin(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	random := rand.New(rand.NewPCG(*chaosSeed, 0))
	f := startFleet(t, testenv.WorldFile(t, 513, testenv.Flat, ""), "login1", "login2")
	f.flags = []string{"--game", "homestead", "--warning", "0s"}
	total := f.openMarkets("a", "b")
	stopCounting := f.countCoins(total)

	above := f.gameFaults()
	below := f.storageFaults()
	order := random.Perm(len(below))
	for round, i := range random.Perm(len(above)) {
		game := above[i]
		storage := below[order[round]]
		t.Logf("%s: %s, and %s: %s", game.part, game.kind, storage.part, storage.kind)
		time.Sleep(time.Duration(random.IntN(1000)) * time.Millisecond) // anywhere between two saves
		mendGame := game.cause()
		mendStorage := storage.cause()
		mendStorage()
		mendGame()
		f.awaitTrades("a", "b")
	}

	for _, name := range []string{"a", "b"} {
		f.stop(name)
	}
	if counts := stopCounting(); counts < 200 {
		t.Errorf("the coins were counted only %d times", counts)
	}
	if got := testenv.Query(t, f.db, totalCoins); got != fmt.Sprint(total) {
		t.Errorf("%d coins have become %s", total, got)
	}
	const events = "SELECT string_agg(n || ' ' || event, ', ') FROM (SELECT event, count(*) n FROM admin.ledger GROUP BY 1) e"
	t.Log(testenv.Query(t, f.db, events))
}

// openMarkets starts game servers that are full of trading bots, and returns how many coins there are.
func (f *fleet) openMarkets(names ...string) int64 {
	f.Helper()
	const bots, coins = 8, 200
	for _, name := range names {
		f.up(name)
		p := ridgelined(f.T, "loadtest", "--login", f.LoginURL, "--database-url", f.DatabaseURL, "--server", name,
			"--behaviour", "trade", "--bots", fmt.Sprint(bots), "--coins", fmt.Sprint(coins), "--keep", "--duration", "10m")
		f.Cleanup(func() { _ = p.Process.Kill() }) // it would wait for its bots to tidy up
	}
	f.awaitOnline(bots * len(names))
	f.awaitTrades(names...)
	f.await("all gifts are delivered", "SELECT count(*) = 0 FROM admin.items WHERE holder_kind = 'mail'")
	total, err := strconv.ParseInt(testenv.Query(f, f.db, totalCoins), 10, 64)
	testenv.Must(f, err)
	if given := int64(bots * coins * len(names)); total != given {
		f.Fatalf("%d coins were given, and there are %d", given, total)
	}
	return total
}

// awaitTrades waits until coins are traded anew in each of these instances.
func (f *fleet) awaitTrades(instances ...string) {
	f.Helper()
	last := testenv.Query(f, f.db, "SELECT coalesce(max(id), 0) FROM admin.ledger")
	f.await(fmt.Sprint("coins are traded in ", instances), fmt.Sprintf(`
		SELECT count(DISTINCT instance) = %d FROM admin.ledger
		WHERE id > %s AND kind = 'coin' AND from_kind = 'character' AND to_kind = 'character'`, len(instances), last))
}

// countCoins checks the total again and again, until the function that it returns is called. That says how often.
func (f *fleet) countCoins(want int64) (stop func() int) {
	ctx, cancel := context.WithCancel(f.Context())
	var counting sync.WaitGroup
	counts := 0
	counting.Go(func() {
		for last := want; ctx.Err() == nil; time.Sleep(20 * time.Millisecond) {
			var got int64
			if f.db.QueryRow(ctx, totalCoins).Scan(&got) != nil {
				continue // the database is down
			}
			counts++
			if got != want && got != last {
				f.Errorf("%d coins have become %d", want, got)
			}
			last = got
		}
	})
	f.Cleanup(counting.Wait)
	return func() int {
		cancel()
		counting.Wait()
		return counts
	}
}

// gameFaults are mended once the database is back.
func (f *fleet) gameFaults() []fault {
	restart := func(name string, s syscall.Signal) fault {
		return fault{name, s.String(), func() func() {
			f.signal(name, s)
			return func() {
				f.running[name].Status(f)
				f.up(name)
			}
		}}
	}
	pause := func(name, kind string, meanwhile func()) fault {
		return fault{name, kind, func() func() {
			paused := f.running[name]
			fencings := func() int { return strings.Count(paused.Stderr.String(), "run has been ended") }
			before := fencings()
			f.signal(name, syscall.SIGSTOP)
			return func() {
				f.await("it has left the list", "SELECT NOT live FROM admin.servers WHERE name = '"+name+"'")
				meanwhile()
				f.signal(name, syscall.SIGCONT)
				testenv.Eventually(f, "it learns that it is fenced", func() bool { return fencings() > before })
			}
		}}
	}
	return []fault{
		restart("a", syscall.SIGKILL),
		restart("b", syscall.SIGTERM),
		pause("a", "paused while its players spend elsewhere", func() { f.spendElsewhere("a", "b") }),
		pause("b", "paused while another runs its instance", func() {
			f.up("c", "--instance", "b")
			f.spendElsewhere("b", "c")
			f.stop("c")
		}),
	}
}

// outages leave nowhere to save until they are mended, which takes as long as they need to bite.
func (f *fleet) outages() []fault {
	return []fault{
		{"postgres", "crashed", func() func() {
			f.crashPostgres()
			return func() { f.startPostgres() }
		}},
		{"postgres", "paused", func() func() {
			resume := f.pausePostgres()
			return func() {
				time.Sleep(pastSilence)
				resume()
			}
		}},
		{"login1 and login2", "killed", func() func() {
			f.signal("login1", syscall.SIGKILL)
			f.signal("login2", syscall.SIGKILL)
			return func() {
				f.up("login1")
				f.up("login2")
			}
		}},
	}
}

// storageFaults are the outages, and a pause of only one login server.
func (f *fleet) storageFaults() []fault {
	paused := fault{"login2", "paused", func() func() {
		f.signal("login2", syscall.SIGSTOP)
		return func() {
			time.Sleep(pastSilence)
			f.signal("login2", syscall.SIGCONT)
		}
	}}
	return append(f.outages(), paused)
}

// spendElsewhere takes the characters of a silent server to another, where they drop some coins. If the
// first could still store their bags, it would give those back.
func (f *fleet) spendElsewhere(from, to string) {
	f.Helper()
	rows, _ := f.db.Query(f.Context(), `
		WITH held AS (
			SELECT account_id, character_id, gen_random_uuid()::text AS token
			FROM leases l JOIN servers s ON s.id = l.server_id WHERE s.name = $1
		), opened AS (
			INSERT INTO sessions SELECT secret_hash(token), account_id, now() + interval '1 hour' FROM held
		)
		SELECT character_id, token, (SELECT id FROM servers WHERE name = $2) FROM held`, from, to)
	worlds := &session.WorldCache{}
	travellers, err := pgx.CollectRows(rows, func(row pgx.CollectableRow) (session.Config, error) {
		c := session.Config{Login: loginapi.Client{URL: f.LoginURL}, Worlds: worlds}
		err := row.Scan(&c.CharacterID, &c.Login.Token, &c.ServerID)
		return c, err
	})
	testenv.Must(f, err)

	last := testenv.Query(f, f.db, "SELECT max(id) FROM admin.ledger")
	ctx, cancel := context.WithTimeout(f.Context(), time.Minute)
	defer cancel()
	var travelling sync.WaitGroup
	var ids []string
	for _, c := range travellers {
		ids = append(ids, fmt.Sprint(c.CharacterID))
		travelling.Go(func() {
			for ctx.Err() == nil && dropCoins(ctx, c) != nil {
				time.Sleep(200 * time.Millisecond)
			}
		})
	}
	travelling.Wait()
	f.await("their drops are stored", fmt.Sprintf(
		"SELECT count(*) > 0 FROM ledger WHERE id > %s AND to_kind = 'ground' AND from_id = ANY ('{%s}')", last, strings.Join(ids, ",")))
}

// dropCoins joins, drops a coin if it has any, and leaves.
func dropCoins(ctx context.Context, c session.Config) error {
	answered := false
	c.OnOutcome = func(protocol.Outcome) { answered = true }
	s, err := session.Join(ctx, c)
	if err != nil {
		return err
	}
	defer s.Close()
	play := func(until func() bool) {
		for err == nil && ctx.Err() == nil && !until() {
			err = s.Update(time.Now(), movement.Input{})
			time.Sleep(20 * time.Millisecond)
		}
	}
	play(func() bool { return len(s.Bag().Slots) > 0 })
	slot := slices.IndexFunc(s.Bag().Slots, func(stack protocol.Stack) bool { return stack.Kind == s.Catalogue().Number("coin") })
	if err != nil || slot < 0 {
		return err
	}
	_, err = s.Act(protocol.Action{Name: protocol.ActionDrop, From: protocol.Slot{Index: int16(slot)}, Count: 1})
	play(func() bool { return answered })
	return err
}
