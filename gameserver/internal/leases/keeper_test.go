package leases

import (
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"ridgeline/shared/loginapi"
	"ridgeline/shared/protocol"
)

func TestRegisteringOutlastsAnOutageButNotARefusal(t *testing.T) {
	taken := refusal(loginapi.CodeNameTaken)
	for name, c := range map[string]struct {
		failures []error
		want     string
	}{
		"a long outage":                 {slices.Repeat([]error{errOutage}, 1000), ""},
		"a name that comes free":        {slices.Repeat([]error{taken}, 20), ""},
		"an outage, and then that name": {append(slices.Repeat([]error{errOutage}, 100), taken, taken), ""},
		"a name in use":                 {slices.Repeat([]error{taken}, 100), loginapi.CodeNameTaken},
		"a bad key":                     {[]error{refusal(loginapi.CodeBadKey)}, loginapi.CodeBadKey},
	} {
		_, err := register(t, c.failures...)
		if loginapi.CodeOf(err) != c.want || (err == nil) != (c.want == "") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestALeaseIsForgottenOnlyOnceItsReleaseIsStored(t *testing.T) {
	f := start(t)
	lease := f.join(7)
	lease.Save(loginapi.Position{X: 1})
	lease.Release()
	if f.Players() != 0 || f.Find(lease.ResumeToken) != nil {
		t.Error("a released lease is still playing")
	}
	f.script.failures = []error{errOutage}
	f.save()
	saves := f.save()
	if len(saves) != 1 || !saves[0].Release || saves[0].Position.X != 1 {
		t.Fatalf("the retry stored %+v", saves)
	}
	if again := f.save(); again != nil || len(f.held) != 0 {
		t.Errorf("it went on to store %+v, and holds %d", again, len(f.held))
	}
}

// However saves fail or cross with play, the last word on a character is stored, in rising order.
func TestNothingQueuedIsLost(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		f := start(t)
		lease := f.join(7)
		var x float32
		var xp int64
		move := func() {
			x++
			lease.Save(loginapi.Position{X: x})
		}
		earn := func() {
			xp++
			lease.Earn(loginapi.Progress{XP: xp})
		}
		rt.Repeat(map[string]func(*rapid.T){
			"move":          func(*rapid.T) { move() },
			"earn":          func(*rapid.T) { earn() },
			"save":          func(*rapid.T) { f.save() },
			"fail":          func(*rapid.T) { f.script.failures = []error{errOutage} },
			"move mid-save": func(*rapid.T) { f.script.during = move },
			"earn mid-save": func(*rapid.T) { f.script.during = earn },
		})
		f.script.during = nil
		lease.Release()
		if err := f.SignOff(t.Context()); err != nil || !f.script.signedOff {
			rt.Fatalf("signing off gave %v", err)
		}

		var storedX float32
		var storedXP, seq int64
		for _, batch := range f.script.stored {
			if batch.Seq <= seq {
				rt.Fatalf("batch %d came after %d", batch.Seq, seq)
			}
			seq = batch.Seq
			if position := batch.Saves[0].Position; position != nil {
				storedX = position.X
			}
			if progress := batch.Saves[0].Progress; progress != nil {
				storedXP = progress.XP
			}
		}
		if storedX != x || storedXP != xp {
			rt.Fatalf("it stored x %g and xp %d; want %g and %d", storedX, storedXP, x, xp)
		}
	})
}

func TestAnEvictionExplainsMoreThanAHandOver(t *testing.T) {
	f := start(t)
	banned, moved := f.join(7), f.join(8)
	f.script.orders = loginapi.Orders{
		HandOver: []loginapi.Lease{leaseOf(7), leaseOf(8)},
		Evict:    []loginapi.Order{{Lease: leaseOf(7), Code: protocol.CodeBanned}},
	}
	f.heartbeat()
	f.expectRevoked(banned, protocol.CodeBanned)
	f.expectRevoked(moved, protocol.CodeReplaced)
}

func TestAnOrderForAnOlderEpochSparesThePlayer(t *testing.T) {
	f := start(t)
	lease := f.join(7)
	f.script.orders.HandOver = []loginapi.Lease{{CharacterID: 7, Epoch: 0}}
	f.heartbeat()
	f.heartbeat()
	f.expectRevoked(lease, "")
}

