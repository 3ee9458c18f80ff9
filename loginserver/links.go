package loginserver

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"time"

	"ridgeline/loginserver/internal/linkpage"
	"ridgeline/loginserver/internal/password"
	"ridgeline/loginserver/internal/store"
	"ridgeline/shared/loginapi"
)

// The pages of links. A GET uses nothing up, since programs that check email follow every link in it.
const (
	resetPath   = "/" + store.PurposeReset + "/{token}"
	confirmPath = "/" + store.PurposeConfirm + "/{token}"
)

// isLink reports whether a request is for the page of a link. That sends no referrer, and so over plain http its form
// has no origin to check. Its token is proof enough.
func isLink(r *http.Request) bool {
	return strings.HasPrefix(r.URL.Path, "/"+store.PurposeReset+"/") || strings.HasPrefix(r.URL.Path, "/"+store.PurposeConfirm+"/")
}

// linkHandler answers a link that is in force with a kind of page.
type linkHandler func(*http.Request, store.Link) (linkpage.Kind, error)

// linkRoute is a page for whoever has a link.
func (s *Server) linkRoute(purpose string, h linkHandler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		ctx, cancel := context.WithTimeout(r.Context(), requestTimeout)
		defer cancel()
		began := time.Now()
		link, err := s.store.Link(ctx, purpose, r.PathValue("token"))
		page := linkpage.Page{Kind: linkpage.Failed, Account: link.Account, Email: link.Email}
		if err == nil {
			page.Kind, err = h(r.WithContext(ctx), link)
		}
		if errors.Is(err, store.ErrDeadLink) {
			page = linkpage.Page{Kind: linkpage.Dead}
			err = errDeadLink
		}
		if err == nil {
			s.meters.answered(r.Pattern, began, nil)
			page.Write(w, http.StatusOK)
			return
		}
		refusal := s.refusalFor(r, err)
		s.meters.answered(r.Pattern, began, refusal)
		page.Problem = refusal.Message + "."
		page.Write(w, refusal.Status)
	})
}

var errDeadLink = &loginapi.Error{Status: http.StatusNotFound, Code: loginapi.CodeNotFound}

func showing(kind linkpage.Kind) linkHandler {
	return func(*http.Request, store.Link) (linkpage.Kind, error) { return kind, nil }
}

func (s *Server) resetPassword(r *http.Request, link store.Link) (linkpage.Kind, error) {
	if err := s.setPasswordFromForm(r, link); err != nil {
		return linkpage.AskPassword, err
	}
	return linkpage.PasswordSet, nil
}

func (s *Server) setPasswordFromForm(r *http.Request, link store.Link) error {
	typed := r.PostFormValue("password")
	if err := password.Check(typed); err != nil {
		return badRequest(loginapi.CodeBadPassword, err)
	}
	if typed != r.PostFormValue("again") {
		return badRequest(loginapi.CodeBadPassword, errors.New("the two passwords differ"))
	}
	leave, ok := s.hasher.Admit()
	if !ok {
		return errBusy
	}
	defer leave()
	hash, err := s.hasher.Hash(r.Context(), typed)
	if err != nil {
		return err
	}
	return s.store.ResetPassword(r.Context(), link, hash)
}

func (s *Server) confirmEmail(r *http.Request, link store.Link) (linkpage.Kind, error) {
	if err := s.store.ConfirmEmail(r.Context(), link); err != nil {
		return linkpage.Failed, err
	}
	return linkpage.Confirmed, nil
}
