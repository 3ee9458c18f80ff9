package loginserver_test

import (
	"crypto/rand"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"ridgeline/internal/testenv"
	"ridgeline/shared/loginapi"
)

// BenchmarkLargeRealm makes the calls of a realm of 64 servers, 4,096 tiles and 100,000 players, one at a time.
// It reports the CPU that PostgreSQL's sessions take for each.
func BenchmarkLargeRealm(b *testing.B) {
	const servers, players, passes = 64, 100_000, 12
	f := populated(b, players)
	members := f.largeRealm(servers)
	f.exec(`UPDATE leases SET (server_id, run) = (SELECT id, run FROM servers WHERE name = 's' || character_id % 64);
		UPDATE positions SET world = 'vale'`)
	f.exec("VACUUM ANALYSE")
	turn := 0
	measure := func(name string, calls int, work func(m *member)) {
		b.Run(name, func(b *testing.B) {
			before := f.databaseCPU()
			for b.Loop() {
				turn++
				work(members[turn%servers])
			}
			b.ReportMetric((f.databaseCPU()-before).Seconds()*1000/float64(b.N*calls), "db-ms/call")
		})
	}

	const noDeal = "UPDATE realms SET dealt_at = 'infinity'"
	f.exec(noDeal)
	measure("heartbeat", 1, func(m *member) { m.report() })
	measure("heartbeat and deal", 1, func(m *member) {
		f.exec("UPDATE realms SET dealt_at = '-infinity'")
		m.report()
	})
	f.exec(noDeal)

	leases := map[*member][]loginapi.Lease{}
	for id := range int64(players) {
		m := members[(id+1)%servers]
		leases[m] = append(leases[m], loginapi.Lease{CharacterID: id + 1})
	}
	measure("saved position", players/servers, func(m *member) {
		var saves []loginapi.Save
		for _, lease := range leases[m] {
			saves = append(saves, loginapi.Save{Lease: lease, Position: &loginapi.Position{X: float32(turn)}})
		}
		m.store(loginapi.Changes{}, saves...)
	})
	// Each is in a batch of its own, as when it is hurried, and has a bag of ten stacks.
	measure("hand-over", passes, func(m *member) {
		next := members[(turn+1)%servers]
		for _, lease := range leases[m][:passes] {
			bag := loginapi.Belongings{CharacterID: lease.CharacterID}
			for slot := range 10 {
				bag.Items = append(bag.Items, loginapi.Item{Slot: slot, Kind: "wood", Count: 1})
			}
			save := loginapi.Save{Lease: lease, Position: &loginapi.Position{}, Release: true, Ticket: rand.Text()}
			m.store(purses(bag), save)
			grant, err := next.take(save.Ticket)
			testenv.Must(b, err)
			leases[next] = append(leases[next], grant.Lease)
		}
		leases[m] = leases[m][passes:]
	})
}

// largeRealm returns servers that have 64 tiles each, with 24 players in each tile.
func (f *fixture) largeRealm(servers int) (members []*member) {
	for i := range servers {
		r := joining(fmt.Sprint("s", i))
		r.Capacity = 5000
		r.Joining.Cols = 64
		r.Joining.Rows = servers
		m := f.joinRealm(r)
		for x := range r.Joining.Cols {
			m.loads = append(m.loads, loginapi.TileLoad{Tile: loginapi.Tile{X: x, Z: i}, Players: 24})
		}
		members = append(members, m)
	}
	testenv.Eventually(f, "a share for each server", func() bool {
		for _, m := range members {
			f.exec("UPDATE realms SET steady_since = now()")
			m.report()
			m.obey()
		}
		return f.query("SELECT count(DISTINCT server) FROM admin.tiles") == fmt.Sprint(servers) && f.query(isSettled) == "true"
	})
	return members
}

func (f *fixture) databaseCPU() (sum time.Duration) {
	sessions := f.query(`SELECT string_agg(pid::text, ' ') FROM pg_stat_activity
		WHERE datname = current_database() AND usename IS NOT NULL`)
	for pid := range strings.FieldsSeq(sessions) {
		counters, err := os.ReadFile("/proc/" + pid + "/schedstat")
		testenv.Must(f, err)
		var running time.Duration
		_, err = fmt.Sscan(string(counters), &running)
		testenv.Must(f, err)
		sum += running
	}
	return sum
}
