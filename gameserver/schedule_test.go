package gameserver

import (
	"slices"
	"testing"
	"time"

	"ridgeline/shared/movement"
)

func TestLateTicksAreMadeUpWithinLimitsAndEveryPeriodIsCounted(t *testing.T) {
	for stall, want := range map[time.Duration][]int{
		time.Millisecond:        {1, 1, 1, 1, 1, 1, 1, 1},
		160 * time.Millisecond:  {1, 3, 0, 0, 1, 1, 1, 1},
		1010 * time.Millisecond: {1, 20, 0, 0, 0, 0, 0, 1},
	} {
		start := time.Unix(0, 0)
		s := schedule{start: start}
		now := start
		var got []int
		for tick := range want {
			got = append(got, s.begin(now))
			if tick == 0 {
				now = now.Add(stall)
			}
			if due := s.next(now); due.After(now) {
				now = due
			}
		}
		if !slices.Equal(got, want) || now.Sub(start)%movement.Tick != 0 {
			t.Errorf("after a tick of %v the periods went %v, until %v; want %v", stall, got, now.Sub(start), want)
		}
	}
}
