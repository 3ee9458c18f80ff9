package loginserver

import (
	"errors"

	"ridgeline/shared/loginapi"
)

func (s *Server) loadThings(c call, in loginapi.PageRequest) (loginapi.Page, error) {
	if err := checkTiles(in.Tiles); err != nil {
		return loginapi.Page{}, badRequest(loginapi.CodeBadRequest, err)
	}
	return c.store.Things(c.Context(), c.key, in)
}

func (s *Server) saveChanges(c call, in loginapi.ChangeBatch) (loginapi.SaveResult, error) {
	err := errors.Join(checkSaves(in.Saves), checkTileLeases(in.Changes.Released))
	if in.Seq < 1 {
		err = errors.New("batches of changes are numbered from 1")
	}
	if err != nil {
		return loginapi.SaveResult{}, badRequest(loginapi.CodeBadRequest, err)
	}
	return c.store.SaveChanges(c.Context(), c.key, in)
}

func (s *Server) absent(c call, in loginapi.AbsenceRequest) (loginapi.Absentees, error) {
	return c.store.Absent(c.Context(), c.key, in)
}
