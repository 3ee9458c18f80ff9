package session

import (
	"time"

	"ridgeline/shared/protocol"
	"ridgeline/shared/world"
)

// Hour returns the world's time of day at a moment, from 0 up to 24.
func (s *Session) Hour(now time.Time) float64 {
	if !s.link.welcome.Features.Has(protocol.FeatureDay) {
		return world.UsualHour
	}
	return s.link.welcome.Day.HourAfter(now.Sub(s.link.welcomedAt))
}
