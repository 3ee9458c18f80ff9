package sim

import (
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/terrain"
)

// maxRewindTicks is the furthest that lag is compensated: 250 ms. Beyond it, the
// victim of a slow shooter would be hit well after reaching cover.
const maxRewindTicks = 5

// Moment is a character's body at some time.
type Moment struct {
	Feet     terrain.Vec3
	Crouched bool
}

// history is a character's last few ticks, by tick.
type history [8]Moment

func (h *history) record(tick uint32, s movement.State) {
	h[tick%uint32(len(h))] = Moment{s.Feet, s.Crouched}
}

func (h *history) fill(s movement.State) {
	for tick := range uint32(len(h)) {
		h.record(tick, s)
	}
}

// AsSeenBy returns where the viewer's client was drawing the target when it sent
// the input last applied. The client's word is trusted for at most 250 ms into
// the past, and not at all for the future. Both must be in the world.
func (s *Sim) AsSeenBy(viewer, target Seat) Moment {
	const unit = protocol.ViewTimePerTick
	ago := int16(protocol.ViewTime(s.tick*unit) - s.bySeat[viewer].input.View)
	ago = min(max(ago, 0), maxRewindTicks*unit)
	h, tick := &s.bySeat[target].history, s.tick-uint32(ago/unit)
	later, earlier := h[tick%uint32(len(h))], h[(tick-1)%uint32(len(h))]
	return Moment{later.Feet.Lerp(earlier.Feet, float32(ago%unit)/unit), later.Crouched}
}