func TestALeaseWhoseGrantWasLostIsReleasedAtTheSecondAsking(t *testing.T) {
	f := start(t)
	f.script.orders.HandOver = []loginapi.Lease{leaseOf(7), leaseOf(8)}
	f.heartbeat()
	if saves := f.save(); saves != nil {
		t.Fatalf("at the first asking it stored %+v", saves)
	}
	late := f.join(8)
	f.heartbeat()
	if saves := f.save(); !slices.Equal(saves, []loginapi.Save{{Lease: leaseOf(7), Release: true}}) {
		t.Errorf("at the second it stored %+v", saves)
	}
	f.expectRevoked(late, protocol.CodeReplaced)
}

func TestARefusedSaveWaitsForALaterHeartbeatToGiveTheReason(t *testing.T) {
	f := start(t)
	lease := f.join(7)
	lease.Save(loginapi.Position{})
	f.script.refused = []loginapi.Lease{leaseOf(7)}
	f.script.during = func() { f.save() } // this heartbeat was asked for before the refusal
	f.heartbeat()
	f.expectRevoked(lease, "")
	f.heartbeat()
	f.expectRevoked(lease, protocol.CodeReplaced)
}

func TestAfterASilenceEveryLeaseIsChecked(t *testing.T) {
	f := start(t)
	f.join(7)
	f.heartbeat()
	if saves := f.save(); saves != nil {
		t.Fatalf("an idle character was saved: %+v", saves)
	}
	f.script.failures = []error{errOutage}
	f.heartbeat()
	<-f.time.After(beatTimeout)
	f.heartbeat()
	if saves := f.save(); !slices.Equal(saves, []loginapi.Save{{Lease: leaseOf(7)}}) {
		t.Errorf("after the silence it stored %+v", saves)
	}
}

func TestAMuteFollowsOnlyOrdersNewerThanTheLease(t *testing.T) {
	f := start(t)
	f.script.orders.Mute = []loginapi.Order{{Lease: leaseOf(7), Message: "hush"}}
	var lease *Lease
	f.script.during = func() { lease = f.join(7) }
	var mutes []string
	for range 2 {
		f.heartbeat()
		mutes = append(mutes, lease.Muted())
	}
	f.script.orders.Mute = nil
	f.heartbeat()
	mutes = append(mutes, lease.Muted())
	if !slices.Equal(mutes, []string{"", "hush", ""}) {
		t.Errorf("the mute went %q", mutes)
	}
}

func TestADisownedRunStops(t *testing.T) {
	f := start(t)
	f.script.failures = []error{refusal(loginapi.CodeUnavailable), refusal(loginapi.CodeStaleRun)}
	f.heartbeat()
	if err := f.beat(t.Context()); loginapi.CodeOf(err) != loginapi.CodeStaleRun {
		t.Errorf("got %v", err)
	}
}

func TestCapacityCountsThoseOnTheirWayIn(t *testing.T) {
	f := start(t)
	f.join(7)
	var why protocol.Goodbye
	f.script.during = func() { _, why = f.tryJoin(9) }
	f.join(8).Release()
	if why.Code != protocol.CodeFull {
		t.Errorf("a third was told %#v", why)
	}

	f.room = false
	f.heartbeat()
	if _, why := f.tryJoin(9); why.Code != protocol.CodeFull || *f.script.beats[0].Capacity != 1 {
		t.Errorf("with no room it offers %d and says %#v", *f.script.beats[0].Capacity, why)
	}
	f.room = true
	f.join(9)
}

func TestABusyServerIsListedAsFullUntilItIsNot(t *testing.T) {
	f := start(t)
	f.join(7)
	for _, busy := range []bool{true, false} {
		f.overloaded = busy
		f.heartbeat()
		beat := f.script.beats[len(f.script.beats)-1]
		if full := *beat.Capacity == beat.Players; beat.Busy != busy || full != busy {
			t.Errorf("when busy is %v it says %v, with a capacity of %d", busy, beat.Busy, *beat.Capacity)
		}
	}
}

func TestAJoinWaitsForAHandOverButNotForEver(t *testing.T) {
	f := start(t)
	pending := []error{refusal(loginapi.CodeHandoverPending)}
	f.script.failures = slices.Repeat(pending, 40)
	f.join(7)

	f.script.failures = slices.Repeat(pending, 1000)
	began := f.time.Now()
	_, why := f.tryJoin(8)
	waited := f.time.Now().Sub(began)
	if why.Code != loginapi.CodeHandoverPending || !why.Retry || waited > handoverPatience+time.Second {
		t.Errorf("after %v it said %#v", waited, why)
	}
}
