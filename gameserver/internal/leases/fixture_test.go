package leases

import (
	"context"
	"errors"
	"log/slog"
	"strconv"
	"testing"
	"time"

	"ridgeline/shared/loginapi"
	"ridgeline/shared/protocol"
)

var errOutage = errors.New("connection refused")

// steppedClock makes every wait pass at once. Each reading is a moment later than the last.
type steppedClock struct{ now time.Time }

func (c *steppedClock) Now() time.Time {
	c.now = c.now.Add(time.Microsecond)
	return c.now
}

func (c *steppedClock) After(d time.Duration) <-chan time.Time {
	c.now = c.now.Add(d)
	passed := make(chan time.Time, 1)
	passed <- c.now
	return passed
}

// scriptedLogin answers as a test tells it to, and keeps what it was sent.
type scriptedLogin struct {
	scriptedThings
	scriptedRealm

	failures []error // for the next calls, in order
	during   func()  // runs within the next call
	orders   loginapi.Orders
	refused  []loginapi.Lease

	beats     []loginapi.Heartbeat
	stored    []loginapi.SaveBatch
	signedOff bool
}

func (s *scriptedLogin) answer() error {
	if during := s.during; during != nil {
		s.during = nil
		during()
	}
	if len(s.failures) == 0 {
		return nil
	}
	err := s.failures[0]
	s.failures = s.failures[1:]
	return err
}

func (s *scriptedLogin) Start(context.Context, loginapi.Registration) (loginapi.Run, error) {
	return loginapi.Run{ServerID: 1, Number: 1}, s.answer()
}

func (s *scriptedLogin) Heartbeat(_ context.Context, h loginapi.Heartbeat) (loginapi.Orders, error) {
	s.beats = append(s.beats, h)
	return s.orders, s.answer()
}

// Redeem takes the ticket to be a character's number.
func (s *scriptedLogin) Redeem(_ context.Context, r loginapi.Redemption) (loginapi.Grant, error) {
	character, _ := strconv.ParseInt(r.Ticket, 10, 64)
	return loginapi.Grant{Lease: leaseOf(character)}, s.answer()
}

func (s *scriptedLogin) Save(_ context.Context, batch loginapi.SaveBatch) (loginapi.SaveResult, error) {
	if err := s.answer(); err != nil {
		return loginapi.SaveResult{}, err
	}
	s.stored = append(s.stored, batch)
	return loginapi.SaveResult{Refused: s.refused}, nil
}

func (s *scriptedLogin) SignOff(context.Context, loginapi.Run) error {
	s.signedOff = true
	return s.answer()
}

func leaseOf(character int64) loginapi.Lease { return loginapi.Lease{CharacterID: character, Epoch: 1} }

func refusal(code string) error { return &loginapi.Error{Code: code, Message: code} }

// fixture is a keeper whose heartbeats and saves the test makes one by one.
type fixture struct {
	*Keeper
	t      *testing.T
	script *scriptedLogin
	time   *steppedClock
	room   bool

	overloaded bool
}

func register(t *testing.T, failures ...error) (*fixture, error) {
	return registerInstance(t, "", &scriptedLogin{failures: failures})
}

func registerInstance(t *testing.T, instance string, script *scriptedLogin) (*fixture, error) {
	f := &fixture{t: t, script: script, time: &steppedClock{time.Unix(1, 0)}, room: true}
	keeper, err := Register(t.Context(), Config{
		Login:    f.script,
		Clock:    f.time,
		Listing:  loginapi.Server{Capacity: 2},
		Instance: instance,
		HasRoom:  func() bool { return f.room },
		Busy:     func() bool { return f.overloaded },
		Log:      slog.New(slog.DiscardHandler),
	})
	f.Keeper = keeper
	return f, err
}

func start(t *testing.T) *fixture {
	t.Helper()
	f, err := register(t)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func (f *fixture) tryJoin(character int64) (*Lease, protocol.Goodbye) {
	lease, err := f.Redeem(f.t.Context(), strconv.FormatInt(character, 10), func(error) {})
	why, _ := errors.AsType[protocol.Goodbye](err)
	return lease, why
}

func (f *fixture) join(character int64) *Lease {
	f.t.Helper()
	lease, why := f.tryJoin(character)
	if lease == nil {
		f.t.Fatal(why)
	}
	return lease
}

func (f *fixture) heartbeat() {
	f.t.Helper()
	if err := f.beat(f.t.Context()); err != nil {
		f.t.Fatal(err)
	}
}

// save sends a batch, and returns what was stored.
func (f *fixture) save() []loginapi.Save {
	before := len(f.script.stored)
	_, _ = f.saveBatch(f.t.Context()) // a failure stores nothing
	if len(f.script.stored) == before {
		return nil
	}
	return f.script.stored[before].Saves
}

func (f *fixture) expectRevoked(lease *Lease, code string) {
	f.t.Helper()
	got := ""
	if why := lease.Revoked(); why != nil {
		got = why.Code
	}
	if got != code {
		f.t.Errorf("the lease is revoked with %q; want %q", got, code)
	}
}

// scriptedThings is the part of a scriptedLogin that only a server with things uses.
type scriptedThings struct {
	things []loginapi.Thing // given one to a page
	absent []int64
	sent   []loginapi.ChangeBatch // whatever the answer was
}

func (s *scriptedLogin) Load(_ context.Context, r loginapi.PageRequest) (loginapi.Page, error) {
	page := loginapi.Page{Stored: loginapi.Stored{FirstID: 1 << 42}}
	for _, thing := range s.things {
		if r.After == nil || thing.ID > *r.After {
			page.Things = []loginapi.Thing{thing}
			break
		}
	}
	return page, s.answer()
}

func (s *scriptedLogin) RedeemWithBelongings(ctx context.Context, r loginapi.Redemption) (loginapi.Grant, error) {
	return s.Redeem(ctx, r)
}

func (s *scriptedLogin) Store(ctx context.Context, batch loginapi.ChangeBatch) (loginapi.SaveResult, error) {
	s.sent = append(s.sent, batch)
	return s.Save(ctx, batch.SaveBatch)
}

func (s *scriptedLogin) Absent(context.Context, loginapi.AbsenceRequest) (loginapi.Absentees, error) {
	return loginapi.Absentees{Owners: s.absent}, s.answer()
}
