package loginserver

import (
	"encoding/json"
	"net/http"
	"strconv"
	"time"

	"ridgeline/loginserver/internal/linkpage"
	"ridgeline/loginserver/internal/store"
	"ridgeline/shared/loginapi"
)

// ownAccountRoutes are those by which players recover their accounts, see what is stored about them, and delete it.
func (s *Server) ownAccountRoutes(add func(pattern string, h http.Handler)) {
	add("GET /v1/recovery", open(s, http.StatusOK, s.recovery))
	add("POST /v1/recovery", open(s, http.StatusAccepted, s.askForReset))
	add("GET "+resetPath, s.linkRoute(store.PurposeReset, showing(linkpage.AskPassword)))
	add("POST "+resetPath, s.linkRoute(store.PurposeReset, s.resetPassword))
	add("GET "+confirmPath, s.linkRoute(store.PurposeConfirm, showing(linkpage.AskConfirm)))
	add("POST "+confirmPath, s.linkRoute(store.PurposeConfirm, s.confirmEmail))

	add("GET /v1/account", player(s, http.StatusOK, s.profile))
	add("POST /v1/account/email", player(s, http.StatusOK, s.changeEmail))
	add("GET /v1/account/data", player(s, http.StatusOK, s.accountData))
	add("POST /v1/account/delete", player(s, http.StatusNoContent, s.deleteAccount))
	add("POST /v1/characters/{id}/delete", player(s, http.StatusNoContent, s.deleteCharacter))
}

// proveOwner checks the password of a session's account, since whoever finds a game left logged in has the session too.
func (s *Server) proveOwner(c call, typed string) (account store.Account, err error) {
	check := hashing(s, func(c call, none loginapi.Empty) (_ loginapi.Empty, err error) {
		account, err = s.store.Account(c.Context(), c.account)
		if err != nil {
			return none, err
		}
		return none, s.prove(c, account.Name, account, typed)
	})
	_, err = check(c, loginapi.Empty{})
	return account, err
}

// hourly lets an account do a deed so many times an hour.
func hourly(account store.AccountID, deed string, times int) store.Allowance {
	kind := deed + " " + strconv.FormatInt(int64(account), 10)
	return store.Allowance{Kind: kind, Cost: time.Hour / time.Duration(times), Window: time.Hour}
}

func (s *Server) accountData(c call, _ loginapi.Empty) (json.RawMessage, error) {
	if err := s.takeOr(c, hourly(c.account, "data", 5), "this account's data has been downloaded too often"); err != nil {
		return nil, err
	}
	return s.store.AccountData(c.Context(), c.account)
}

func (s *Server) deleteAccount(c call, in loginapi.Deletion) (none loginapi.Empty, err error) {
	account, err := s.proveOwner(c, in.Password)
	if err != nil {
		return none, err
	}
	return none, s.store.EraseAccount(c.Context(), account, s.addressOf(c.Request))
}

func (s *Server) deleteCharacter(c call, in loginapi.Deletion) (none loginapi.Empty, err error) {
	account, err := s.proveOwner(c, in.Password)
	if err != nil {
		return none, err
	}
	// Each deletion stays in the audit log.
	if err := s.takeOr(c, hourly(c.account, "delete", 10), "this account has deleted too many characters"); err != nil {
		return none, err
	}
	character, _ := strconv.ParseInt(c.PathValue("id"), 10, 64) // what is not a number is nobody's character
	return none, s.store.DeleteCharacter(c.Context(), account, character)
}
