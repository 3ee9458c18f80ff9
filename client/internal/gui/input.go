package gui

import (
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
)

const (
	repeatDelay    = 400 * time.Millisecond
	repeatInterval = 35 * time.Millisecond
)

// Input is what the player did in one frame.
type Input struct {
	X, Y        float32 // the pointer, in points
	Click       bool
	DoubleClick bool
	Wheel       float32
	Typed       []rune
	Keys        []ebiten.Key // just pressed, or repeating
	Shift       bool
	Control     bool

	repeating ebiten.Key
	repeatAt  time.Time
	clickedAt time.Time
}

// Poll reads the window's input.
func (in *Input) Poll(now time.Time, scale float32) {
	x, y := ebiten.CursorPositionF()
	in.X, in.Y = float32(x)/scale, float32(y)/scale
	in.Click = inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft)
	in.DoubleClick = in.Click && now.Sub(in.clickedAt) < 400*time.Millisecond
	if in.Click {
		in.clickedAt = now
	}
	_, wheel := ebiten.Wheel()
	in.Wheel = float32(wheel)
	in.Typed = ebiten.AppendInputChars(in.Typed[:0])
	in.Shift = ebiten.IsKeyPressed(ebiten.KeyShift)
	in.Control = ebiten.IsKeyPressed(ebiten.KeyControl) || ebiten.IsKeyPressed(ebiten.KeyMeta)

	in.Keys = inpututil.AppendJustPressedKeys(in.Keys[:0])
	for _, key := range in.Keys {
		in.repeating, in.repeatAt = key, now.Add(repeatDelay)
	}
	if repeats(in.repeating) && now.After(in.repeatAt) && ebiten.IsKeyPressed(in.repeating) {
		in.Keys, in.repeatAt = append(in.Keys, in.repeating), now.Add(repeatInterval)
	}
}

func repeats(key ebiten.Key) bool {
	switch key {
	case ebiten.KeyBackspace, ebiten.KeyDelete, ebiten.KeyLeft, ebiten.KeyRight, ebiten.KeyUp, ebiten.KeyDown:
		return true
	default:
		return false
	}
}

// Pressed reports whether a key went down, or repeated, in this frame.
func (in *Input) Pressed(key ebiten.Key) bool { return slices.Contains(in.Keys, key) }

func (in *Input) entered() bool {
	return in.Pressed(ebiten.KeyEnter) || in.Pressed(ebiten.KeyNumpadEnter)
}
