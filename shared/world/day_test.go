package world_test

import (
	"bytes"
	"strings"
	"testing"
	"time"

	"ridgeline/internal/testenv"
	"ridgeline/shared/world"
)

func TestTheHourFollowsTheClockOrStandsStill(t *testing.T) {
	moment := time.Date(2030, 5, 17, 9, 0, 0, 0, time.UTC)
	plain := testenv.Load(t, world.Parse, named+generated)
	for _, c := range []struct {
		table      string
		now, later float64 // ten minutes later
		length     time.Duration
	}{
		{"", world.UsualHour, world.UsualHour, 0},
		{"[day]\nhour = 18.5", 18.5, 18.5, 0},
		{"[day]\nhour = 0", 0, 0, 0},
		{"[day]\nhour = 24", 0, 0, 0},
		{"[day]\nminutes = 24", 12, 22, 24 * time.Minute},
		{"[day]\nminutes = 20.0", 0, 12, 20 * time.Minute},
	} {
		w := testenv.Load(t, world.Parse, named+generated+c.table)
		now, length := w.TimeOfDay(moment)
		later, _ := w.TimeOfDay(moment.Add(10 * time.Minute))
		if now != c.now || later != c.later || length != c.length {
			t.Errorf("%q gave %g and then %g, in a day of %v", c.table, now, later, length)
		}
		if !bytes.Equal(encode(t, w), encode(t, plain)) {
			t.Errorf("%q changed the packed world", c.table)
		}
	}
}

func TestABadDayIsExplained(t *testing.T) {
	for keys, want := range map[string]string{
		"":                       "line 6: [day] needs either minutes",
		"minutes = 0":            "line 7: day.minutes is 0; it must be 0.5 to 10080",
		"minutes = nan":          "line 7: day.minutes is NaN",
		"hour = 1830":            "line 7: day.hour is 1830; it must be 0 to 24",
		"hour = '18:30'":         "line 7: this must be a number",
		"minutes = 24\nhour = 6": "line 8: day.hour stops the clock",
		"minuts = 24":            "minutes",
	} {
		if _, err := world.Parse(named + generated + "[day]\n" + keys); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", keys, err, want)
		}
	}
}
