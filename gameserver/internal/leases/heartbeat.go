package leases

import (
	"context"
	"fmt"
	"time"

	"ridgeline/shared/loginapi"
)

const (
	beatInterval = time.Second
	// beatTimeout is short of the five seconds after which a server counts as dead.
	beatTimeout = 3 * time.Second
)

func (k *Keeper) heartbeat(ctx context.Context) error {
	heardAt, failing := time.Now(), false
	for sleep(ctx, beatInterval, k.beatNow) {
		orders, err := k.beat(ctx)
		switch {
		case ctx.Err() != nil: // stopping
		case err == nil:
			if failing {
				k.log.Info("the login server is back")
			}
			k.obey(orders, time.Since(heardAt) > beatTimeout)
			heardAt = time.Now()
		case !transient(err):
			return fmt.Errorf("the login server refused a heartbeat: %w", err)
		case !failing:
			k.log.Warn("the login server is not answering; play goes on and saves wait", "error", err)
		}
		failing = err != nil
	}
	return nil
}

func (k *Keeper) beat(ctx context.Context) (loginapi.Orders, error) {
	ctx, cancel := context.WithTimeout(ctx, beatTimeout)
	defer cancel()
	k.mu.Lock()
	players := len(k.playing)
	k.mu.Unlock()
	return k.login.Heartbeat(ctx, loginapi.Heartbeat{Run: k.run, Players: players})
}

// obey carries out orders. After a silence, any lease may have been taken
// without asking; saving them all finds out which.
func (k *Keeper) obey(orders loginapi.Orders, afterSilence bool) {
	k.mu.Lock()
	defer k.mu.Unlock()
	for _, wanted := range orders.HandOver {
		switch l := k.held[wanted]; {
		case l == nil: // the answer to its redemption was lost
			k.held[wanted] = &Lease{grant: loginapi.Grant{Lease: wanted}, released: true, unsent: true}
			k.saveNow.raise()
		case !l.released:
			l.revoke(goodbyeReplaced)
		}
	}
	if afterSilence {
		for _, l := range k.held {
			l.unsent = true
		}
		k.saveNow.raise()
	}
}
