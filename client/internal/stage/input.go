package stage

import (
	"math"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"ridgeline/client/internal/gui"
	"ridgeline/client/internal/gui/paint"
	"ridgeline/client/internal/keys"
	"ridgeline/client/internal/platform"
)

// doubleClickTime is the usual setting on Windows and macOS.
const doubleClickTime = 500 * time.Millisecond

// repeating are the keys that type nothing and yet act again while they are held.
var repeating = []ebiten.Key{
	ebiten.KeyBackspace, ebiten.KeyDelete,
	ebiten.KeyLeft, ebiten.KeyRight, ebiten.KeyUp, ebiten.KeyDown,
	ebiten.KeyPageUp, ebiten.KeyPageDown,
}

// poller reads the window's input for the GUI.
type poller struct {
	gui.Input
	clipboard platform.Clipboard
	keyboard  *keyboard

	ahead   []gui.Stroke // typed for a chat line that was not yet open
	carried int          // how many of this frame's strokes are those

	clickedAt time.Time
	clickedOn paint.Point
}

func newPoller() poller {
	clipboard := platform.NewClipboard()
	return poller{clipboard: clipboard, keyboard: newKeyboard(clipboard)}
}

func (p *poller) poll(now time.Time, scale float32) {
	if p.Copied != "" {
		p.clipboard.Copy(p.Copied)
		p.Copied = ""
	}
	p.pollMouse(now, scale)
	p.Now = now
	p.Strokes = append(p.Strokes[:0], p.ahead...)
	p.carried = len(p.ahead)
	p.ahead = p.ahead[:0]
	p.keyboard.read(&p.Input)
}

func (p *poller) pollMouse(now time.Time, scale float32) {
	x, y := ebiten.CursorPositionF()
	p.Pointer = paint.Point{X: float32(x) / scale, Y: float32(y) / scale}
	if ebiten.CursorMode() == ebiten.CursorModeCaptured {
		p.Pointer = paint.Point{X: -math.MaxInt16}
	}
	p.Press = inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft)
	p.Held = ebiten.IsMouseButtonPressed(ebiten.MouseButtonLeft)
	p.Second = inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonRight)
	if p.Press {
		p.countClick(now)
	}
	_, wheel := ebiten.Wheel()
	p.Wheel = float32(wheel) / platform.WheelNotch
}

// countClick dates a click from the frame before, the earliest that it can have come.
// Otherwise a screen that is slow to appear would turn a double click into two.
func (p *poller) countClick(now time.Time) {
	late := p.Now.Sub(p.clickedAt) > doubleClickTime
	if late || !paint.Around(p.clickedOn, 10).Holds(p.Pointer) {
		p.Clicks = 0
	}
	p.Clicks++
	p.clickedAt = now
	p.clickedOn = p.Pointer
}

// keepTypeAhead saves for the next frame whatever followed a key that opens the chat line.
func (p *poller) keepTypeAhead(chat, teamChat keys.Trigger) {
	for i := p.carried; i < len(p.Strokes); i++ {
		key := p.Strokes[i].Key
		opensChat := key == ebiten.KeyEnter || keys.Trigger(key) == chat || keys.Trigger(key) == teamChat
		if key != gui.NoKey && opensChat {
			p.ahead = append(p.ahead, p.Strokes[i+1:]...)
			return
		}
	}
}

// modifiers are the keys that change what others do.
type modifiers struct{ shift, control, alt, meta bool }

func (m modifiers) stroke(key ebiten.Key) gui.Stroke {
	if platform.OnMac() {
		return gui.Stroke{Key: key, Shift: m.shift, Command: m.meta, Word: m.alt}
	}
	altGr := m.control && m.alt // as Windows reports it
	return gui.Stroke{Key: key, Shift: m.shift, Command: m.control && !altGr, Word: m.control}
}

// shortcutKey returns the key of the letter that the layout prints on a key, since
// shortcuts go by letter and not by position.
func shortcutKey(key ebiten.Key, printed string) ebiten.Key {
	if len(printed) == 1 && printed[0] >= 'a' && printed[0] <= 'z' {
		return ebiten.KeyA + ebiten.Key(printed[0]-'a')
	}
	return key
}

// Wheel returns how many notches the wheel turned upwards in this frame.
func (s *Stage) Wheel() float32 { return s.input.Wheel }

// Pressed reports whether a key went down in this frame.
func (s *Stage) Pressed(key ebiten.Key) bool {
	return slices.ContainsFunc(s.input.Strokes, func(stroke gui.Stroke) bool { return stroke.Key == key })
}
