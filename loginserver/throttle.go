package loginserver

import (
	"errors"
	"fmt"
	"hash/crc32"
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
//
// Tries at an account are counted for each of its passwords, so that a new one starts afresh. They are
// also counted apart for each player whom a proxy on this machine names, trusted or not. If those
// names are forged, the allowance of the proxy's own address still bounds the guessing.
func (s *Server) throttleGuess(c call, name, hash string) (forgive func() error, err error) {
	s.warnOfUntrustedProxy(c.Request)
	from := network(s.addressOf(c.Request))
	address := store.Allowance{Kind: "address " + from, Cost: 6 * time.Second, Window: 10 * time.Minute}
	account := store.Allowance{Kind: "account", Name: name, Cost: 30 * time.Second, Window: 15 * time.Minute}
	generation := crc32.ChecksumIEEE([]byte(hash))
	pairKind := fmt.Sprintf("pair %s %08x", network(s.claimedAddress(c.Request)), generation)
	pair := store.Allowance{Kind: pairKind, Name: name, Cost: 90 * time.Second, Window: 15 * time.Minute}

	if err := s.take(c, address, "failed logins"); err != nil {
		return nil, err
	}
	taken := []store.Allowance{address}

	wait, err := s.store.Take(c.Context(), account)
	if err != nil {
		return nil, err
	}
	if wait > 0 {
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
	s.warnOfUntrustedProxy(c.Request)
	accounts := store.Allowance{Kind: "register " + network(s.addressOf(c.Request)), Cost: time.Minute, Window: time.Hour}
	if fromThisMachine(c.Request) { // the operator's own scripts, or a tunnel that shows no sign of itself
		accounts.Kind = "register here"
		accounts.Cost = time.Hour / 6000
	}
	return s.take(c, accounts, "new accounts")
}

func (s *Server) take(c call, a store.Allowance, what string) error {
	return s.takeOr(c, a, "there have been too many "+what+" from your address")
}

func (s *Server) takeOr(c call, a store.Allowance, refusal string) error {
	wait, err := s.store.Take(c.Context(), a)
	if err != nil || wait == 0 {
		return err
	}
	wait = wait.Truncate(time.Second) + time.Second
	return &loginapi.Error{
		Status:     http.StatusTooManyRequests,
		Code:       loginapi.CodeThrottled,
		RetryAfter: wait,
		Message:    fmt.Sprintf("%s; try again in %v", refusal, wait),
	}
}

// network returns what one person has: an IPv4 address, or an IPv6 /64.
func network(address netip.Addr) string {
	prefix, _ := address.Prefix(min(address.BitLen(), 64)) // the length always suits
	return prefix.String()
}
