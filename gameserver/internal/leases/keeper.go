// Package leases is the game server's side of the login server: it redeems
// tickets, heartbeats, obeys orders and delivers saves.
//
// A lease is the right to save one character. It goes through these states:
//
//	playing    from Redeem; it is in both held and playing
//	revoked    an order or a refused save says that it must go; its owner is told, and calls Release
//	released   only in held, until a save that says so is stored
//	forgotten  in neither
//
// A server that has an instance also stores things. Its batches then form one unbroken sequence: each
// is sent again, unchanged, until it is known to be stored, and a release never overtakes a change.
//
// A server of a realm holds only the tiles that it is dealt. It loads each as it comes, and releases it in that same sequence.
package leases

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"ridgeline/shared/loginapi"
)

const (
	retryInterval = 200 * time.Millisecond
	// signOffPatience leaves time to exit within ten seconds of being told to.
	signOffPatience = 7 * time.Second
)

// ErrFenced says that the run has been ended. What it had not stored is lost, and it must start afresh from the database.
var ErrFenced = errors.New("this game server's run has been ended")

// Keeper holds a game server's leases.
type Keeper struct {
	// Ledger is held while a batch is gathered.
	Ledger sync.Mutex

	login    Login
	clock    Clock
	run      loginapi.Run
	capacity int
	hasRoom  func() bool
	busy     func() bool
	log      *slog.Logger

	storesThings bool
	absenceDays  int
	fenced       atomic.Bool
	storedUpTo   atomic.Int64

	realm      *loginapi.RealmRequest // nil for none
	membership loginapi.Membership
	askNow     signal
	justLoaded []loginapi.TileLease // belongs to whoever is asking for tiles

	beatNow, saveNow signal
	redeemTurns      chan struct{}
	draining         atomic.Bool
	pulse            pulse  // belongs to whoever is heartbeating
	batches          int64  // belongs to whoever is saving
	inFlight         *batch // likewise; it may or may not be stored

	mu        sync.Mutex
	held      map[loginapi.Lease]*Lease // until the release is stored
	playing   map[string]*Lease         // until Release, by resume token
	missing   map[loginapi.Lease]bool   // named in the last orders, and not held
	abandoned map[loginapi.Lease]bool   // given back while the answer to a redemption could still bring them
	joining   int                       // tickets being redeemed
	savedAt   time.Time                 // what was queued before this is stored
	backlog   backlog
	stored    loginapi.Stored   // until it is taken
	absent    []int64           // likewise
	renamed   []loginapi.Person // likewise
	bulletin  bulletin

	obeyedAt   time.Time // when a heartbeat was last answered
	saveFailed bool      // the last batch did
	holdings   holdings
	loads      []loginapi.TileLoad
	readings   []reading // oldest first
}

// Config describes a keeper.
type Config struct {
	Login   Login
	Clock   Clock
	Listing loginapi.Server
	Game    loginapi.Game
	// Instance names the stored copy of the world. It is "" if the game has no things.
	Instance string
	// Realm, unless it is nil, is the realm to join. Its name is then the instance, even if the game has no things.
	Realm *loginapi.RealmRequest
	// Kinds names the kinds of item that an admin may give.
	Kinds []string
	// AbsenceDays is how long an owner may stay away before TakeAbsent names them. 0 is for ever.
	AbsenceDays int
	// HasRoom reports whether the machine can take another player, whatever the capacity.
	HasRoom func() bool
	// Busy reports whether the tick has no time for another.
	Busy func() bool
	Log  *slog.Logger
}

// Register puts the server on the list. If it has an instance, it also leases the tiles and loads the things.
// In a realm it loads only the named things, and tiles come once Run has begun.
func Register(ctx context.Context, c Config) (*Keeper, error) {
	if c.Realm != nil {
		c.Instance = c.Realm.Name
	}
	k := &Keeper{
		login:        c.Login,
		clock:        c.Clock,
		capacity:     c.Listing.Capacity,
		hasRoom:      c.HasRoom,
		busy:         c.Busy,
		log:          c.Log,
		storesThings: c.Instance != "",
		absenceDays:  c.AbsenceDays,
		realm:        c.Realm,
		askNow:       make(signal, 1),
		holdings:     holdings{tiles: map[loginapi.Tile]heldTile{}, received: map[receipt]bool{}},
		beatNow:      make(signal, 1),
		saveNow:      make(signal, 1),
		redeemTurns:  make(chan struct{}, maxRedeeming),
		held:         map[loginapi.Lease]*Lease{},
		abandoned:    map[loginapi.Lease]bool{},
		playing:      map[string]*Lease{},
	}
	run, err := k.register(ctx, c.registration())
	if err != nil {
		return nil, err
	}
	k.run = run
	if k.storesThings {
		if err := k.load(ctx); err != nil {
			return nil, err
		}
	}
	k.savedAt = k.clock.Now()
	k.pulse.heardAt = k.savedAt
	k.obeyedAt = k.savedAt
	return k, nil
}

// ServerID returns the server's number on the list.
func (k *Keeper) ServerID() int64 { return k.run.ServerID }

// Players returns how many are in the world or on their way in.
func (k *Keeper) Players() int {
	k.mu.Lock()
	defer k.mu.Unlock()
	return len(k.playing)
}

// Drain takes the server off the list, while it keeps its leases.
func (k *Keeper) Drain() {
	k.draining.Store(true)
	k.beatNow.raise()
}

// Draining reports whether Drain has been called.
func (k *Keeper) Draining() bool { return k.draining.Load() }

// Run heartbeats and saves until ctx ends, riding out any outage. It fails only
// if the login server disowns this run. The error Is ErrFenced if the server should then start afresh.
func (k *Keeper) Run(ctx context.Context) error {
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return k.keepBeating(ctx) })
	group.Go(func() error { return k.keepSaving(ctx) })
	if k.storesThings {
		group.Go(func() error {
			k.keepAskingWhoIsAbsent(ctx)
			return nil
		})
	}
	k.beatNow.raise() // for the greeting and, in a realm, to ask for tiles
	if k.realm != nil {
		group.Go(func() error {
			k.keepTiles(ctx)
			return nil
		})
	}
	err := group.Wait()
	k.fenced.Store(errors.Is(err, ErrFenced))
	return err
}

// SignOff stores what is unsaved and takes the server off the list. Run must
// have returned. A run that was fenced stores nothing.
func (k *Keeper) SignOff(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, signOffPatience)
	defer cancel()
	if !k.fenced.Load() {
		if err := k.saveAll(ctx); err != nil {
			return err
		}
	}
	if err := k.login.SignOff(ctx, k.run); err != nil {
		k.log.Warn("cannot sign off; the listing will expire by itself", "error", err)
	}
	return nil
}

// transient reports whether trying again may work.
func transient(err error) bool {
	code := loginapi.CodeOf(err)
	return code == "" || code == loginapi.CodeUnavailable
}

// signal cuts a sleep short. Raising it twice is as raising it once.
type signal chan struct{}

func (s signal) raise() {
	select {
	case s <- struct{}{}:
	default:
	}
}

// sleep reports whether ctx is still live.
func (k *Keeper) sleep(ctx context.Context, d time.Duration, early signal) bool {
	select {
	case <-ctx.Done():
	case <-k.clock.After(d):
	case <-early:
	}
	return ctx.Err() == nil
}
