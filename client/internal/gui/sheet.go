package gui

import (
	"slices"

	"ridgeline/client/internal/gui/paint"
)

// sheet is an element directly within a layout, with all that it holds. It keeps
// its own mesh, so a change repaints only the sheet that it is on.
type sheet struct {
	ui              *UI
	layout          string
	layer           float32
	root            widget
	mesh            paint.Mesh
	dirty, wasModal bool
	keyless         bool   // leaves the keyboard to the game
	takesDrops      bool   // holds a grid
	guest           *Guest // nil for the player's own layouts

	controls []widget // in tab order
	focus    widget
}

func (s *sheet) modal() bool {
	w, ok := s.root.(*window)
	return ok && w.modal && w.shown
}

// sync reads the bindings, and keeps the focus on something that can have it.
func (s *sheet) sync() {
	changed := syncTree(s.root, true)
	if !changed && !s.dirty {
		return
	}
	s.dirty = true
	s.controls = appendFocusable(s.controls[:0], s.root)
	if !slices.Contains(s.controls, s.focus) {
		s.focus = nil
		if len(s.controls) > 0 {
			asking := slices.IndexFunc(s.controls, func(w widget) bool { return w.base().autofocus.holds() })
			s.focusOn(s.controls[max(asking, 0)])
		}
	}
}

// focusOn selects the text of an edit box, so that typing replaces a suggestion.
func (s *sheet) focusOn(w widget) {
	s.focus = w
	s.dirty = true
	if d, ok := w.(*edit); ok {
		d.selectAll()
		d.touch()
	}
}

func (s *sheet) repaint(c *paint.Canvas, screen paint.Rect) {
	s.dirty = false
	c.Begin(&s.mesh, screen)
	b := s.root.base()
	if !b.shown {
		return
	}
	natural := measure(s.root, c)
	fit(s.root, c, b.width.within(screen.W, natural))
	if w, ok := s.root.(*window); ok {
		w.placeOn(screen)
	} else {
		placeAnchored(s.root, screen)
	}
	if s.modal() {
		c.Skinned("veil", screen)
	}
	paintTree(s.root, c)
}

// neighbour returns the control so many steps on in tab order, or nil if there are none.
func (s *sheet) neighbour(w widget, step int) widget {
	n := len(s.controls)
	if n == 0 {
		return nil
	}
	return s.controls[(slices.Index(s.controls, w)+step+n)%n]
}

func (s *sheet) moveFocus(step int) {
	if next := s.neighbour(s.focus, step); next != nil {
		s.focusOn(next)
		s.ui.byKeyboard = true
		reveal(next)
	}
}

// cancel answers Escape: by the nearest on-cancel handler, or by closing the window.
func (s *sheet) cancel() {
	for w := s.focused(); w != nil; w = w.base().parent {
		if call(w.base().onCancel) {
			return
		}
	}
	if w, ok := s.root.(*window); ok {
		call(w.onClose)
	}
}

// focused returns where keys go first.
func (s *sheet) focused() widget {
	if s.focus == nil {
		return s.root
	}
	return s.focus
}

// scrollFirst scrolls the first thing that can be.
func scrollFirst(w widget, points float32) bool {
	b := w.base()
	if !b.shown {
		return false
	}
	if w.scroll(points) {
		return true
	}
	for _, child := range b.children {
		if scrollFirst(child, points) {
			return true
		}
	}
	return false
}
