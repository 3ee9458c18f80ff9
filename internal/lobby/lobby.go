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

	mu     sync.Mutex
	places map[*Place]struct{}
	taken  map[netip.Prefix]int // by public network
}

// Place is one connection's stay in a lobby.
type Place struct {
	lobby   *Lobby
	remote  string
	network netip.Prefix // zero for loopback and private addresses, which is where proxies are
	evict   func()

	silentSince time.Time // zero while it is busy; guarded by the lobby's mutex
}

// New returns an empty lobby.
func New(size int, log *slog.Logger) *Lobby {
	return &Lobby{
		size:    size,
		log:     log,
		warning: rate.Sometimes{Interval: 10 * time.Second},
		freed:   make(chan struct{}, 1),
		places:  map[*Place]struct{}{},
		taken:   map[netip.Prefix]int{},
	}
}

// Enter returns a place, which starts out silent. In a full lobby it takes that of whoever has been
// silent for longest, or waits for one until ctx ends. If this place is taken in its turn, evict is
// called, and must not wait.
func (l *Lobby) Enter(ctx context.Context, remote string, evict func()) (*Place, error) {
	place := &Place{lobby: l, remote: remote, network: publicNetwork(remote), evict: evict}
	for !l.seat(place) {
		select {
		case <-l.freed:
		case <-time.After(recheck):
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		}
	}
	return place, nil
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
func (l *Lobby) seat(place *Place) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.places) >= l.size {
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
	place.silentSince = time.Now()
	l.places[place] = struct{}{}
	l.taken[place.network]++
	return true
}

// idler returns the place that has been silent for longest, of those that may be taken.
func (l *Lobby) idler() *Place {
	var longest *Place
	graceBegan := time.Now().Add(-grace)
	for place := range l.places {
		busy := place.silentSince.IsZero()
		newer := longest != nil && place.silentSince.After(longest.silentSince)
		if busy || newer {
			continue
		}
		greedy := place.network.IsValid() && l.taken[place.network] > fairShare
		if greedy || place.silentSince.Before(graceBegan) {
			longest = place
		}
	}
	return longest
}

func (l *Lobby) remove(place *Place) {
	if _, seated := l.places[place]; !seated {
		return
	}
	delete(l.places, place)
	l.taken[place.network]--
	if l.taken[place.network] == 0 {
		delete(l.taken, place.network)
	}
}

// Crowded reports whether over half of the lobby's places are taken.
func (p *Place) Crowded() bool {
	p.lobby.mu.Lock()
	defer p.lobby.mu.Unlock()
	return len(p.lobby.places) > p.lobby.size/2
}

// Busy says that the connection is being served, so that its place cannot be taken.
func (p *Place) Busy() { p.setSilentSince(time.Time{}) }

// Silent says that the server is waiting for the connection to speak.
func (p *Place) Silent() { p.setSilentSince(time.Now()) }

func (p *Place) setSilentSince(when time.Time) {
	p.lobby.mu.Lock()
	defer p.lobby.mu.Unlock()
	p.silentSince = when
}

// Leave frees the place, because the connection has ended or is no longer a stranger's. It may be
// called more than once.
func (p *Place) Leave() {
	p.lobby.mu.Lock()
	defer p.lobby.mu.Unlock()
	p.lobby.remove(p)
	select {
	case p.lobby.freed <- struct{}{}:
	default:
	}
}
