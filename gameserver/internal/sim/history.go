package sim

import (
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/terrain"
)

// maxRewindTicks is the furthest that lag is compensated: 250 ms. Beyond it, the
// victim of a slow shooter would be hit well after reaching cover.
const maxRewindTicks = 5

// moment is a character's body at some time.
type moment struct {
	feet     terrain.Vec3
	crouched bool
}

// history is a character's last few ticks, by tick.
type history [8]moment

func (h *history) record(tick uint32, s movement.State) {
	h[tick%uint32(len(h))] = moment{s.Feet, s.Crouched}
}

func (h *history) fill(s movement.State) {
	for tick := range uint32(len(h)) {
		h.record(tick, s)
	}
}

// at returns where a client that was drawing a time drew the character. Its word is
// trusted for at most 250 ms into the past, and not at all for the future.
func (h *history) at(now uint32, view protocol.ViewTime) moment {
	const unit = protocol.ViewTimePerTick
	ago := min(max(int16(protocol.ViewTime(now*unit)-view), 0), maxRewindTicks*unit)
	tick := now - uint32(ago/unit)
	later := h[tick%uint32(len(h))]
	earlier := h[(tick-1)%uint32(len(h))]
	return moment{later.feet.Lerp(earlier.feet, float32(ago%unit)/unit), later.crouched}
}
