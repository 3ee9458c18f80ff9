package leases

import (
	"context"
	"time"

	"ridgeline/shared/loginapi"
)

// Login is the login server, as a keeper calls it. loginapi.GameClient is the real one.
type Login interface {
	Start(context.Context, loginapi.Registration) (loginapi.Run, error)
	Heartbeat(context.Context, loginapi.Heartbeat) (loginapi.Orders, error)
	Redeem(context.Context, loginapi.Redemption) (loginapi.Grant, error)
	Save(context.Context, loginapi.SaveBatch) (loginapi.SaveResult, error)
	SignOff(context.Context, loginapi.Run) error

	// These are called only by a server that stores things.
	Load(context.Context, loginapi.PageRequest) (loginapi.Page, error)
	RedeemWithBelongings(context.Context, loginapi.Redemption) (loginapi.Grant, error)
	Store(context.Context, loginapi.ChangeBatch) (loginapi.SaveResult, error)
	Absent(context.Context, loginapi.AbsenceRequest) (loginapi.Absentees, error)

	// These are called only by a server of a realm.
	Join(context.Context, loginapi.Registration) (loginapi.Joined, error)
	Tiles(context.Context, loginapi.TileRequest) (loginapi.TileNews, error)
}

// Clock is the time by which a keeper decides and waits.
type Clock interface {
	Now() time.Time
	After(time.Duration) <-chan time.Time
}

// SystemClock is the real time.
type SystemClock struct{}

// Now implements Clock.
func (SystemClock) Now() time.Time { return time.Now() }

// After implements Clock.
func (SystemClock) After(d time.Duration) <-chan time.Time { return time.After(d) }
