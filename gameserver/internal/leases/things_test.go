package leases

import (
	"context"
	"encoding/json"
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"ridgeline/shared/loginapi"
	"ridgeline/shared/protocol"
)

func startWithThings(t *testing.T) *fixture {
	t.Helper()
	f, err := registerInstance(t, "one", &scriptedLogin{})
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func coins(count int) []loginapi.Item { return []loginapi.Item{{Kind: "coin", Count: count}} }

func purse(character int64, count int) loginapi.Changes {
	return loginapi.Changes{Characters: []loginapi.Belongings{{CharacterID: character, Items: coins(count)}}}
}

// book is a change that fills a bundle.
func book(id int64) loginapi.Changes {
	fields := loginapi.Fields{Texts: map[string]string{"text": longText}}
	return loginapi.Changes{Things: []loginapi.Thing{{ID: id, Fields: fields}}}
}

var longText = strings.Repeat("x", bundleBytes)

func TestRegisteringWaitsOutADeadHolderAndLoadsThroughAnOutage(t *testing.T) {
	things := []loginapi.Thing{{ID: 1}, {ID: 2}, {ID: 3}}
	f, err := registerInstance(t, "one", &scriptedLogin{
		scriptedThings: scriptedThings{things: things, absent: []int64{7, 8}},
		failures:       []error{refusal(loginapi.CodeInstanceTaken), nil, nil, errOutage, errOutage},
	})
	if err != nil {
		t.Fatal(err)
	}
	if got := f.TakeStored(); !reflect.DeepEqual(got, loginapi.Stored{FirstID: 1 << 42, Things: things}) {
		t.Errorf("got %+v", got)
	}
	f.join(7)
	if got := f.TakeAbsent(); !slices.Equal(got, []int64{8}) || f.TakeAbsent() != nil {
		t.Errorf("the absent are %v; want, once, only the one who has not come back", got)
	}
}

func TestAServerThatCannotStoreItsThingsIsToldWhy(t *testing.T) {
	for code, words := range map[string]string{loginapi.CodeInstanceTaken: "instance_taken", loginapi.CodeNotFound: "upgrade it"} {
		_, err := registerInstance(t, "one", &scriptedLogin{failures: slices.Repeat([]error{refusal(code)}, 100)})
		if err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("%s: got %v", code, err)
		}
	}
}

func TestABatchWithNoAnswerIsSentAgainUnchanged(t *testing.T) {
	f := startWithThings(t)
	leaver := f.join(1)
	stayer := f.join(2)
	first := f.Store(purse(1, 5))
	leaver.Release()
	f.script.failures = []error{errOutage, refusal(loginapi.CodeNotFound)} // as a login server of the release before answers
	f.save()
	f.Store(purse(2, 1))
	last := f.Store(purse(2, 2))
	stayer.Save(loginapi.Position{X: 1})
	f.save()
	if f.StoredUpTo() >= first {
		t.Error("it counts as stored")
	}
	f.save()
	sent := f.script.sent
	if !reflect.DeepEqual(sent[0], sent[1]) || !reflect.DeepEqual(sent[0], sent[2]) || f.StoredUpTo() != first {
		t.Errorf("stored up to %d by %+v", f.StoredUpTo(), sent)
	}
	f.save()
	next := f.script.sent[3]
	merged := reflect.DeepEqual(next.Changes.Characters, purse(2, 2).Characters)
	if next.Seq != 2 || !merged || len(next.Saves) != 1 || f.StoredUpTo() != last {
		t.Errorf("stored up to %d by %+v", f.StoredUpTo(), next)
	}
}

func TestALongOutageLeavesSmallBatchesAndTheReleaseComesLast(t *testing.T) {
	f := startWithThings(t)
	lease := f.join(1)
	for range 2 * backlogBytes / bundleBytes {
		f.Store(loginapi.Changes{Removed: []int64{99}})
		f.Store(purse(1, 1))
	}
	books := int64(0)
	for ; !f.Backlogged(); books++ {
		f.Store(book(books))
	}
	f.Store(purse(1, 5))
	lease.Release()
	if err := f.SignOff(t.Context()); err != nil || f.Backlogged() {
		t.Fatal(err)
	}
	if books != backlogBytes/bundleBytes || len(f.script.sent) != int(books)+1 {
		t.Fatalf("%d books went in %d batches", books, len(f.script.sent))
	}
	for i, batch := range f.script.sent {
		isLast := i == int(books)
		if batch.Seq != int64(i+1) || (len(batch.Saves) == 1) != isLast {
			t.Errorf("batch %d has the number %d and the saves %v", i, batch.Seq, batch.Saves)
		}
	}
}

func TestALongLedgerIsABacklog(t *testing.T) {
	f := startWithThings(t)
	f.Store(loginapi.Changes{Ledger: make([]loginapi.Entry, backlogEntries-1)})
	before := f.Backlogged()
	f.Store(loginapi.Changes{Ledger: make([]loginapi.Entry, 1)})
	if before || !f.Backlogged() {
		t.Errorf("it was %v, and is %v", before, f.Backlogged())
	}
}

func TestAPositionThatIsNotANumberSpoilsNoBatch(t *testing.T) {
	f := startWithThings(t)
	f.join(1).Save(loginapi.Position{Y: float32(math.Inf(-1))})
	f.Store(loginapi.Changes{Things: []loginapi.Thing{{Position: loginapi.Position{X: float32(math.NaN())}}}})
	f.save()
	if _, err := json.Marshal(f.script.sent[0]); err != nil {
		t.Error(err)
	}
}

