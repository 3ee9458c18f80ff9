package stage

import (
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"ridgeline/client/internal/keys"
	"ridgeline/shared/movement"
)

const (
	radiansPerPoint  = 0.0025 // of mouse travel, at a sensitivity of 1
	radiansPerSecond = 2      // with the arrow keys
	maxPitch         = 89 * math.Pi / 180
)

var buttons = [...]struct {
	action keys.Action
	button movement.Buttons
}{
	{keys.Forward, movement.Forward},
	{keys.Back, movement.Back},
	{keys.Left, movement.Left},
	{keys.Right, movement.Right},
	{keys.Jump, movement.Jump},
	{keys.Crouch, movement.Crouch},
	{keys.Fire, movement.Fire},
	{keys.Use, movement.Use},
	{keys.Scores, movement.Scores},
}

// Controls turns the keyboard and a captured mouse into input.
type Controls struct {
	Stage            *Stage
	Yaw, Pitch       float64 // radians
	cursorX, cursorY float64
	// settling counts down the frames after a capture, in which the pointer jumps.
	settling int
}

const settlingFrames = 3

// Capture takes the mouse. A browser may refuse, or take its time.
func (c *Controls) Capture() {
	ebiten.SetCursorMode(ebiten.CursorModeCaptured)
	c.settling = settlingFrames
}

// Read returns a frame's input.
func (c *Controls) Read() movement.Input {
	c.look()
	in := c.Idle()
	for _, b := range buttons {
		trigger := c.Stage.Settings.Keys[b.action]
		recapturing := trigger.IsClick() && c.settling > 0 // the click that takes the mouse back is not a shot
		if trigger.Held() && !recapturing {
			in.Buttons |= b.button
		}
	}
	for storey := range 9 {
		if keys.Trigger(ebiten.KeyDigit1 + ebiten.Key(storey)).Pressed() {
			in.Buttons |= movement.Storey(storey)
			break
		}
	}
	return in
}

func (c *Controls) look() {
	x, y := ebiten.CursorPositionF()
	options := &c.Stage.Settings.Controls
	switch {
	case !Captured():
		c.settling = settlingFrames
	case c.settling > 0:
		c.settling--
	default:
		turn := radiansPerPoint * options.Sensitivity / ebiten.Monitor().DeviceScaleFactor()
		c.Yaw += (x - c.cursorX) * turn
		if options.Invert {
			turn = -turn
		}
		c.Pitch -= (y - c.cursorY) * turn
	}
	c.cursorX, c.cursorY = x, y

	turn := radiansPerSecond * min(c.Stage.Seconds, 0.25)
	c.Yaw += c.keyAxis(ebiten.KeyRight, ebiten.KeyLeft) * turn
	c.Pitch += c.keyAxis(ebiten.KeyUp, ebiten.KeyDown) * turn
	c.Pitch = min(max(c.Pitch, -maxPitch), maxPitch)
}

// Idle returns the input of someone who is touching nothing.
func (c *Controls) Idle() movement.Input {
	return movement.Input{Yaw: movement.AngleOf(c.Yaw), Pitch: movement.AngleOf(c.Pitch)}
}

// keyAxis reads two keys, unless they have been bound to something else.
func (c *Controls) keyAxis(positive, negative ebiten.Key) float64 {
	held := func(key ebiten.Key) float64 {
		if !ebiten.IsKeyPressed(key) || c.Stage.Settings.Keys.Binds(keys.Trigger(key)) {
			return 0
		}
		return 1
	}
	return held(positive) - held(negative)
}
