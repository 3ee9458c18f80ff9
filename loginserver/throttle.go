package loginserver

import (
	"errors"
	"fmt"
	"net/http"
	"net/netip"
	"time"

	"ridgeline/loginserver/internal/store"
	"ridgeline/shared/loginapi"
)

// throttleGuess charges for a try at a password, before it is checked, so that tries made at
// once all count. A right one is to be forgiven. docs/security.md gives these limits in words.
//
// An account's own allowance never refuses anyone, or a stranger could lock its owner out. When
// it is used up, each address gets fewer tries at that account.
func (s *Server) throttleGuess(c call, name string) (forgive func() error, err error) {
	from := network(s.addressOf(c.Request))
	address := store.Allowance{Kind: "address " + from, Cost: 6 * time.Second, Window: 10 * time.Minute}
	account := store.Allowance{Kind: "account", Name: name, Cost: 30 * time.Second, Window: 15 * time.Minute}
	pair := store.Allowance{Kind: "pair " + from, Name: name, Cost: 90 * time.Second, Window: 15 * time.Minute}
	if err := s.take(c, address, "failed logins"); err != nil {
		return nil, err
	}
	taken := []store.Allowance{address}
	if wait, err := s.store.Take(c.Context(), account); err != nil {
		return nil, err
	} else if wait > 0 {
		pair.Cost *= 5
	} else {
		taken = append(taken, account)
	}
	forgive = func() (err error) {
		for _, a := range taken {
			err = errors.Join(err, s.store.Refund(c.Context(), a))
		}
		return err
	}
	if err := s.take(c, pair, "failed logins"); err != nil { // a try that is refused tells nothing, and costs nothing
		return nil, errors.Join(err, forgive())
	}
	taken = append(taken, pair)
	return forgive, nil
}

func (s *Server) throttleRegistration(c call) error {
	address := s.addressOf(c.Request)
	if address.IsLoopback() { // the operator's own scripts
		return nil
	}
	return s.take(c, store.Allowance{Kind: "register " + network(address), Cost: time.Minute, Window: time.Hour}, "new accounts")
}

func (s *Server) take(c call, a store.Allowance, what string) error {
	wait, err := s.store.Take(c.Context(), a)
	if err != nil || wait == 0 {
		return err
	}
	wait = wait.Truncate(time.Second) + time.Second
	return &loginapi.Error{
		Status: http.StatusTooManyRequests, Code: loginapi.CodeThrottled, RetryAfter: wait,
		Message: fmt.Sprintf("there have been too many %s from your address; try again in %v", what, wait),
	}
}

// network returns what one person has: an IPv4 address, or an IPv6 /64.
func network(address netip.Addr) string {
	prefix, _ := address.Prefix(min(address.BitLen(), 64)) // the length always suits
	return prefix.String()
}
