package leases

import (
	"context"
	"fmt"
	"time"

	"ridgeline/internal/descriptors"
	"ridgeline/shared/loginapi"
	"ridgeline/shared/protocol"
)

const (
	beatInterval = time.Second
	// beatTimeout is short of the five seconds after which a server counts as dead.
	beatTimeout = 3 * time.Second
)

// pulse is what one heartbeat leaves for the next.
type pulse struct {
	heardAt time.Time // when the login server last answered
	failing bool
	cramped bool // the machine had no room
}

func (k *Keeper) keepBeating(ctx context.Context) error {
	for k.sleep(ctx, beatInterval, k.beatNow) {
		if err := k.beat(ctx); err != nil {
			return err
		}
	}
	return nil
}

// beat sends a heartbeat and obeys the answer. It fails only if the login server disowns this run.
func (k *Keeper) beat(ctx context.Context) error {
	askedAt := k.clock.Now()
	orders, err := k.sendHeartbeat(ctx)
	wasFailing := k.pulse.failing
	k.pulse.failing = err != nil
	switch {
	case ctx.Err() != nil: // stopping
	case err == nil:
		if wasFailing {
			k.log.Info("the login server is back")
		}
		now := k.clock.Now()
		k.obey(orders, askedAt, now.Sub(k.pulse.heardAt) > beatTimeout)
		k.pulse.heardAt = now
	case loginapi.CodeOf(err) == loginapi.CodeFenced:
		return fmt.Errorf("%w: %w", ErrFenced, err)
	case !transient(err):
		return fmt.Errorf("the login server refused a heartbeat: %w", err)
	case !wasFailing:
		k.log.Warn("the login server is not answering; play goes on and saves wait", "error", err)
	}
	return nil //nolint:nilerr // any other failure is ridden out
}

func (k *Keeper) sendHeartbeat(ctx context.Context) (loginapi.Orders, error) {
	ctx, cancel := context.WithTimeout(ctx, beatTimeout)
	defer cancel()
	players := k.Players()
	capacity := k.offeredCapacity(players)
	busy := k.busy()
	if busy {
		capacity = players // a client that does not know the word then goes elsewhere too
	}
	return k.exchange(ctx, loginapi.Heartbeat{
		Run:      k.run,
		Players:  players,
		Capacity: &capacity,
		Busy:     busy,
		Draining: k.Draining(),
		Realm:    k.report(),
	})
}

// offeredCapacity has the list show the server as full while the machine has no room.
func (k *Keeper) offeredCapacity(players int) int {
	wasCramped := k.pulse.cramped
	k.pulse.cramped = !k.hasRoom()
	if !k.pulse.cramped {
		return k.capacity
	}
	if !wasCramped {
		k.log.Warn("out of file descriptors, so the server is listed as full; "+descriptors.Remedy, "players", players)
	}
	return players
}

// obey carries out the orders that were asked for at a time. After a silence, any lease may
// have been taken without asking; saving them all finds out which.
func (k *Keeper) obey(orders loginapi.Orders, askedAt time.Time, afterSilence bool) {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.obeyedAt = k.clock.Now()
	k.bulletin.update(orders)

	missing := map[loginapi.Lease]bool{}
	for _, order := range orders.Evict {
		welcomeBack := order.Code == protocol.CodeRenamed
		k.giveUp(order.Lease, protocol.Goodbye{Retry: welcomeBack, Code: order.Code, Message: order.Message}, missing)
	}
	for _, wanted := range orders.HandOver {
		k.giveUp(wanted, goodbyeReplaced, missing)
	}
	k.missing = missing

	for _, mail := range orders.Mail {
		if l := k.held[mail.Lease]; l != nil && !l.released {
			l.post(mail)
		}
	}

	mutes := map[loginapi.Lease]string{}
	for _, order := range orders.Mute {
		mutes[order.Lease] = order.Message
	}
	for _, l := range k.playing {
		why := mutes[l.grant.Lease]
		ordersAreNewer := l.takenAt.Before(askedAt)
		if ordersAreNewer && why != l.Muted() {
			l.mute.Store(new(why))
		}
		refusalUnexplained := !l.refusedAt.IsZero() && l.refusedAt.Before(askedAt)
		if refusalUnexplained {
			l.revoke(goodbyeReplaced)
		}
		l.unsent = l.unsent || afterSilence
	}
	if afterSilence {
		k.saveNow.raise()
	}
}

// giveUp obeys an order to let a lease go. One that this server does not know is noted in missing.
func (k *Keeper) giveUp(lease loginapi.Lease, why protocol.Goodbye, missing map[loginapi.Lease]bool) {
	switch l := k.held[lease]; {
	case l == nil && !k.missing[lease]: // the answer to its redemption may still be on its way
		missing[lease] = true
	case l == nil: // that answer was lost
		k.held[lease] = &Lease{grant: loginapi.Grant{Lease: lease}, released: true, unsent: true}
		if k.joining > 0 {
			k.abandoned[lease] = true
		}
		k.saveNow.raise()
	case !l.released:
		l.revoke(why)
	}
}
