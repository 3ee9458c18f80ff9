package loginserver

import (
	"fmt"
	"net/http"

	"ridgeline/internal/social"
	"ridgeline/shared/loginapi"
)

func (s *Server) locateBus(c call, _ loginapi.Empty) (loginapi.Bus, error) {
	bus, err := s.bus(c.Request)
	if err != nil {
		return bus, &loginapi.Error{Status: http.StatusConflict, Code: loginapi.CodeNoBus, Message: err.Error()}
	}
	return bus, nil
}

func (s *Server) circles(c call, in social.Roll) (out social.Circles, err error) {
	if len(in.Characters) > social.MaxBatch {
		return out, badRequest(loginapi.CodeBadRequest, fmt.Errorf("a roll may name at most %d characters", social.MaxBatch))
	}
	out.Circles, err = c.store.Circles(c.Context(), c.key, in)
	return out, err
}

func (s *Server) recordChat(c call, in social.Transcript) (none loginapi.Empty, err error) {
	if len(in.Lines) == 0 || len(in.Lines) > social.MaxBatch {
		return none, badRequest(loginapi.CodeBadRequest, fmt.Errorf("a transcript must have 1 to %d lines", social.MaxBatch))
	}
	return none, c.store.RecordChat(c.Context(), c.key, in)
}
