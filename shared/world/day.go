package world

import (
	"errors"
	"time"

	"ridgeline/internal/tomlfile"
)

// UsualHour is the time of day in a world that has no [day] table.
const UsualHour = 16

const (
	hoursPerDay = 24
	// A day may be from half a minute long, to watch it go by, to a week.
	leastDayMinutes, mostDayMinutes = 0.5, 7 * 24 * 60
)

// daySection says how time passes. Just one of its keys may be given.
type daySection struct {
	Minutes *float64 `toml:"minutes"`
	Hour    *float64 `toml:"hour"`
}

// readDay takes nil for a file with no [day] table.
func (w *World) readDay(s *daySection) error {
	switch {
	case s == nil:
	case s.Minutes != nil && s.Hour != nil:
		return tomlfile.At("day.hour", errors.New("day.hour stops the clock, and day.minutes makes it run; keep just one of them"))
	case s.Minutes != nil:
		if !(*s.Minutes >= leastDayMinutes && *s.Minutes <= mostDayMinutes) {
			return outOfRange("day.minutes", *s.Minutes, leastDayMinutes, mostDayMinutes)
		}
		w.dayLength = time.Duration(*s.Minutes * float64(time.Minute)).Round(time.Millisecond)
	case s.Hour != nil:
		if !(*s.Hour >= 0 && *s.Hour <= hoursPerDay) {
			return outOfRange("day.hour", *s.Hour, 0, hoursPerDay)
		}
		w.fixedHour = s.Hour
	default:
		return tomlfile.At("day", errors.New("[day] needs either minutes, the length of a day and a night, or hour, a fixed time of day"))
	}
	return nil
}

// TimeOfDay returns the world's hour at a moment, from 0 up to 24, and how long its day and night take together, which is 0 if
// the hour never changes. Days are counted from midnight UTC at the start of 1970, so all whose clocks agree get the same hour.
// Only the server knows this: a client is told when it joins.
func (w *World) TimeOfDay(now time.Time) (hour float64, day time.Duration) {
	switch {
	case w.dayLength > 0:
		length := w.dayLength.Milliseconds()
		return hoursPerDay * float64(now.UnixMilli()%length) / float64(length), w.dayLength
	case w.fixedHour == nil:
		return UsualHour, 0
	case *w.fixedHour == hoursPerDay:
		return 0, 0
	}
	return *w.fixedHour, 0
}
