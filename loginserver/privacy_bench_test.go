package loginserver_test

import (
	"fmt"
	"os"
	"testing"
	"time"

	"ridgeline/internal/testenv"
	"ridgeline/shared/loginapi"
)

// BenchmarkErasure downloads and erases one account after another. Run it fewer times than there are accounts.
func BenchmarkErasure(b *testing.B) {
	f := populated(b, *communitySize)
	records, err := os.ReadFile("testdata/records.sql")
	testenv.Must(b, err)
	f.exec(string(records))
	f.exec("VACUUM ANALYSE")
	f.exec("CHECKPOINT")

	each := func(name string, work func(account int)) {
		b.Run(name, func(b *testing.B) {
			var worst time.Duration
			for account := 1; b.Loop(); account++ {
				began := time.Now()
				work(account)
				worst = max(worst, time.Since(began))
			}
			b.ReportMetric(worst.Seconds()*1000, "worst-ms")
		})
	}
	each("download", func(account int) {
		_, err := loginapi.Client{URL: f.public.URL, Token: fmt.Sprint(account)}.Data(b.Context())
		testenv.Must(b, err)
	})
	each("erase", func(account int) { f.exec(fmt.Sprintf("SELECT admin.erase_account('player%d')", account)) })
}
