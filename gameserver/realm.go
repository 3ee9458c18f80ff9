package gameserver

import (
	"cmp"
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"time"

	"ridgeline/gameserver/internal/content"
	"ridgeline/gameserver/internal/realm"
	"ridgeline/gameserver/internal/sim"
	"ridgeline/internal/bus"
	"ridgeline/shared/loginapi"
	"ridgeline/shared/protocol"
)

const (
	// handOnTime is the longest that a server which is stopping spends on handing its players to the others.
	handOnTime = 20 * time.Second
	// reclaimPause is the wait between tries at taking a character back, while the login server is away.
	reclaimPause = time.Second
)

// realmRequest returns nil for a server that is in no realm.
func realmRequest(c Config, game *content.Content, terrain protocol.WorldHash) (*loginapi.RealmRequest, error) {
	switch {
	case c.Realm == "":
		return nil, nil
	case c.Instance != "":
		return nil, errors.New("a realm is its own instance; give one or the other")
	case c.Rules != nil && game.Game.Realm == 0:
		const refusal = "%s cannot run in a realm, since it has not said that it keeps all lasting state in fields, and none in " +
			"one server's memory, as a match does; a game that does so sets realm = 1 in the [game] table of its content"
		return nil, fmt.Errorf(refusal, cmp.Or(game.Game.Title, "this game"))
	}
	request := &loginapi.RealmRequest{Name: c.Realm, Terrain: hex.EncodeToString(terrain[:]), Compatibility: game.Game.Realm}
	grid := realm.GridOver(c.World.Ground)
	request.Cols = grid.Cols
	request.Rows = grid.Rows
	return request, nil
}

func (s *Server) connectBus(ctx context.Context) (err error) {
	member := s.keeper.Membership()
	s.bus, err = bus.Connect(ctx, bus.Config{
		Address: bus.Address(member.Bus),
		Prefix:  fmt.Sprint("ridgeline.", member.RealmID),
		Name:    s.config.Name,
		Log:     s.config.Log,
		Metrics: s.meters.registerer,
	})
	return err
}

// realmConfig returns nil for a server that is in no realm.
func (s *Server) realmConfig(tick uint32) *sim.RealmConfig {
	if s.bus == nil {
		return nil
	}
	member := s.keeper.Membership()
	return &sim.RealmConfig{
		Run:          member.RunID,
		URL:          member.URL,
		Tick:         tick,
		Bus:          s.bus,
		Dealer:       s.keeper,
		FoundingSeed: uint64(member.RealmID),
		Capacity:     s.config.Capacity,
		HasRoom:      func() bool { return !s.entrance.closed() && s.keeper.Players() < s.config.Capacity },
		Reclaim:      s.reclaim,
	}
}

// reclaim redeems the ticket of a hand-over that no other server has taken up.
func (s *Server) reclaim(ticket string) <-chan sim.Seat {
	seat := make(chan sim.Seat, 1)
	s.connections.Go(func() {
		defer close(seat)
		for {
			lease, err := s.keeper.RedeemCrossing(s.serving, ticket, func(error) {})
			if err == nil {
				seat <- lease
				return
			}
			if why, _ := errors.AsType[protocol.Goodbye](err); !why.Retry {
				return
			}
			select {
			case <-time.After(reclaimPause):
			case <-s.serving.Done():
				return
			}
		}
	})
	return seat
}

// handOn gives this server's tiles and players to the rest of its realm, if there is any.
func (s *Server) handOn() {
	s.config.Log.Info("handing tiles and players to the rest of the realm", "players", s.keeper.Players())
	s.keeper.Drain()
	select {
	case <-s.handedOn:
	case <-time.After(handOnTime):
	case <-s.serving.Done():
	}
}
