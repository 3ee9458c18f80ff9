package commands

import (
	"context"
	"fmt"
	"os"
	"sync/atomic"
	"time"

	"golang.org/x/term"

	"ridgeline/host/internal/worldtool"
)

// patiently runs a job that cannot be cancelled. Once it has taken a second, its progress goes to
// standard error. Ctrl-C abandons it.
func patiently(ctx context.Context, first string, job func(worldtool.Progress) error) error {
	var doing atomic.Pointer[string]
	doing.Store(&first)
	done := make(chan error, 1)
	began := time.Now()
	go func() {
		done <- job(func(stage string, share float64) {
			if share > 0 {
				stage = fmt.Sprintf("%s, %.0f%%", stage, 100*share)
			}
			doing.Store(&stage)
		})
	}()
	end := "\n"
	if term.IsTerminal(int(os.Stderr.Fd())) {
		end = "\033[K\r" // each report replaces the last
		defer fmt.Fprint(os.Stderr, end)
	}
	seconds := time.Tick(time.Second)
	for {
		select {
		case err := <-done:
			return err
		case <-ctx.Done():
			return ctx.Err()
		case <-seconds:
			fmt.Fprintf(os.Stderr, "%.0f s: %s%s", time.Since(began).Seconds(), *doing.Load(), end)
		}
	}
}