// Coins move at random between chests, which come and go, while calls fail at random.
func TestEveryBatchLeavesAStateThatTheWorldWasIn(t *testing.T) {
	for seed := range uint64(20) {
		random := rand.New(rand.NewPCG(seed, 0))
		f := startWithThings(t)
		world := [6]int{100}
		history := map[int64][6]int{f.Store(loginapi.Changes{Things: []loginapi.Thing{{Items: coins(100)}}}): world}
		var database [6]int
		for range 300 {
			if random.IntN(3) > 0 {
				number := f.Store(moveCoins(&world, random))
				history[number] = world
				continue
			}
			if random.IntN(2) == 0 {
				f.script.failures = []error{errOutage}
			}
			before := len(f.script.stored)
			f.save()
			if len(f.script.stored) > before {
				changes := f.script.sent[len(f.script.sent)-1].Changes
				for _, thing := range changes.Things {
					database[thing.ID] = thing.Items[0].Count
				}
				for _, id := range changes.Removed {
					database[id] = 0
				}
			}
			if database != history[f.StoredUpTo()] {
				t.Fatalf("seed %d: the database has %v, and the world had %v", seed, database, history[f.StoredUpTo()])
			}
		}
		if f.StoredUpTo() < 100 {
			t.Errorf("seed %d: only %d changes were stored", seed, f.StoredUpTo())
		}
	}
}

// moveCoins removes a chest that it leaves empty.
func moveCoins(chests *[6]int, random *rand.Rand) (changes loginapi.Changes) {
	pair := random.Perm(len(chests))[:2]
	count := min(chests[pair[0]], random.IntN(60))
	chests[pair[0]] -= count
	chests[pair[1]] += count
	for _, id := range pair {
		if chests[id] == 0 {
			changes.Removed = append(changes.Removed, int64(id))
		} else {
			changes.Things = append(changes.Things, loginapi.Thing{ID: int64(id), Items: coins(chests[id])})
		}
	}
	return changes
}

func TestAFencedRunStopsAndStoresNoMore(t *testing.T) {
	for _, code := range []string{loginapi.CodeFenced, loginapi.CodeBadRequest} {
		f := startWithThings(t)
		f.Store(purse(1, 1))
		f.script.failures = []error{refusal(code)}
		if err := f.keepSaving(t.Context()); !errors.Is(err, ErrFenced) {
			t.Errorf("%s: got %v", code, err)
		}
	}

	f := startWithThings(t)
	f.script.failures = []error{refusal(loginapi.CodeFenced), refusal(loginapi.CodeStaleRun)}
	if err := f.beat(t.Context()); !errors.Is(err, ErrFenced) {
		t.Errorf("got %v", err)
	}
	if err := f.beat(t.Context()); err == nil || errors.Is(err, ErrFenced) {
		t.Errorf("a server that has lost its name got %v", err)
	}
}

func TestMailIsGivenOnceAndOnlyToItsLease(t *testing.T) {
	f := startWithThings(t)
	lease := f.join(1)
	gift := loginapi.Mail{Lease: leaseOf(1), ID: 5, Kind: "coin", Count: 1}
	f.script.orders.Mail = []loginapi.Mail{gift, {Lease: loginapi.Lease{CharacterID: 1}, ID: 6}, {Lease: leaseOf(2), ID: 7}}
	f.heartbeat()
	f.heartbeat()
	if got := lease.TakeMail(); !slices.Equal(got, []loginapi.Mail{gift}) {
		t.Errorf("got %+v", got)
	}
	f.heartbeat()
	if got := lease.TakeMail(); got != nil {
		t.Errorf("then got %+v", got)
	}
}

func TestAGrantThatComesAfterItsLeaseWasGivenBackIsRefused(t *testing.T) {
	f := startWithThings(t)
	f.script.orders.HandOver = []loginapi.Lease{leaseOf(1)}
	f.script.during = func() { // the login server is frozen before it answers
		f.heartbeat()
		f.heartbeat()
		f.save()
	}
	if lease, why := f.tryJoin(1); lease != nil || why.Code != protocol.CodeUnavailable || !f.script.sent[0].Saves[0].Release {
		t.Errorf("got %v, %v", lease, why)
	}
}

func TestHurriedChangesAreStoredWhileTheKeeperRuns(t *testing.T) {
	f := startWithThings(t)
	f.clock = SystemClock{}
	lease := f.join(1)
	f.script.orders.Mail = []loginapi.Mail{{Lease: leaseOf(1), ID: 5}}
	ctx, stop := context.WithCancel(t.Context())
	var running errgroup.Group
	running.Go(func() error { return f.Run(ctx) })
	f.beatNow.raise()

	var last int64
	gotMail := false
	for count := 1; !gotMail || count <= 100; count++ {
		gotMail = gotMail || lease.TakeMail() != nil
		f.Ledger.Lock()
		last = f.Store(purse(1, count))
		f.Ledger.Unlock()
		f.Hurry()
	}
	for f.StoredUpTo() < last {
		time.Sleep(time.Millisecond)
	}
	stop()
	if err := running.Wait(); err != nil {
		t.Fatal(err)
	}
	if got := f.script.sent[len(f.script.sent)-1].Changes.Characters; !reflect.DeepEqual(got, purse(1, int(last)).Characters) {
		t.Errorf("after %d changes, the last batch has %+v", last, got)
	}
}
