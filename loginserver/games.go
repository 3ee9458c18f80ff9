package loginserver

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	"ridgeline/shared/loginapi"
)

const maxLabelLength = 64

func (s *Server) registerServer(c call, in loginapi.Server) (run loginapi.Run, err error) {
	if !s.sharesPort(in.URL) {
		in.URL, err = urlToStore(in.URL, s.addressOf(c.Request))
	}
	err = errors.Join(err, checkLabel("name", in.Name), checkLabel("world", in.World), checkCount("capacity", in.Capacity))
	if err != nil {
		return run, badRequest(loginapi.CodeBadRequest, err)
	}
	run, err = c.store.Register(c.Context(), c.key, in)
	if err != nil {
		return run, err
	}
	s.serverList.outdate()
	s.log.Info("game server registered", "name", in.Name, "url", in.URL, "world", in.World)
	return run, nil
}

func (s *Server) heartbeat(c call, in loginapi.Heartbeat) (loginapi.Orders, error) {
	err := checkCount("players", in.Players)
	if in.Capacity != nil {
		err = errors.Join(err, checkCount("capacity", *in.Capacity))
	}
	if err != nil {
		return loginapi.Orders{}, badRequest(loginapi.CodeBadRequest, err)
	}
	if in.Draining {
		defer s.serverList.outdate()
	}
	return c.store.Heartbeat(c.Context(), c.key, in)
}

func (s *Server) redeem(c call, in loginapi.Redemption) (loginapi.Grant, error) {
	return c.store.Redeem(c.Context(), c.key, in)
}

func (s *Server) save(c call, in loginapi.SaveBatch) (loginapi.SaveResult, error) {
	if len(in.Saves) > loginapi.MaxSaves {
		tooMany := fmt.Errorf("a batch may hold at most %d saves", loginapi.MaxSaves)
		return loginapi.SaveResult{}, badRequest(loginapi.CodeBadRequest, tooMany)
	}
	for _, save := range in.Saves {
		if p := save.Progress; p != nil && p.XP < 0 {
			return loginapi.SaveResult{}, badRequest(loginapi.CodeBadRequest, errors.New("experience cannot be negative"))
		}
	}
	return c.store.Save(c.Context(), c.key, in)
}

func (s *Server) signOff(c call, in loginapi.Run) (loginapi.Empty, error) {
	defer s.serverList.outdate()
	return loginapi.Empty{}, c.store.SignOff(c.Context(), c.key, in)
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
