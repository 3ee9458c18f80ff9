package app

import (
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"ridgeline/shared/movement"
)

const (
	radiansPerPoint  = 0.0025 // of mouse travel
	radiansPerSecond = 2      // with the arrow keys
	maxPitch         = 89 * math.Pi / 180
)

// Keys are named by where they lie on a US keyboard, whatever the layout.
var bindings = [...]struct {
	key    ebiten.Key
	button movement.Buttons
}{
	{ebiten.KeyW, movement.Forward}, {ebiten.KeyS, movement.Back}, {ebiten.KeyA, movement.Left}, {ebiten.KeyD, movement.Right},
	{ebiten.KeySpace, movement.Jump}, {ebiten.KeyC, movement.Crouch}, {ebiten.KeyControlLeft, movement.Crouch},
}

// controls turns the keyboard and a captured mouse into input.
type controls struct {
	yaw, pitch       float64
	cursorX, cursorY float32
	// settling counts down the frames after a capture, in which the pointer jumps.
	settling int
}

func (c *controls) capture() {
	ebiten.SetCursorMode(ebiten.CursorModeCaptured)
	c.settling = 3
}

func (c *controls) read(cursorX, cursorY float32, seconds float64) movement.Input {
	if c.settling > 0 {
		c.settling--
	} else {
		c.yaw += float64(cursorX-c.cursorX) * radiansPerPoint
		c.pitch -= float64(cursorY-c.cursorY) * radiansPerPoint
	}
	c.cursorX, c.cursorY = cursorX, cursorY
	c.yaw += keyAxis(ebiten.KeyRight, ebiten.KeyLeft) * radiansPerSecond * seconds
	c.pitch += keyAxis(ebiten.KeyUp, ebiten.KeyDown) * radiansPerSecond * seconds
	c.pitch = min(max(c.pitch, -maxPitch), maxPitch)

	in := c.idle()
	for _, b := range bindings {
		if ebiten.IsKeyPressed(b.key) {
			in.Buttons |= b.button
		}
	}
	return in
}

func (c *controls) idle() movement.Input {
	return movement.Input{Yaw: movement.AngleOf(c.yaw), Pitch: movement.AngleOf(c.pitch)}
}

func keyAxis(positive, negative ebiten.Key) (sum float64) {
	if ebiten.IsKeyPressed(positive) {
		sum++
	}
	if ebiten.IsKeyPressed(negative) {
		sum--
	}
	return sum
}
