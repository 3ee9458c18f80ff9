package loginserver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"ridgeline/loginserver/internal/store"
	"ridgeline/shared/loginapi"
)

const (
	// dealWait is the longest that a heartbeat's answer waits for the deal that it set off.
	dealWait = 500 * time.Millisecond
	maxTiles = loginapi.MaxTilesAcross * loginapi.MaxTilesAcross
)

func (s *Server) joinRealm(c call, in loginapi.Registration) (joined loginapi.Joined, err error) {
	if err := checkRealm(in.Joining); err != nil {
		return joined, badRequest(loginapi.CodeBadRequest, err)
	}
	bus, err := s.locateBus(c, loginapi.Empty{})
	if err != nil {
		return joined, err
	}
	in.Instance = in.Joining.Name
	joined.Run, err = s.startRun(c, &in)
	if err != nil {
		return joined, err
	}
	member, err := c.store.MemberOf(c.Context(), c.key, joined.Run)
	if err != nil {
		return joined, err
	}
	standing, err := c.store.Report(c.Context(), member, nil)
	joined.Membership = loginapi.Membership{RealmID: standing.RealmID, RunID: int64(member), URL: onLoginPort(in.URL), Bus: bus}
	joined.AgeMicros = standing.AgeMicros
	joined.NowMicros = standing.NowMicros
	return joined, err
}

// realmOrders answers the realm's part of a heartbeat, or returns nil if the run has just ended. Heartbeats also set
// off the deals, so a realm is dealt only while they are getting through.
func (s *Server) realmOrders(c call, member store.Member, report *loginapi.RealmReport) (*loginapi.RealmOrders, error) {
	standing, err := c.store.Report(c.Context(), member, report)
	if err == nil && standing.DealDue {
		select {
		case <-s.deal(c, standing.RealmID):
		case <-time.After(dealWait):
		}
		standing, err = c.store.Report(c.Context(), member, nil)
	}
	if err != nil || standing.RealmID == 0 {
		return nil, err
	}
	return &standing.RealmOrders, nil
}

// deal starts a deal, which may outlast the call, and closes the channel when it is done.
func (s *Server) deal(c call, realmID int64) <-chan struct{} {
	done := make(chan struct{})
	go func() {
		defer close(done)
		ctx, cancel := context.WithTimeout(context.WithoutCancel(c.Context()), requestTimeout)
		defer cancel()
		failed, err := c.store.Deal(ctx, realmID)
		if err != nil {
			s.dealWarning.Do(func() { s.log.Warn("cannot deal a realm's tiles", "error", err) })
		}
		for _, run := range failed {
			s.serverList.outdate()
			s.log.Info("game server left its realm", "name", run.Server, "why", run.Why)
		}
	}()
	return done
}

func (s *Server) tileNews(c call, in loginapi.TileRequest) (loginapi.TileNews, error) {
	if err := checkTileLeases(in.Loaded); err != nil {
		return loginapi.TileNews{}, badRequest(loginapi.CodeBadRequest, err)
	}
	return c.store.TileNews(c.Context(), c.key, in)
}

func checkRealm(r *loginapi.RealmRequest) error {
	if r == nil {
		return errors.New("a game server must say which realm it is joining")
	}
	if min(r.Cols, r.Rows) < 1 || max(r.Cols, r.Rows) > loginapi.MaxTilesAcross {
		return fmt.Errorf("a realm must have 1 to %d tiles each way, not %d by %d", loginapi.MaxTilesAcross, r.Cols, r.Rows)
	}
	return errors.Join(checkLabel("realm", r.Name), checkLabel("terrain's hash", r.Terrain))
}

func checkReport(r *loginapi.RealmReport) (err error) {
	if r == nil {
		return nil
	}
	if len(r.Loads) > maxTiles {
		return fmt.Errorf("a heartbeat may have the loads of at most %d tiles", maxTiles)
	}
	for _, load := range r.Loads {
		err = cmp.Or(err, checkTile(load.Tile), checkCount("players", load.Players))
	}
	return err
}

func checkTileLeases(leases []loginapi.TileLease) (err error) {
	for _, lease := range leases {
		err = cmp.Or(err, checkTile(lease.Tile))
	}
	return err
}

func checkTiles(tiles []loginapi.Tile) (err error) {
	for _, tile := range tiles {
		err = cmp.Or(err, checkTile(tile))
	}
	return err
}

func checkTile(t loginapi.Tile) error {
	if min(t.X, t.Z) < 0 || max(t.X, t.Z) >= loginapi.MaxTilesAcross {
		return fmt.Errorf("no realm has a tile %d, %d", t.X, t.Z)
	}
	return nil
}
