package session

import "time"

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
}

func (m *meter) roundTrip(sample time.Duration) {
	sample = max(sample, 0)
	if m.RoundTrip == 0 {
		m.RoundTrip = sample
	}
	m.RoundTrip += (sample - m.RoundTrip) / smoothing
}

func (m *meter) corrected(metres float32) { m.LargestCorrection = max(m.LargestCorrection, metres) }

func (m *meter) count(bytes int, at time.Time) {
	m.bytes += bytes
	if elapsed := at.Sub(m.since); elapsed >= time.Second {
		m.BytesPerSecond = int(float64(m.bytes) / elapsed.Seconds())
		m.since = at
		m.bytes = 0
	}
}
