package leases

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"time"

	"ridgeline/shared/loginapi"
	"ridgeline/shared/protocol"
)

const (
	// maxRedeeming keeps a rush of joins from crowding out heartbeats and saves.
	maxRedeeming = 8
	// handoverPatience covers a dead owner's listing running out.
	handoverPatience = 12 * time.Second
	// A full server takes in a tenth more by crossing, and at least this many, so that its players can still be traded with.
	leastCrossingRoom = 4
)

var goodbyeUnavailable = protocol.Goodbye{
	Retry:   true,
	Code:    protocol.CodeUnavailable,
	Message: "the game server cannot check tickets with the login server just now; try again shortly",
}

// errAnsweredLate keeps a character from being in the world twice, with two copies of its items.
var errAnsweredLate = errors.New("the login server's answer came after the lease had been given back")

// Redeem trades a ticket for a lease, which the caller must see released. If
// the lease is later revoked, revoked is called with the reason. The error is a
// protocol.Goodbye.
func (k *Keeper) Redeem(ctx context.Context, ticket string, revoked context.CancelCauseFunc) (*Lease, error) {
	return k.admit(ctx, ticket, revoked, k.capacity)
}

// RedeemCrossing is Redeem for a ticket from Pass, whether another server's or this one's own. It goes a little past the capacity.
func (k *Keeper) RedeemCrossing(ctx context.Context, ticket string, revoked context.CancelCauseFunc) (*Lease, error) {
	return k.admit(ctx, ticket, revoked, k.capacity+max(k.capacity/10, leastCrossingRoom))
}

func (k *Keeper) admit(ctx context.Context, ticket string, revoked context.CancelCauseFunc, capacity int) (*Lease, error) {
	if !k.hasRoom() || !k.reserve(capacity) {
		message := fmt.Sprintf("the server is full, with %d players; choose another", k.Players())
		return nil, protocol.Goodbye{Code: protocol.CodeFull, Message: message}
	}
	grant, err := k.redeem(ctx, ticket)
	k.mu.Lock()
	defer k.mu.Unlock()
	k.joining--
	if err == nil && k.abandoned[grant.Lease] {
		err = errAnsweredLate
	}
	if k.joining == 0 {
		clear(k.abandoned)
	}
	if err != nil {
		return nil, k.refusal(err)
	}
	l := &Lease{ResumeToken: rand.Text(), keeper: k, grant: grant, notify: revoked, takenAt: k.clock.Now()}
	l.progress.Stats = map[string]int64{}
	l.mute.Store(&grant.Mute)
	k.held[grant.Lease] = l
	k.playing[l.ResumeToken] = l
	return l, nil
}

// Find returns the unreleased lease with this resume token, or nil.
func (k *Keeper) Find(resumeToken string) *Lease {
	k.mu.Lock()
	defer k.mu.Unlock()
	return k.playing[resumeToken]
}

func (k *Keeper) reserve(capacity int) bool {
	k.mu.Lock()
	defer k.mu.Unlock()
	if len(k.playing)+k.joining >= capacity {
		return false
	}
	k.joining++
	return true
}

func (k *Keeper) redeem(ctx context.Context, ticket string) (loginapi.Grant, error) {
	redeem := k.login.Redeem
	if k.storesThings {
		redeem = k.login.RedeemWithBelongings
	}
	giveUp := k.clock.Now().Add(handoverPatience)
	for {
		select {
		case k.redeemTurns <- struct{}{}:
		case <-ctx.Done():
			return loginapi.Grant{}, ctx.Err()
		}
		grant, err := redeem(ctx, loginapi.Redemption{Run: k.run, Ticket: ticket})
		<-k.redeemTurns
		if loginapi.CodeOf(err) != loginapi.CodeHandoverPending {
			return grant, err
		}
		k.beatNow.raise() // the old owner may be this very server
		if k.clock.Now().After(giveUp) || !k.sleep(ctx, retryInterval, nil) {
			return grant, err
		}
	}
}

// refusal words an error for the player. Trouble between the two servers is the
// operator's business, and its details go to the log.
func (k *Keeper) refusal(err error) protocol.Goodbye {
	code := loginapi.CodeOf(err)
	if transient(err) || code == loginapi.CodeBadKey || code == loginapi.CodeStaleRun || code == loginapi.CodeNotFound {
		k.log.Warn("cannot redeem a ticket", "error", err)
		return goodbyeUnavailable
	}
	return protocol.Goodbye{Retry: code == loginapi.CodeHandoverPending, Code: code, Message: err.Error()}
}
