package loginserver_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"ridgeline/internal/testenv"
	"ridgeline/shared/loginapi"
)

// populated returns a login server with n accounts. Each has a session whose token is its
// number, a character of that number, a position and a lease that has been given back.
func populated(b *testing.B, n int) *fixture {
	b.Helper()
	f := startAlone(b)
	f.exec(fmt.Sprintf(`
		SET LOCAL session_replication_role = replica; -- no triggers
		INSERT INTO accounts (name) SELECT 'player' || n FROM generate_series(1, %d) n;
		INSERT INTO sessions SELECT secret_hash(id::text), id, 'infinity' FROM accounts;
		INSERT INTO characters (account_id, name, xp) SELECT id, name, id %% 1000 FROM accounts ORDER BY id;
		INSERT INTO positions SELECT id, 'w', 1, 2, 3, 0 FROM characters;
		INSERT INTO leases (account_id, character_id) SELECT id, id FROM accounts`, n))
	f.exec("VACUUM ANALYSE")
	f.exec("CHECKPOINT")
	return f
}

// join does all that the login server does for one: a ticket, and its redemption.
func (f *fixture) join(run loginapi.Run, id int64) (loginapi.Grant, error) {
	ticket, err := loginapi.Client{URL: f.public.URL, Token: fmt.Sprint(id)}.Ticket(f.Context(), run.ServerID, id)
	if err != nil {
		return loginapi.Grant{}, err
	}
	return f.game.Redeem(f.Context(), loginapi.Redemption{Run: run, Ticket: ticket.Ticket})
}

func (f *fixture) lastingServer() loginapi.Run {
	defer f.exec("UPDATE servers SET heartbeat_at = 'infinity'")
	return f.server("a", "w")
}

// joinAll joins the first n characters, eight at a time as a game server does.
func (f *fixture) joinAll(run loginapi.Run, n int) []loginapi.Save {
	saves := make([]loginapi.Save, n)
	var next atomic.Int64
	var group errgroup.Group
	for range 8 {
		group.Go(func() error {
			for id := next.Add(1); id <= int64(n); id = next.Add(1) {
				grant, err := f.join(run, id)
				if err != nil {
					return err
				}
				saves[id-1].Lease = grant.Lease
			}
			return nil
		})
	}
	testenv.Must(f, group.Wait())
	return saves
}

func BenchmarkJoins(b *testing.B) {
	const players = 5000
	f := populated(b, players)
	for b.Loop() {
		f.joinAll(f.lastingServer(), players)
	}
	b.ReportMetric(float64(players*b.N)/b.Elapsed().Seconds(), "joins/s")
}

func BenchmarkSave5000(b *testing.B) {
	f := populated(b, 5000)
	batch := loginapi.SaveBatch{Run: f.lastingServer()}
	batch.Saves = f.joinAll(batch.Run, 5000)
	for _, earned := range []bool{false, true} {
		b.Run(fmt.Sprint("earned=", earned), func(b *testing.B) {
			for b.Loop() {
				batch.Seq++
				for i := range batch.Saves {
					batch.Saves[i].Position = &loginapi.Position{X: float32(batch.Seq)}
					if earned {
						stats := map[string]int64{"tags": batch.Seq, "outs": 1, "shots": 9}
						batch.Saves[i].Progress = &loginapi.Progress{XP: batch.Seq, Stats: stats}
					}
				}
				if result, err := f.game.Save(b.Context(), batch); err != nil || len(result.Refused) > 0 {
					b.Fatal(err, len(result.Refused))
				}
			}
		})
	}
}

// BenchmarkAMillionAccounts takes turns between a small database and a large one, and reports
// each call's median latency in the large one, and as a ratio to the small one's.
func BenchmarkAMillionAccounts(b *testing.B) {
	sizes := [2]int{1000, 1_000_000}
	both := [2]*fixture{populated(b, sizes[0]), populated(b, sizes[1])}
	times := map[string]*[2][]time.Duration{"join": {}, "characters": {}, "servers": {}}
	for b.Loop() {
		for i, f := range both {
			run := f.lastingServer()
			id := 1 + rand.Int64N(int64(sizes[i]))
			player := loginapi.Client{URL: f.public.URL, Token: fmt.Sprint(id)}
			for name, call := range map[string]func() error{
				"join":       func() error { _, err := f.join(run, id); return err },
				"characters": func() error { _, err := player.Characters(b.Context()); return err },
				"servers":    func() error { _, err := player.Servers(b.Context()); return err },
			} {
				began := time.Now()
				testenv.Must(b, call())
				times[name][i] = append(times[name][i], time.Since(began))
			}
		}
	}
	median := func(d []time.Duration) float64 { return slices.Sorted(slices.Values(d))[len(d)/2].Seconds() }
	for name, t := range times {
		b.ReportMetric(1000*median(t[1]), name+"-ms")
		b.ReportMetric(median(t[1])/median(t[0]), name+"-ratio")
	}
}
