package leases

import (
	"context"
	"fmt"
	"slices"
	"time"

	"golang.org/x/time/rate"

	"ridgeline/shared/loginapi"
)

// absenceInterval is about how long the things of a deleted character outlast it.
const absenceInterval = 10 * time.Second

// load fetches the instance's things, and who is absent. It keeps trying for as long as the login server is away.
func (k *Keeper) load(ctx context.Context) error {
	warning := rate.Sometimes{Interval: 30 * time.Second}
	for {
		done, err := k.loadPage(ctx)
		switch {
		case done:
			return nil
		case err == nil:
			continue
		case !transient(err) || ctx.Err() != nil:
			return fmt.Errorf("cannot load the world's things: %w", err)
		}
		warning.Do(func() { k.log.Warn("cannot load the world's things yet, and will keep trying", "error", err) })
		k.sleep(ctx, retryInterval, nil)
	}
}

// loadPage reports whether all is loaded.
func (k *Keeper) loadPage(ctx context.Context) (bool, error) {
	request := loginapi.PageRequest{Run: k.run}
	if count := len(k.stored.Things); count > 0 {
		request.After = new(k.stored.Things[count-1].ID)
	}
	page, err := k.login.Load(ctx, request)
	if err != nil {
		return false, err
	}
	k.stored.FirstID = page.FirstID
	k.stored.Things = append(k.stored.Things, page.Things...)
	if len(page.Things) > 0 || k.realm != nil {
		// A silent server could lose its tiles. In a realm, this also reads the clock better than registering did.
		_, err = k.exchange(ctx, loginapi.Heartbeat{Run: k.run})
	}
	if len(page.Things) > 0 || err != nil {
		return false, err
	}
	err = k.askWhoIsAbsent(ctx)
	return err == nil, err
}

// TakeStored returns the world as it was stored when the run began. Only the first call has the things.
// In a realm they are only those that have names, wherever they are.
func (k *Keeper) TakeStored() loginapi.Stored {
	k.mu.Lock()
	defer k.mu.Unlock()
	stored := k.stored
	k.stored.Things = nil
	return stored
}

// Store queues changes, and keeps their slices and maps. Call it with Ledger held; it never waits on the login server.
// It returns a number that StoredUpTo reaches when these and all earlier changes are in the database.
//
// Name only characters that are not released, or were released during this hold of Ledger. Any other may be
// another server's, so the run would be fenced.
func (k *Keeper) Store(changes loginapi.Changes) (number int64) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if !k.storesThings {
		return 0
	}
	k.holdings.release(changes.Released)
	if len(changes.Given)+len(changes.Released) > 0 {
		k.saveNow.raise() // nobody has these until they are stored
	}
	return k.backlog.add(changes)
}

// StoredUpTo returns the highest of Store's numbers that is in the database.
func (k *Keeper) StoredUpTo() int64 { return k.storedUpTo.Load() }

// Hurry has what waits stored now, and not within the second.
func (k *Keeper) Hurry() { k.saveNow.raise() }

// Backlogged reports whether so much waits to be stored that actions should be refused.
func (k *Keeper) Backlogged() bool {
	k.mu.Lock()
	defer k.mu.Unlock()
	return k.backlog.isFull()
}

// TakeAbsent returns the owners of placed things who are deleted or have been away too long. One whose
// things are still stored is named again later.
func (k *Keeper) TakeAbsent() []int64 {
	k.mu.Lock()
	defer k.mu.Unlock()
	absent := k.absent
	k.absent = nil
	if len(absent) == 0 {
		return nil
	}
	back := map[int64]bool{} // since the question was asked
	for lease := range k.held {
		back[lease.CharacterID] = true
	}
	return slices.DeleteFunc(absent, func(owner int64) bool { return back[owner] })
}

// TakeRenamed returns those whom a stored thing knows by an old name. They are named again until none does.
func (k *Keeper) TakeRenamed() []loginapi.Person {
	k.mu.Lock()
	defer k.mu.Unlock()
	renamed := k.renamed
	k.renamed = nil
	return renamed
}

func (k *Keeper) keepAskingWhoIsAbsent(ctx context.Context) {
	for k.sleep(ctx, absenceInterval, nil) {
		err := k.askWhoIsAbsent(ctx)
		if !transient(err) { // heartbeats report an outage
			k.log.Warn("cannot learn whose things have expired", "error", err)
		}
	}
}

func (k *Keeper) askWhoIsAbsent(ctx context.Context) error {
	absent, err := k.login.Absent(ctx, loginapi.AbsenceRequest{Run: k.run, Days: k.absenceDays})
	k.mu.Lock()
	defer k.mu.Unlock()
	k.absent = absent.Owners
	k.renamed = absent.Renamed
	return err
}
