package leases

import (
	"context"
	"fmt"
	"maps"
	"time"

	"ridgeline/shared/loginapi"
)

const saveInterval = time.Second

func (k *Keeper) keepSaving(ctx context.Context) {
	failing := false
	for k.sleep(ctx, saveInterval, k.saveNow) {
		began := k.clock.Now()
		_, err := k.saveBatch(ctx)
		if err == nil {
			k.mu.Lock()
			k.savedAt = began
			k.mu.Unlock()
		}
		if err != nil && !failing && ctx.Err() == nil {
			k.log.Warn("cannot save characters; they are kept and will be retried", "error", err)
		}
		failing = err != nil
	}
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
		count, err := k.saveBatch(ctx)
		if count == 0 {
			return nil
		}
		if err == nil {
			continue
		}
		retry := transient(err) && k.sleep(ctx, retryInterval, nil)
		if !retry {
			return fmt.Errorf("the last moves of %d characters are not saved: %w", count, err)
		}
	}
}

// saveBatch sends what is unsent and returns how many saves that was.
func (k *Keeper) saveBatch(ctx context.Context) (int, error) {
	leases, saves := k.takeUnsent()
	if len(saves) == 0 {
		return 0, nil
	}
	k.batches++
	result, err := k.login.Save(ctx, loginapi.SaveBatch{Run: k.run, Seq: k.batches, Saves: saves})

	k.mu.Lock()
	defer k.mu.Unlock()
	for i, l := range leases {
		if err != nil {
			l.unsent = true
			l.earned = l.earned || saves[i].Progress != nil
			continue
		}
		if saves[i].Release && k.held[l.grant.Lease] == l {
			delete(k.held, l.grant.Lease)
		}
	}
	for _, lost := range result.Refused {
		l := k.held[lost]
		if l != nil && !l.released && l.refusedAt.IsZero() {
			l.refusedAt = k.clock.Now() // the next heartbeat may know a better reason to give
			k.beatNow.raise()
		}
	}
	return len(saves), err
}

func (k *Keeper) takeUnsent() (leases []*Lease, saves []loginapi.Save) {
	k.Ledger.Lock()
	defer k.Ledger.Unlock()
	k.mu.Lock()
	defer k.mu.Unlock()
	for _, l := range k.held {
		if !l.unsent {
			continue
		}
		if len(saves) == loginapi.MaxSaves {
			k.saveNow.raise()
			break
		}
		save := loginapi.Save{Lease: l.grant.Lease, Release: l.released}
		if l.earned {
			save.Progress = &loginapi.Progress{XP: l.progress.XP, Stats: maps.Clone(l.progress.Stats)}
		}
		if l.placed {
			save.Position = new(l.position)
		}
		l.earned = false
		l.unsent = false
		leases = append(leases, l)
		saves = append(saves, save)
	}
	return leases, saves
}
