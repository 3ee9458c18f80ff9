package sim

// rate allows a burst, and then one every so many ticks.
type rate struct{ burst, everyTicks uint32 }

// allowance is how much of a rate has been used. It counts in ticks, so that a
// stepped world needs no clock.
type allowance struct{ fullAt uint32 }

func (a *allowance) take(r rate, tick uint32) bool {
	fullAt := max(a.fullAt, tick) + r.everyTicks
	if fullAt > tick+r.burst*r.everyTicks {
		return false
	}
	a.fullAt = fullAt
	return true
}
