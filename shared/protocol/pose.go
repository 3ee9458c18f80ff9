package protocol

import (
	"math"

	"ridgeline/shared/movement"
	"ridgeline/terrain"
)

// PoseResolution is the number of units to a metre in a Pose.
const PoseResolution = 64

// Stance is what a character's body is doing.
type Stance uint8

// The stance bits.
const (
	Crouched Stance = 1 << iota
	Airborne
	Moving // without it, the character stays put until the next update
	Out    // of play
	Shielded

	stanceBits = 5
)

// Pose is another character, as finely as a viewer is told of it.
type Pose struct {
	X, Y, Z    int32 // of the feet
	Yaw, Pitch int8  // in 256ths of a turn
	Stance     Stance
}

// PoseOf quantises a character.
func PoseOf(s movement.State, look movement.Input, moving bool) Pose {
	const quarterTurn = 1 << 14
	coarse := func(a movement.Angle) int8 { return int8((a + 128) >> 8) }
	stance := Stance(bit(s.Crouched)) * Crouched
	stance |= Stance(bit(!s.Grounded)) * Airborne
	stance |= Stance(bit(moving)) * Moving
	stance |= Stance(bit(s.Out)) * Out
	return Pose{
		X:      fixed(s.Feet.X, PoseResolution),
		Y:      fixed(s.Feet.Y, PoseResolution),
		Z:      fixed(s.Feet.Z, PoseResolution),
		Yaw:    coarse(look.Yaw),
		Pitch:  coarse(min(max(look.Pitch, -quarterTurn), quarterTurn)),
		Stance: stance,
	}
}

// Feet returns the position in metres.
func (p Pose) Feet() terrain.Vec3 {
	return terrain.Vec3{X: float32(p.X), Y: float32(p.Y), Z: float32(p.Z)}.Scale(1.0 / PoseResolution)
}

// Look returns the angles at full width.
func (p Pose) Look() (yaw, pitch movement.Angle) {
	return movement.Angle(p.Yaw) << 8, movement.Angle(p.Pitch) << 8
}

func fixed(metres, resolution float32) int32 {
	return int32(math.RoundToEven(float64(metres * resolution)))
}

// Exp-Golomb orders that suit one to four ticks of running.
const (
	orderLevel  = 5
	orderHeight = 3
	orderTurn   = 2
)

// The three bits that say which of a pose's optional fields follow.
const (
	hasStance = 1 << iota
	hasPitch
	hasYaw
)

func (w *bitWriter) pose(from, to *Pose) {
	x, xBits := golomb(zigzag(to.X-from.X), orderLevel)
	y, yBits := golomb(zigzag(to.Y-from.Y), orderHeight)
	z, zBits := golomb(zigzag(to.Z-from.Z), orderLevel)
	if total := xBits + yBits + zBits; total <= 32 { // nearly always, and one write is quicker
		xy := x<<(yBits&63) | y
		xyz := xy<<(zBits&63) | z
		w.write(uint32(xyz), total)
	} else {
		w.long(x, xBits)
		w.long(y, yBits)
		w.long(z, zBits)
	}

	turned := to.Yaw != from.Yaw
	tilted := to.Pitch != from.Pitch
	changed := to.Stance != from.Stance
	w.write(bit(turned)*hasYaw|bit(tilted)*hasPitch|bit(changed)*hasStance, 3)
	if turned {
		w.signed(int32(to.Yaw-from.Yaw), orderTurn)
	}
	if tilted {
		w.signed(int32(to.Pitch-from.Pitch), orderTurn)
	}
	if changed {
		w.write(uint32(to.Stance), stanceBits)
	}
}

func (r *bitReader) pose(p *Pose) {
	p.X += r.signed(orderLevel)
	p.Y += r.signed(orderHeight)
	p.Z += r.signed(orderLevel)
	present := r.read(3)
	if present&hasYaw != 0 {
		p.Yaw += int8(r.signed(orderTurn))
	}
	if present&hasPitch != 0 {
		p.Pitch += int8(r.signed(orderTurn))
	}
	if present&hasStance != 0 {
		p.Stance = Stance(r.read(stanceBits))
	}
}
