package session

import (
	"slices"
	"time"

	"ridgeline/shared/movement"
)

// Stats describe the connection.
type Stats struct {
	RoundTrip      time.Duration // over the network, without the wait for a tick
	Jitter         time.Duration // mean deviation of snapshots' arrival
	Delay          time.Duration // how long after its arrival a tick is drawn
	BytesPerSecond int           // from the server, WebSocket framing included
	Shots          int           // that the player has fired
	Disconnects    int           // that the session tried to recover from
	// LargestCorrection is the furthest, in metres, that the server has ever
	// disagreed with the prediction.
	LargestCorrection float32
	// Handovers counts the times that the character has passed from one server of a realm to another.
	Handovers int
	// HandoverCorrection is the largest correction, in metres, within a second of any of them.
	HandoverCorrection float32
}

// Stats returns the connection's statistics as of the last Update.
func (s *Session) Stats() Stats {
	stats := s.stats.Stats
	stats.Jitter = s.clock.jitter
	stats.Delay = s.clock.delay()
	return stats
}

type meter struct {
	Stats
	since time.Time
	bytes int

	corrections  [movement.TickRate]float32 // of the last second's snapshots, as a ring
	snapshots    int
	handedOverAt int // the count of snapshots
}

func (m *meter) roundTrip(sample time.Duration) {
	sample = max(sample, 0)
	if m.RoundTrip == 0 {
		m.RoundTrip = sample
	}
	m.RoundTrip += (sample - m.RoundTrip) / smoothing
}

// corrected takes how far a snapshot has moved the character.
func (m *meter) corrected(metres float32) {
	sinceHandover := m.snapshots - m.handedOverAt
	if m.Handovers > 0 && sinceHandover == 0 { // at the hand-over itself, even a long move is a fault
		m.HandoverCorrection = max(m.HandoverCorrection, metres)
	}
	if metres >= snapMetres { // the server has placed the character elsewhere
		metres = 0
	}
	m.LargestCorrection = max(m.LargestCorrection, metres)
	if m.Handovers > 0 && sinceHandover < movement.TickRate {
		m.HandoverCorrection = max(m.HandoverCorrection, metres)
	}
	m.corrections[m.snapshots%len(m.corrections)] = metres
	m.snapshots++
}

func (m *meter) handOver() {
	m.Handovers++
	m.handedOverAt = m.snapshots
	m.HandoverCorrection = max(m.HandoverCorrection, slices.Max(m.corrections[:]))
}

func (m *meter) count(bytes int, at time.Time) {
	m.bytes += bytes
	if elapsed := at.Sub(m.since); elapsed >= time.Second {
		m.BytesPerSecond = int(float64(m.bytes) / elapsed.Seconds())
		m.since = at
		m.bytes = 0
	}
}
