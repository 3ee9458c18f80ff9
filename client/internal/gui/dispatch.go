package gui

import (
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
)

// Update passes a frame's input to the widgets. It reports whether the keyboard
// was the GUI's, in which case the game should leave it alone.
func (u *UI) Update(in *Input) (hadKeyboard bool) {
	u.input = in
	u.reloadIfSaved()
	u.refresh()
	hadKeyboard = u.active != nil
	u.hover(in)
	if in.Guessed {
		u.protectSecrets(in)
	}
	u.strike(in.Strokes[:in.PressAfter])
	u.point(in)
	u.strike(in.Strokes[in.PressAfter:])
	return hadKeyboard
}

func (u *UI) strike(strokes []Stroke) {
	for _, stroke := range strokes {
		if stroke.Text != "" && u.refocus() {
			u.active.focused().typed(stroke.Text)
		}
		if stroke.Key != NoKey && u.refocus() {
			u.press(stroke)
		}
	}
}

// refocus finds where the next key goes, since the last one may have moved the focus or
// opened another layout. It reports whether anything takes keys.
func (u *UI) refocus() bool {
	u.refresh()
	if u.active != nil {
		u.active.dirty = true
	}
	return u.active != nil
}

func (u *UI) press(stroke Stroke) {
	if stroke.Key == ebiten.KeyNumpadEnter {
		stroke.Key = ebiten.KeyEnter
	}
	s := u.active
	key := stroke.Key
	step := focusStep(s.focused(), stroke)
	switch {
	case s.focused().key(stroke):
	case step != 0:
		s.moveFocus(step)
	case key == ebiten.KeyPageUp:
		scrollFirst(s.root, -2*wheelPoints)
	case key == ebiten.KeyPageDown:
		scrollFirst(s.root, 2*wheelPoints)
	case key == ebiten.KeyEnter:
		s.focused().base().submit()
	case key == ebiten.KeyEscape:
		s.cancel()
	}
}

// focusStep returns which way a stroke moves the focus from a widget, if it does.
func focusStep(from widget, stroke Stroke) int {
	switch stroke.Key {
	case ebiten.KeyUp:
		return -1
	case ebiten.KeyDown:
		return 1
	case ebiten.KeyTab:
		if stroke.Shift {
			return -1
		}
		return 1
	case ebiten.KeyEnter, ebiten.KeyNumpadEnter:
		if d, ok := from.(*edit); ok && d.advances {
			return 1
		}
	}
	return 0
}

func (u *UI) hover(in *Input) {
	if under := u.under(in); under != u.hovered {
		for _, w := range [...]widget{under, u.hovered} {
			if w != nil {
				w.base().sheet.dirty = true
			}
		}
		u.hovered = under
		u.tooltip.since = in.Now
	}
}

func (u *UI) point(in *Input) {
	if in.Press && in.Clicks == 1 {
		u.firstClicked = u.hovered
	}
	// The rest of a double or triple click is not meant for what the first brought up.
	stray := (in.Clicks == 2 || in.Clicks == 3) && u.hovered != u.firstClicked
	if in.Press && u.hovered != nil && !stray {
		u.click(in)
	}
	if g, ok := u.hovered.(*grid); ok && in.Second && g.enabled && u.grabbed == nil {
		g.slots.click(g.slotAt(in.Pointer), RightClick)
	}
	if w := u.grabbed; w != nil {
		w.base().sheet.dirty = true
		if !in.Held {
			u.grabbed = nil
		}
		w.drag(in)
	}
	if in.Wheel != 0 {
		u.wheel(-in.Wheel * wheelPoints)
	}
}

// under returns the widget that the pointer is on. Sheets that are only for show
// let it through, and a modal window does not.
func (u *UI) under(in *Input) widget {
	for _, s := range slices.Backward(u.sheets) {
		if s.guest != nil && s.guest.HUD {
			continue
		}
		_, solid := s.root.(*window)
		w := widgetAt(s.root, in.Pointer)
		catchesPointer := w != nil && (solid || s.takesDrops || len(s.controls) > 0 || w.base().tooltip.text != "")
		if catchesPointer {
			return w
		}
		if s.modal() {
			break
		}
	}
	return nil
}

func (u *UI) click(in *Input) {
	s := u.hovered.base().sheet
	if _, ok := s.root.(*window); ok {
		u.raise(s)
	}
	s.dirty = true
	u.byKeyboard = false
	for w := u.hovered; w != nil; w = w.base().parent {
		b := w.base()
		if !b.enabled {
			continue
		}
		u.grabbed = w // a handler that closes a layout takes this back
		if w.press(in) {
			if b.focusable {
				s.focus = w
			}
			return
		}
	}
	u.grabbed = nil
}

func (u *UI) wheel(points float32) {
	for w := u.hovered; w != nil; w = w.base().parent {
		if w.scroll(points) {
			w.base().sheet.dirty = true
			return
		}
	}
	if u.active == nil || u.hovered != nil {
		return
	}
	if scrollFirst(u.active.root, points) {
		u.active.dirty = true
	}
}

// Cursor returns the shape that the pointer should have.
func (u *UI) Cursor() ebiten.CursorShapeType {
	if u.hovered == nil || !u.hovered.base().enabled {
		return ebiten.CursorShapeDefault
	}
	return u.hovered.cursor(u.input.Pointer)
}
