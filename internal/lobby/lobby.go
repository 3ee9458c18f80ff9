// Package lobby bounds the connections that a server holds for strangers, without letting those
// that say nothing keep anyone else out.
package lobby

import (
	"context"
	"log/slog"
	"net/netip"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

const (
	// maxSize bounds what a flood can make a server hold.
	maxSize = 2048
	// grace is how long a silent connection keeps its place in a full lobby: a TLS handshake and a
	// request from the far side of the world.
	grace = 2 * time.Second
	// fairShare is how many places one public network can hold before its connections lose that grace.
	fairShare = 32
	// recheck is how often a newcomer who is waiting looks for a place whose grace has run out.
	recheck = 50 * time.Millisecond
)

// SizeFor returns the size of a lobby in a process that may open so many files.
func SizeFor(descriptors int) int { return min(maxSize, descriptors/8) }

// Lobby is a fixed number of places, each for one connection that has not yet shown who it is.
// It is safe for concurrent use.
type Lobby struct {
	size    int
	log     *slog.Logger
	warning rate.Sometimes
	freed   chan struct{}

	mu       sync.Mutex
	visitors map[*Visitor]struct{}
	taken    map[netip.Prefix]int // by public network
}

// Visitor is one connection's stay in a lobby.
type Visitor struct {
	lobby   *Lobby
	remote  string
	network netip.Prefix // zero for loopback and private addresses, which is where proxies are
	evict   func()

	silentSince time.Time // zero while it is busy; guarded by the lobby's mutex
}

// New returns an empty lobby.
func New(size int, log *slog.Logger) *Lobby {
	return &Lobby{
		size:     size,
		log:      log,
		warning:  rate.Sometimes{Interval: 10 * time.Second},
		freed:    make(chan struct{}, 1),
		visitors: map[*Visitor]struct{}{},
		taken:    map[netip.Prefix]int{},
	}
}

// Enter seats a visitor, who starts out silent. In a full lobby it takes the place of whoever has been
// silent for longest, or waits for one until ctx ends. If this place is taken in its turn, evict is
// called, and must not wait.
func (l *Lobby) Enter(ctx context.Context, remote string, evict func()) (*Visitor, error) {
	visitor := &Visitor{lobby: l, remote: remote, network: publicNetwork(remote), evict: evict}
	for !l.seat(visitor) {
		select {
		case <-l.freed:
		case <-time.After(recheck):
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		}
	}
	return visitor, nil
}

func publicNetwork(remote string) netip.Prefix {
	peer, _ := netip.ParseAddrPort(remote) // anything but an IP address gives the zero network
	address := peer.Addr().Unmap().WithZone("")
	if address.IsLoopback() || address.IsPrivate() {
		return netip.Prefix{}
	}
	network, _ := address.Prefix(min(address.BitLen(), 64))
	return network
}

// seat reports whether there was room for a newcomer, or room could be made.
func (l *Lobby) seat(visitor *Visitor) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.visitors) >= l.size {
		idler := l.idler()
		if idler == nil {
			return false
		}
		l.remove(idler)
		idler.evict()
		l.warning.Do(func() {
			l.log.Warn("every place for new connections is taken, so silent ones are being closed; if this goes on, "+
				"add servers or limit connections at a proxy", "places", l.size, "closed", idler.remote)
		})
	}
	visitor.silentSince = time.Now()
	l.visitors[visitor] = struct{}{}
	l.taken[visitor.network]++
	return true
}

// idler returns the visitor who has been silent for longest, of those whose place may be taken.
func (l *Lobby) idler() *Visitor {
	var longest *Visitor
	graceBegan := time.Now().Add(-grace)
	for visitor := range l.visitors {
		busy := visitor.silentSince.IsZero()
		newer := longest != nil && visitor.silentSince.After(longest.silentSince)
		if busy || newer {
			continue
		}
		greedy := visitor.network.IsValid() && l.taken[visitor.network] > fairShare
		if greedy || visitor.silentSince.Before(graceBegan) {
			longest = visitor
		}
	}
	return longest
}

func (l *Lobby) remove(visitor *Visitor) {
	if _, seated := l.visitors[visitor]; !seated {
		return
	}
	delete(l.visitors, visitor)
	l.taken[visitor.network]--
	if l.taken[visitor.network] == 0 {
		delete(l.taken, visitor.network)
	}
}

// Crowded reports whether over half of the lobby's places are taken.
func (v *Visitor) Crowded() bool {
	v.lobby.mu.Lock()
	defer v.lobby.mu.Unlock()
	return len(v.lobby.visitors) > v.lobby.size/2
}

// Busy says that the connection is being served, so that its place cannot be taken.
func (v *Visitor) Busy() { v.setSilentSince(time.Time{}) }

// Silent says that the server is waiting for the connection to speak.
func (v *Visitor) Silent() { v.setSilentSince(time.Now()) }

func (v *Visitor) setSilentSince(when time.Time) {
	v.lobby.mu.Lock()
	defer v.lobby.mu.Unlock()
	v.silentSince = when
}

// Leave frees the place, because the connection has ended or is no longer a stranger's. It may be
// called more than once.
func (v *Visitor) Leave() {
	v.lobby.mu.Lock()
	defer v.lobby.mu.Unlock()
	v.lobby.remove(v)
	select {
	case v.lobby.freed <- struct{}{}:
	default:
	}
}
