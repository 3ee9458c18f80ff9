package leases

import (
	"context"
	"crypto/rand"
	"maps"
	"sync/atomic"
	"time"

	"ridgeline/internal/social"
	"ridgeline/shared/loginapi"
	"ridgeline/shared/protocol"
)

var goodbyeReplaced = protocol.Goodbye{Code: protocol.CodeReplaced, Message: "this account has joined the game from somewhere else"}

// Lease is this server's hold on one character. It is safe for concurrent use,
// and no method waits on the login server.
type Lease struct {
	// ResumeToken lets a new connection take the character over.
	ResumeToken string

	keeper  *Keeper
	grant   loginapi.Grant
	revoked atomic.Pointer[protocol.Goodbye]
	mute    atomic.Pointer[string]
	circle  atomic.Pointer[social.Circle]
	notify  context.CancelCauseFunc
	hasMail atomic.Bool
	passed  atomic.Bool

	// Guarded by the keeper's mutex.
	position  loginapi.Position
	placed    bool // it has a position
	progress  loginapi.Progress
	earned    bool // progress has changed since it was last sent
	unsent    bool // anything has
	released  bool
	ticket    string // to be stored with the release
	takenAt   time.Time
	refusedAt time.Time       // zero unless a save has been refused
	mail      []loginapi.Mail // until it is taken
	posted    map[int64]bool  // the ids of all the mail that it has had
}

// Character returns the character as it was when the lease was taken.
func (l *Lease) Character() loginapi.Grant { return l.grant }

// Revoked returns why the character must be released, or nil.
func (l *Lease) Revoked() *protocol.Goodbye { return l.revoked.Load() }

// Muted returns why the player may not chat, or "".
func (l *Lease) Muted() string { return *l.mute.Load() }

// revoke keeps the first reason.
func (l *Lease) revoke(why protocol.Goodbye) {
	l.revoked.CompareAndSwap(nil, &why)
	l.notify(why)
}

// Save queues a position for the next batch, in place of any that waits. The
// queue is thus never longer than the list of leases.
func (l *Lease) Save(at loginapi.Position) {
	l.keeper.mu.Lock()
	defer l.keeper.mu.Unlock()
	l.position = at
	l.placed = true
	l.unsent = true
}

// Earn queues a copy of the character's progress, in place of any that waits. What is queued while
// the keeper's Ledger is held goes in one batch.
func (l *Lease) Earn(p loginapi.Progress) {
	l.keeper.mu.Lock()
	defer l.keeper.mu.Unlock()
	l.progress.XP = p.XP
	maps.Copy(l.progress.Stats, p.Stats) // a statistic is never taken away
	l.earned = true
	l.unsent = true
}

// Release gives the lease back as soon as its last position is stored. The character's last belongings
// must be given to Store first, or while the keeper's Ledger is still held.
func (l *Lease) Release() {
	l.keeper.mu.Lock()
	defer l.keeper.mu.Unlock()
	l.release()
}

// Pass is Release for a character that is crossing to another server of the realm. The ticket is stored with the release. It is
// good once, on any of the realm's servers, for 30 seconds. A lease that is released already gives the ticket that it had, or "".
func (l *Lease) Pass() (ticket string) {
	l.keeper.mu.Lock()
	defer l.keeper.mu.Unlock()
	if !l.released {
		l.ticket = rand.Text()
		l.release()
	}
	return l.ticket
}

// Passed reports whether what Pass queued is stored.
func (l *Lease) Passed() bool { return l.passed.Load() }

func (l *Lease) release() {
	l.released = true
	l.unsent = true
	delete(l.keeper.playing, l.ResumeToken)
	l.keeper.saveNow.raise()
}
