package leases

import (
	"context"
	"fmt"
	"time"

	"ridgeline/shared/loginapi"
)

const saveInterval = time.Second

func (k *Keeper) keepSaving(ctx context.Context) {
	failing := false
	for sleep(ctx, saveInterval, k.saveNow) {
		began := time.Now()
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
	return time.Since(k.savedAt)
}

// saveAll retries until nothing is unsent or ctx ends.
func (k *Keeper) saveAll(ctx context.Context) error {
	for {
		n, err := k.saveBatch(ctx)
		if n == 0 {
			return nil
		}
		if err != nil && (!transient(err) || !sleep(ctx, retryInterval, nil)) {
			return fmt.Errorf("the last moves of %d characters are not saved: %w", n, err)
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
			continue
		}
		if l.progress == saves[i].Progress {
			l.progress = nil
		}
		if saves[i].Release && k.held[l.grant.Lease] == l {
			delete(k.held, l.grant.Lease)
		}
	}
	for _, lost := range result.Refused {
		if l := k.held[lost]; l != nil && !l.released && l.refusedAt.IsZero() {
			l.refusedAt = time.Now() // the next heartbeat may know a better reason to give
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
		save := loginapi.Save{Lease: l.grant.Lease, Release: l.released, Progress: l.progress}
		if l.placed {
			save.Position = new(l.position)
		}
		l.unsent = false
		leases, saves = append(leases, l), append(saves, save)
	}
	return leases, saves
}
