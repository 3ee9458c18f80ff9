package leases

import (
	"context"
	"fmt"
	"maps"
	"time"

	"ridgeline/shared/loginapi"
)

const saveInterval = time.Second

// keepSaving fails only if the run can store no more.
func (k *Keeper) keepSaving(ctx context.Context) error {
	failing := false
	for k.sleep(ctx, saveInterval, k.saveNow) {
		_, err := k.saveBatch(ctx)
		if k.endsRun(err) {
			return fmt.Errorf("%w: %w", ErrFenced, err)
		}
		if err != nil && !failing && ctx.Err() == nil {
			k.log.Warn("cannot save characters; they are kept and will be retried", "error", err)
		}
		failing = err != nil
		if failing && k.storesThings {
			k.sleep(ctx, retryInterval, nil) // however often Hurry is called
		}
	}
	return nil
}

// endsRun reports whether a batch of changes has been refused for good. None that follows it could be stored.
func (k *Keeper) endsRun(err error) bool {
	code := loginapi.CodeOf(err)
	return k.storesThings && (code == loginapi.CodeFenced || code == loginapi.CodeBadRequest)
}

// SaveLag returns the longest that anything queued can have waited to be stored.
func (k *Keeper) SaveLag() time.Duration {
	k.mu.Lock()
	defer k.mu.Unlock()
	return k.clock.Now().Sub(k.savedAt)
}

// saveAll retries until nothing is unsent or ctx ends.
func (k *Keeper) saveAll(ctx context.Context) error {
	for {
		sent, err := k.saveBatch(ctx)
		if sent.isEmpty() {
			return nil
		}
		if err == nil {
			continue
		}
		if transient(err) && k.sleep(ctx, retryInterval, nil) {
			continue
		}
		if k.storesThings {
			return fmt.Errorf("the last changes to characters and things are not saved: %w", err)
		}
		return fmt.Errorf("the last moves of %d characters are not saved: %w", len(sent.saves), err)
	}
}

// batch is what one call stores.
type batch struct {
	seq     int64
	leases  []*Lease
	saves   []loginapi.Save // one for each of the leases
	bundle  *bundle         // nil if there are no changes
	takenAt time.Time       // zero if it left something behind
}

func (b *batch) isEmpty() bool { return len(b.saves) == 0 && b.bundle == nil }

// saveBatch sends the next batch, and returns it.
func (k *Keeper) saveBatch(ctx context.Context) (*batch, error) {
	b := k.inFlight
	if b == nil {
		b = k.takeBatch()
	} else {
		defer k.hurryUnlessInFlight()
	}
	result, err := k.send(ctx, b)

	k.mu.Lock()
	defer k.mu.Unlock()
	k.inFlight = nil
	k.saveFailed = err != nil
	switch {
	case err == nil:
		k.settle(b, result)
	case k.storesThings:
		// It may have been stored, and a character that it released may be another server's by now.
		// Only under the same number can the database tell that it must not be stored again.
		k.inFlight = b
	default:
		for i, l := range b.leases {
			l.unsent = true
			l.earned = l.earned || b.saves[i].Progress != nil
		}
	}
	return b, err
}

// hurryUnlessInFlight has what gathered behind a batch that was held up follow it at once.
func (k *Keeper) hurryUnlessInFlight() {
	if k.inFlight == nil {
		k.saveNow.raise()
	}
}

func (k *Keeper) send(ctx context.Context, b *batch) (loginapi.SaveResult, error) {
	if b.isEmpty() {
		return loginapi.SaveResult{}, nil
	}
	saves := loginapi.SaveBatch{Run: k.run, Seq: b.seq, Saves: b.saves}
	if !k.storesThings {
		return k.login.Save(ctx, saves)
	}
	return k.login.Store(ctx, loginapi.ChangeBatch{SaveBatch: saves, Changes: b.bundle.changes()})
}

// settle notes that a batch is stored.
func (k *Keeper) settle(b *batch, result loginapi.SaveResult) {
	if !b.takenAt.IsZero() {
		k.savedAt = b.takenAt
	}
	if b.bundle != nil {
		k.backlog.dropFirst()
		k.storedUpTo.Store(b.bundle.upTo)
	}
	for i, l := range b.leases {
		if b.saves[i].Release && k.held[l.grant.Lease] == l {
			delete(k.held, l.grant.Lease)
		}
		if b.saves[i].Ticket != "" {
			l.passed.Store(true)
		}
	}
	for _, lost := range result.Refused {
		l := k.held[lost]
		if l != nil && !l.released && l.refusedAt.IsZero() {
			l.refusedAt = k.clock.Now() // the next heartbeat may know a better reason to give
			k.beatNow.raise()
		}
	}
}

func (k *Keeper) takeBatch() *batch {
	k.Ledger.Lock()
	defer k.Ledger.Unlock()
	k.mu.Lock()
	defer k.mu.Unlock()
	b := &batch{bundle: k.backlog.sealFirst()}
	if len(k.backlog.bundles) > 1 {
		k.saveNow.raise() // releases wait for the last bundle, which may have their characters' items
	} else {
		b.takenAt = k.clock.Now()
		b.leases, b.saves = k.takeUnsent()
	}
	if !b.isEmpty() {
		k.batches++
		b.seq = k.batches
	}
	return b
}

func (k *Keeper) takeUnsent() (leases []*Lease, saves []loginapi.Save) {
	for _, l := range k.held {
		if !l.unsent {
			continue
		}
		if len(saves) == loginapi.MaxSaves {
			k.saveNow.raise()
			break
		}
		save := loginapi.Save{Lease: l.grant.Lease, Release: l.released, Ticket: l.ticket}
		if l.earned {
			save.Progress = &loginapi.Progress{XP: max(l.progress.XP, 0), Stats: maps.Clone(l.progress.Stats)}
		}
		if l.placed && isFinite(l.position) {
			save.Position = new(l.position)
		}
		l.earned = false
		l.unsent = false
		leases = append(leases, l)
		saves = append(saves, save)
	}
	return leases, saves
}
