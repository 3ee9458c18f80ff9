// Package movement is the one routine that moves a character. The server runs
// it to decide, and clients and bots run it to predict. docs/movement.md specifies it.
package movement

import (
	"math"
	"time"
)

const (
	// TickRate is the number of steps in a second.
	TickRate = 20
	// Tick is the time that one step covers.
	Tick = time.Second / TickRate
)

// Buttons is the set of controls held during a step.
type Buttons uint16

// The buttons. Other bits are ignored.
const (
	Forward Buttons = 1 << iota
	Back
	Left
	Right
	Jump
	Crouch
	Fire
	Use    // opens or shuts a door, or calls an elevator
	Scores // asks for the scoreboard
)

// Five bits of Buttons hold a storey plus one, or 0 for none.
const (
	storeyShift = 9
	storeyMask  = 31
)

// Storey returns the buttons that send an elevator to a storey, the ground floor being 0.
func Storey(n int) Buttons { return Buttons((n+1)&storeyMask) << storeyShift }

// Storey returns the storey that is asked for, or -1.
func (b Buttons) Storey() int { return int(b>>storeyShift&storeyMask) - 1 }

// Angle counts 65,536ths of a turn. Every value is valid, so no input can carry
// a NaN into the world.
type Angle int16

// AngleOf converts from radians.
func AngleOf(radians float64) Angle {
	wrapped := math.Remainder(radians, 2*math.Pi)
	return Angle(int32(math.Round(wrapped * 32768 / math.Pi)))
}

// Radians returns the angle, from -π to π.
func (a Angle) Radians() float64 { return float64(a) * math.Pi / 32768 }

// Heading returns the level direction that a yaw faces.
func (a Angle) Heading() (x, z float32) {
	sin, cos := math.Sincos(a.Radians())
	return float32(sin), float32(-cos)
}

// Input is a player's intent for one step.
type Input struct {
	Buttons Buttons
	Yaw     Angle // a compass heading: 0 is north (-z), a quarter turn is east (+x)
	Pitch   Angle // up from level; anything past a quarter turn counts as one
}
