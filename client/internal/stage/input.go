package stage

import (
	"math"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"ridgeline/client/internal/gui"
	"ridgeline/client/internal/gui/paint"
	"ridgeline/client/internal/platform"
)

const (
	repeatDelay     = 400 * time.Millisecond
	repeatInterval  = 35 * time.Millisecond
	doubleClickTime = 400 * time.Millisecond
)

var repeating = []ebiten.Key{
	ebiten.KeyBackspace, ebiten.KeyDelete, ebiten.KeyLeft, ebiten.KeyRight, ebiten.KeyUp, ebiten.KeyDown, ebiten.KeyPageUp, ebiten.KeyPageDown,
}

// poller reads the window's input for the GUI.
type poller struct {
	gui.Input
	clipboard platform.Clipboard
	mac       bool

	typed               []rune
	lastKey             ebiten.Key
	repeatAt, clickedAt time.Time
	clickedOn           paint.Point
}

func (p *poller) poll(now time.Time, scale float32) {
	if p.Now = now; p.Copied != "" {
		p.clipboard.Copy(p.Copied)
		p.Copied = ""
	}
	p.pollMouse(scale)
	p.pollKeys()
	p.typed = ebiten.AppendInputChars(p.typed[:0])
	if p.Text = ""; len(p.typed) > 0 && !p.Command { // a browser reports the letter of a shortcut too
		p.Text = string(p.typed)
	}
	if (p.Command && slices.Contains(p.Keys, ebiten.KeyV)) || (p.Shift && slices.Contains(p.Keys, ebiten.KeyInsert)) {
		p.clipboard.Paste()
	}
	select {
	case pasted := <-p.clipboard.Pasted:
		p.Text = pasted + p.Text
	default:
	}
}

func (p *poller) pollMouse(scale float32) {
	x, y := ebiten.CursorPositionF()
	if p.Pointer = (paint.Point{X: float32(x) / scale, Y: float32(y) / scale}); ebiten.CursorMode() == ebiten.CursorModeCaptured {
		p.Pointer = paint.Point{X: -math.MaxInt16}
	}
	p.Press, p.Held = inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft), ebiten.IsMouseButtonPressed(ebiten.MouseButtonLeft)
	if p.Press {
		if p.Now.Sub(p.clickedAt) > doubleClickTime || !paint.Around(p.clickedOn, 10).Holds(p.Pointer) {
			p.Clicks = 0
		}
		p.Clicks, p.clickedAt, p.clickedOn = p.Clicks+1, p.Now, p.Pointer
	}
	_, wheel := ebiten.Wheel()
	p.Wheel = float32(wheel) / platform.WheelNotch
}

func (p *poller) pollKeys() {
	control, alt := ebiten.IsKeyPressed(ebiten.KeyControl), ebiten.IsKeyPressed(ebiten.KeyAlt)
	p.Shift, p.Command, p.Word = ebiten.IsKeyPressed(ebiten.KeyShift), control && !alt, control // AltGr is Control and Alt on Windows
	if p.mac {
		p.Command, p.Word = ebiten.IsKeyPressed(ebiten.KeyMeta), alt
	}
	p.Keys = inpututil.AppendJustPressedKeys(p.Keys[:0])
	for i, key := range p.Keys {
		if p.lastKey, p.repeatAt = key, p.Now.Add(repeatDelay); p.Command {
			p.Keys[i] = letterOn(key)
		}
	}
	if slices.Contains(repeating, p.lastKey) && p.Now.After(p.repeatAt) && ebiten.IsKeyPressed(p.lastKey) {
		p.Keys, p.repeatAt = append(p.Keys, p.lastKey), p.Now.Add(repeatInterval)
	}
}

// letterOn returns the key of the letter that the layout prints on a key, since
// shortcuts go by letter and not by place.
func letterOn(key ebiten.Key) ebiten.Key {
	if name := ebiten.KeyName(key); len(name) == 1 && name[0] >= 'a' && name[0] <= 'z' {
		return ebiten.KeyA + ebiten.Key(name[0]-'a')
	}
	return key
}

// Pressed reports whether a key went down in this frame.
func (s *Stage) Pressed(key ebiten.Key) bool { return slices.Contains(s.input.Keys, key) }
