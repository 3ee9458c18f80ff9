package stage

import (
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"ridgeline/client/internal/gui"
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

// Controls turns the keyboard and a captured mouse into input.
type Controls struct {
	Yaw, Pitch       float64 // radians
	cursorX, cursorY float32
	// settling counts down the frames after a capture, in which the pointer jumps.
	settling int
}

// Capture takes the mouse.
func (c *Controls) Capture() {
	ebiten.SetCursorMode(ebiten.CursorModeCaptured)
	c.settling = 3
}

// Read returns a frame's input.
func (c *Controls) Read(pointer *gui.Input, seconds float64) movement.Input {
	cursorX, cursorY := pointer.X, pointer.Y
	if c.settling > 0 {
		c.settling--
	} else {
		c.Yaw += float64(cursorX-c.cursorX) * radiansPerPoint
		c.Pitch -= float64(cursorY-c.cursorY) * radiansPerPoint
	}
	c.cursorX, c.cursorY = cursorX, cursorY
	c.Yaw += keyAxis(ebiten.KeyRight, ebiten.KeyLeft) * radiansPerSecond * seconds
	c.Pitch += keyAxis(ebiten.KeyUp, ebiten.KeyDown) * radiansPerSecond * seconds
	c.Pitch = min(max(c.Pitch, -maxPitch), maxPitch)

	in := c.Idle()
	for _, b := range bindings {
		if ebiten.IsKeyPressed(b.key) {
			in.Buttons |= b.button
		}
	}
	return in
}

// Idle returns the input of someone who is touching nothing.
func (c *Controls) Idle() movement.Input {
	return movement.Input{Yaw: movement.AngleOf(c.Yaw), Pitch: movement.AngleOf(c.Pitch)}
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
