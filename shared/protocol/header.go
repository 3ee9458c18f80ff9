package protocol

import (
	"ridgeline/shared/movement"
	"ridgeline/terrain"
)

// Header is the part of a snapshot that is about the client itself.
type Header struct {
	Tick uint32
	Ack  uint16 // the newest input applied
	// SlackMs is how long that input waited for its tick, and TickMs is how long the
	// tick has taken since. The client times its inputs by the first, and takes both
	// off its round trip.
	SlackMs, TickMs uint16
	Self            movement.State // exactly, after that input
}

// origin is the pose from which an entering character's is a change: near the
// client, with no angles or stance.
func (h *Header) origin() Pose {
	const shift = 4 // from movement.Resolution to PoseResolution, rounding down
	feet := h.Self.Feet
	return Pose{
		X: fixed(feet.X, movement.Resolution) >> shift,
		Y: fixed(feet.Y, movement.Resolution) >> shift,
		Z: fixed(feet.Z, movement.Resolution) >> shift,
	}
}

// Exp-Golomb orders that suit the usual sizes of a header's fields.
const (
	orderMs   = 4
	orderStep = 8 // a running step is 256 units
)

func (w *bitWriter) header(from, to *Header) {
	w.unsigned(to.Tick-from.Tick, 0)
	w.unsigned(uint32(to.Ack-from.Ack), 0)
	w.unsigned(uint32(to.SlackMs), orderMs)
	w.unsigned(uint32(to.TickMs), orderMs)
	w.exact(from.Self.Feet, to.Self.Feet, orderStep)
	w.exact(from.Self.Velocity, to.Self.Velocity, 0)
	w.write(bit(to.Self.Grounded)<<2|bit(to.Self.Crouched)<<1|bit(to.Self.Out), 3)
}

func (w *bitWriter) exact(from, to terrain.Vec3, order uint) {
	w.signed(fixed(to.X, movement.Resolution)-fixed(from.X, movement.Resolution), order)
	w.signed(fixed(to.Y, movement.Resolution)-fixed(from.Y, movement.Resolution), order)
	w.signed(fixed(to.Z, movement.Resolution)-fixed(from.Z, movement.Resolution), order)
}

func (r *bitReader) header(h *Header) {
	h.Tick += r.unsigned(0)
	h.Ack += uint16(r.unsigned(0))
	h.SlackMs = uint16(r.unsigned(orderMs))
	h.TickMs = uint16(r.unsigned(orderMs))
	r.exact(&h.Self.Feet, orderStep)
	r.exact(&h.Self.Velocity, 0)
	h.Self.Grounded = r.flag()
	h.Self.Crouched = r.flag()
	h.Self.Out = r.flag()
}

func (r *bitReader) exact(v *terrain.Vec3, order uint) {
	for _, metres := range [...]*float32{&v.X, &v.Y, &v.Z} {
		units := int64(fixed(*metres, movement.Resolution)) + int64(r.signed(order))
		const limit = 2 * terrain.MaxExtent * movement.Resolution
		if units < -limit || units > limit {
			r.fail()
			return
		}
		*metres = float32(units) / movement.Resolution
	}
}
