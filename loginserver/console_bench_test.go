package loginserver_test

import (
	"flag"
	"fmt"
	"net/http"
	"os"
	"testing"
	"time"

	"ridgeline/internal/testenv"
)

var communitySize = flag.Int("accounts", 1_000_000, "how many accounts BenchmarkConsole and BenchmarkErasure have")

// BenchmarkConsole times each page, with ten visits for each account and one account in fifty playing in a realm of 4 km.
func BenchmarkConsole(b *testing.B) {
	f := startAlone(b)
	var members []*member
	for _, name := range []string{"a", "b", "c", "d"} {
		r := joining(name)
		r.World = "vale"
		r.Joining.Cols = 32
		r.Joining.Rows = 32
		members = append(members, f.joinRealm(r))
	}
	f.deal(members...)
	fill, err := os.ReadFile("testdata/community.sql")
	testenv.Must(b, err)
	f.exec(fmt.Sprintf("SET LOCAL community.accounts = %d; %s", *communitySize, fill))
	f.exec("VACUUM ANALYZE")
	admin := f.official("Ada", "admin")

	for _, path := range []string{
		"", "online", "online?n=500000", "map", "search?name=p", "search?name=player777", "search?name=10.0.0.1",
		"account?name=player1", "account?name=player777", "reports", "reports?closed", "report?n=1", "servers", "access",
		"audit", "audit?n=5000", "audit?name=player1",
	} {
		b.Run("/admin/"+path, func(b *testing.B) {
			var worst time.Duration
			for b.Loop() {
				began := time.Now()
				status, page := admin.request(http.MethodGet, path, "")
				worst = max(worst, time.Since(began))
				if status != http.StatusOK {
					b.Fatal(textOf(page))
				}
			}
			b.ReportMetric(worst.Seconds()*1000, "worst-ms")
		})
	}
}
