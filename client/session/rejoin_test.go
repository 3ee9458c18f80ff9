package session

import (
	"slices"
	"testing"
	"time"
)

func TestWaitsToReconnectSpreadOverALimitThatDoubles(t *testing.T) {
	limits := map[int]time.Duration{
		0:   firstBackoff,
		1:   2 * firstBackoff,
		3:   8 * firstBackoff,
		5:   longestBackoff,
		100: longestBackoff,
	}
	for attempt, limit := range limits {
		var tenths [10]int
		for range 1000 {
			wait := backoff(attempt)
			if wait < 0 || wait >= limit {
				t.Fatalf("attempt %d waits %v, want under %v", attempt, wait, limit)
			}
			tenths[10*wait/limit]++
		}
		if slices.Max(tenths[:]) > 200 || slices.Min(tenths[:]) < 30 {
			t.Errorf("attempt %d: the waits bunch up, by tenths of %v: %v", attempt, limit, tenths)
		}
	}
}
