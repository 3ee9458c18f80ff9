package e2e

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"testing"
	"time"

	"ridgeline/internal/testenv"
)

var databaseTime = regexp.MustCompile(`"now_us": ?(\d+)`)

// The database's clock is made to seem six minutes ahead of this machine's, which is a quarter of the world's day.
func TestRealmKeepsOneHourByTheDatabasesClockThroughAHandOverAndARestart(t *testing.T) {
	t.Parallel()
	const day, ahead = 24 * time.Minute, 6 * time.Minute
	f := startFrontier(t)
	text, err := os.ReadFile(f.world)
	testenv.Must(t, err)
	testenv.Write(t, filepath.Dir(f.world), filepath.Base(f.world), append(text, "\n[day]\nminutes = 24\n"...))
	login := f.loginProxy(func(string) bool { return false }, func(answer []byte) []byte {
		return databaseTime.ReplaceAllFunc(answer, func(field []byte) []byte {
			now, _ := strconv.ParseInt(string(databaseTime.FindSubmatch(field)[1]), 10, 64) // they are digits
			return fmt.Appendf(nil, `"now_us":%d`, now+ahead.Microseconds())
		})
	})
	expectTheHour := func(p *player, when string) {
		t.Helper()
		now := time.Now()
		want := 24 * float64(now.Add(ahead).UnixMilli()%day.Milliseconds()) / float64(day.Milliseconds())
		p.do(func() {
			if got := p.session.Hour(now); math.Abs(math.Remainder(got-want, 24)) > 0.05 {
				t.Errorf("%s the hour is %.3f, not %.3f", when, got, want)
			}
		})
	}

	f.up("first", "--login", login)
	f.awaitShares(1)
	ann := f.joinAt("Ann", 20, 20)
	expectTheHour(ann, "on the first server")

	f.up("second", "--login", login)
	f.awaitShares(2)
	f.stop("first")
	testenv.Eventually(t, "she is on the second", func() bool { return f.serverOf(ann) == "second" })
	ann.ticks(5)
	expectTheHour(ann, "after a hand-over")
	ann.leave()

	f.stop("second")
	f.up("third", "--login", login)
	f.awaitShares(1)
	expectTheHour(f.joinAt("Bob", 20, 20), "after the whole realm has restarted")
}
