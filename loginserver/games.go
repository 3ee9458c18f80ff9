package loginserver

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	"ridgeline/shared/loginapi"
)

const (
	maxLabelLength = 64
	maxColumns     = 16
	maxKinds       = 1 << 16
)

func (s *Server) registerServer(c call, in loginapi.Registration) (loginapi.Run, error) {
	in.Joining = nil
	return s.startRun(c, &in)
}

// startRun leaves the server's URL as it is stored.
func (s *Server) startRun(c call, in *loginapi.Registration) (run loginapi.Run, err error) {
	switch {
	case isForwarded(in.URL):
		in.URL, err = forwardedURLToStore(in.Name, in.URL, s.addressOf(c.Request))
	case !s.sharesPort(in.URL):
		in.URL, err = urlToStore(in.URL, s.addressOf(c.Request))
	}
	err = errors.Join(err, checkLabel("name", in.Name), checkLabel("world", in.World), checkCount("capacity", in.Capacity), checkGame(*in))
	if err != nil {
		return run, badRequest(loginapi.CodeBadRequest, err)
	}
	run, err = c.store.Register(c.Context(), c.key, *in)
	if err != nil {
		return run, err
	}
	s.serverList.outdate()
	s.leaders.games.outdate()
	s.forwarded.outdate()
	s.log.Info("game server registered", "name", in.Name, "url", in.URL, "world", in.World)
	return run, nil
}

func (s *Server) heartbeat(c call, in loginapi.Heartbeat) (loginapi.Orders, error) {
	err := errors.Join(checkCount("players", in.Players), checkReport(in.Realm))
	if in.Capacity != nil {
		err = errors.Join(err, checkCount("capacity", *in.Capacity))
	}
	if err != nil {
		return loginapi.Orders{}, badRequest(loginapi.CodeBadRequest, err)
	}
	if in.Draining {
		defer s.serverList.outdate()
	}
	orders, member, err := c.store.Heartbeat(c.Context(), c.key, in)
	if err != nil || member == 0 {
		return orders, err
	}
	orders.Realm, err = s.realmOrders(c, member, in.Realm)
	return orders, err
}

func (s *Server) redeem(c call, in loginapi.Redemption) (loginapi.Grant, error) {
	return c.store.Redeem(c.Context(), c.key, in)
}

func (s *Server) save(c call, in loginapi.SaveBatch) (loginapi.SaveResult, error) {
	if err := checkSaves(in.Saves); err != nil {
		return loginapi.SaveResult{}, badRequest(loginapi.CodeBadRequest, err)
	}
	return c.store.Save(c.Context(), c.key, in)
}

func (s *Server) signOff(c call, in loginapi.Run) (loginapi.Empty, error) {
	defer s.serverList.outdate()
	defer s.forwarded.outdate()
	return loginapi.Empty{}, c.store.SignOff(c.Context(), c.key, in)
}

func checkSaves(saves []loginapi.Save) error {
	if len(saves) > loginapi.MaxSaves {
		return fmt.Errorf("a batch may hold at most %d saves", loginapi.MaxSaves)
	}
	for _, save := range saves {
		if p := save.Progress; p != nil && p.XP < 0 {
			return errors.New("experience cannot be negative")
		}
	}
	return nil
}

// checkGame returns the first fault in what a server says of its game.
func checkGame(r loginapi.Registration) error {
	if len(r.Columns) > maxColumns {
		return fmt.Errorf("a leaderboard may have at most %d columns", maxColumns)
	}
	if len(r.Kinds) > maxKinds {
		return fmt.Errorf("a game may have at most %d kinds of item", maxKinds)
	}
	err := cmp.Or(checkAnyLabel("game", r.Game), checkAnyLabel("game's title", r.GameTitle), checkAnyLabel("instance", r.Instance))
	for _, column := range r.Columns {
		for _, label := range []string{column.Title, column.Stat, column.Of} {
			err = cmp.Or(err, checkAnyLabel("leaderboard column", label))
		}
	}
	for _, kind := range r.Kinds {
		err = cmp.Or(err, checkLabel("kind of item", kind))
	}
	return err
}

// checkAnyLabel is checkLabel for one that may be left out.
func checkAnyLabel(field, label string) error {
	if label == "" {
		return nil
	}
	return checkLabel(field, label)
}

func checkLabel(field, label string) error {
	blank := strings.TrimSpace(label) == ""
	tooLong := utf8.RuneCountInString(label) > maxLabelLength
	if blank || tooLong || strings.ContainsFunc(label, unicode.IsControl) {
		return fmt.Errorf("a game server's %s must be one line of 1 to %d characters", field, maxLabelLength)
	}
	return nil
}

func checkCount(field string, n int) error {
	if n < 0 || n > math.MaxInt32 {
		return fmt.Errorf("a game server's %s cannot be %d", field, n)
	}
	return nil
}
