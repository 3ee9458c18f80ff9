package loginserver

import (
	"context"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"ridgeline/shared/loginapi"
)

// counting returns a list whose one row has the number of the reading, each of which takes so long.
func counting(takes time.Duration) (list *recent[loginapi.Server], reads *int64) {
	reads = new(int64)
	return newRecent(func(context.Context) ([]loginapi.Server, error) {
		time.Sleep(takes)
		*reads++
		return []loginapi.Server{{ID: *reads}}, nil
	}), reads
}

func TestABusyListIsReadAFewTimesASecond(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		list, reads := counting(0)
		for range 10000 { // for ten seconds
			time.Sleep(time.Millisecond)
			_, _ = list.get(t.Context())
		}
		if want := int64(freshReads + 10*time.Second/recentFor); *reads > want || *reads < want-1 {
			t.Errorf("it was read %d times; want %d", *reads, want)
		}
		before := *reads
		list.outdate()
		if rows, _ := list.get(t.Context()); rows[0].ID != before+1 {
			t.Error("an outdated list was given out")
		}
	})
}

func TestThoseWhoWaitForASlowReadingShareTheNext(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		list, reads := counting(3 * time.Second)
		var asking sync.WaitGroup
		for range 1000 {
			time.Sleep(time.Millisecond)
			asking.Go(func() { _, _ = list.get(t.Context()) })
		}
		asking.Wait()
		if *reads != 2 {
			t.Errorf("it was read %d times", *reads)
		}
	})
}
