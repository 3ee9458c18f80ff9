package sim

import (
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/terrain"
)

// maxRewindTicks is the furthest that lag is compensated: 500 ms. The screen that a shot was aimed at
// is older than the shooter's ping alone, so the limit is the sum of three delays. It is no higher
// because it is also how long after reaching cover a player can be hit, and any client can claim all of it.
const maxRewindTicks = pingTicks + interpolationTicks + inputWaitTicks

const (
	// pingTicks is the longest round trip at which a player hits what they aim at: 250 ms.
	pingTicks = 5
	// interpolationTicks is how far behind its snapshots a client draws: one tick, and a margin for jitter.
	interpolationTicks = 2
	// inputWaitTicks is how long a shot may wait at the server, for its tick and for the blaster to recharge.
	inputWaitTicks = 3
)

// moment is a character's body at some time.
type moment struct {
	feet     terrain.Vec3
	crouched bool
}

// history is a character's last few ticks, by tick. Its length is a power of two, so that the
// tick can wrap round, and is at least maxRewindTicks + 2.
type history [16]moment

func (h *history) record(tick uint32, s movement.State) {
	h[tick%uint32(len(h))] = moment{s.Feet, s.Crouched}
}

func (h *history) fill(s movement.State) {
	for tick := range uint32(len(h)) {
		h.record(tick, s)
	}
}

// rewind is a time in the recent past: a tick, less a fraction of a tick.
type rewind struct {
	tick     uint32
	fraction float32
}

// rewindTo returns the time that a client says it was drawing. It is trusted for at most
// maxRewindTicks into the past, and not at all for the future.
func rewindTo(view protocol.ViewTime, now uint32) rewind {
	const unit = protocol.ViewTimePerTick
	claimed := int16(protocol.ViewTime(now*unit) - view)
	ago := min(max(claimed, 0), maxRewindTicks*unit)
	return rewind{tick: now - uint32(ago/unit), fraction: float32(ago%unit) / unit}
}

func (r rewind) time() float64 { return float64(r.tick) - float64(r.fraction) }

// at returns the character as a client interpolates it.
func (h *history) at(r rewind) moment {
	later := h[r.tick%uint32(len(h))]
	earlier := h[(r.tick-1)%uint32(len(h))]
	return moment{later.feet.Lerp(earlier.feet, r.fraction), later.crouched}
}
