package leases

import (
	"cmp"
	"context"
	"slices"
	"time"

	"ridgeline/shared/loginapi"
)

const (
	// clockReadings is how many heartbeats the quickest is chosen from. Clocks drift less than a millisecond in that time.
	clockReadings = 16
	// healthyLag is two lost heartbeats or batches.
	healthyLag = 3 * time.Second
)

// reading is one estimate of when the realm began. It is wrong by at most half its round trip.
type reading struct {
	start     time.Time
	unixStart time.Time // the same moment by the database's clock; zero from a login server that does not say
	roundTrip time.Duration
}

// Membership returns what the server learnt on joining its realm.
func (k *Keeper) Membership() loginapi.Membership { return k.membership }

// RealmStart returns when the realm's tick 0 was, by this machine's monotonic clock. Each heartbeat may move it a little, either way.
func (k *Keeper) RealmStart() time.Time { return k.bestReading().start }

// RealmNow returns the time by the database's clock, on which a realm's servers agree. Outside a realm it is this machine's.
func (k *Keeper) RealmNow() time.Time {
	best := k.bestReading()
	if best.unixStart.IsZero() {
		return k.clock.Now()
	}
	return best.unixStart.Add(k.clock.Now().Sub(best.start))
}

func (k *Keeper) bestReading() reading {
	k.mu.Lock()
	defer k.mu.Unlock()
	if len(k.readings) == 0 {
		return reading{}
	}
	return slices.MinFunc(k.readings, func(a, b reading) int { return cmp.Compare(a.roundTrip, b.roundTrip) })
}

// readClock notes the realm's age, from an answer that has just come.
func (k *Keeper) readClock(askedAt time.Time, ageMicros, nowMicros int64) {
	roundTrip := k.clock.Now().Sub(askedAt)
	age := time.Duration(ageMicros) * time.Microsecond
	read := reading{start: askedAt.Add(roundTrip/2 - age), roundTrip: roundTrip}
	if nowMicros != 0 {
		read.unixStart = time.UnixMicro(nowMicros - ageMicros)
	}
	k.mu.Lock()
	defer k.mu.Unlock()
	k.readings = append(k.readings, read)
	if len(k.readings) > clockReadings {
		k.readings = slices.Delete(k.readings, 0, 1)
	}
}

// start registers once.
func (k *Keeper) start(ctx context.Context, r loginapi.Registration) (loginapi.Run, error) {
	if k.realm == nil {
		return k.login.Start(ctx, r)
	}
	askedAt := k.clock.Now()
	joined, err := k.login.Join(ctx, r)
	if err != nil {
		return loginapi.Run{}, err
	}
	k.membership = joined.Membership
	k.readClock(askedAt, joined.AgeMicros, joined.NowMicros)
	return joined.Run, nil
}

// exchange sends a heartbeat, and heeds the realm's part of the answer.
func (k *Keeper) exchange(ctx context.Context, h loginapi.Heartbeat) (loginapi.Orders, error) {
	askedAt := k.clock.Now()
	orders, err := k.login.Heartbeat(ctx, h)
	if err != nil || orders.Realm == nil {
		return orders, err
	}
	k.readClock(askedAt, orders.Realm.AgeMicros, orders.Realm.NowMicros)
	if orders.Realm.TileNews {
		k.askNow.raise()
	}
	return orders, nil
}

// ReportLoad says where the server's players are, for the heartbeats that follow. It keeps the slice.
func (k *Keeper) ReportLoad(loads []loginapi.TileLoad) {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.loads = loads
}

func (k *Keeper) report() *loginapi.RealmReport {
	if k.realm == nil {
		return nil
	}
	k.mu.Lock()
	defer k.mu.Unlock()
	return &loginapi.RealmReport{Loads: k.loads}
}

// Healthy reports whether saves and heartbeats are getting through.
func (k *Keeper) Healthy() bool {
	k.mu.Lock()
	defer k.mu.Unlock()
	now := k.clock.Now()
	recent := now.Sub(k.obeyedAt) < healthyLag && now.Sub(k.savedAt) < healthyLag
	return recent && !k.saveFailed && !k.fenced.Load()
}
