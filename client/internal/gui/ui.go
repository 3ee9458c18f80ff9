// Package gui is Ridgeline's own interface toolkit. Layouts are XML; the widgets
// built from them are kept from frame to frame, and painted again only when
// something about them changes. docs/gui.md is the reference for layouts.
package gui

import (
	"cmp"
	"image"
	"slices"

	"ridgeline/client/internal/gui/paint"
)

// UI is the open layouts. It belongs to the goroutine that draws.
type UI struct {
	library
	canvas paint.Canvas
	screen paint.Rect
	scale  float32
	sheets []*sheet // from the bottom up
	batch  paint.Mesh
	stale  bool // the batch

	input            *Input
	active           *sheet // has the keyboard
	hovered, grabbed widget
	firstClicked     widget // in the latest run of quick clicks
	byKeyboard       bool   // the focus was last moved by a key, not by a click
	tooltip          tooltip
}

// New reads the skin and the layouts. It fails only if a built-in file is bad:
// the folder's problems are told by Problems.
func New(c Config) (*UI, error) {
	u := &UI{library: library{Config: c}, input: &Input{}, scale: 1}
	return u, u.start()
}

// Open shows a layout on top of the others of its layer, as it is in its file.
func (u *UI) Open(name string) {
	u.Close(name)
	sheets, _ := u.build(name, u.layouts[name], u.canvas.Skin) // it was checked when it was read
	u.sheets = append(u.sheets, sheets...)
	u.byKeyboard = false
	u.restack()
}

// Close takes a layout away, if it is open.
func (u *UI) Close(name string) {
	u.sheets = slices.DeleteFunc(u.sheets, func(s *sheet) bool { return s.layout == name })
	u.stale = true
	if g, ok := u.grabbed.(*grid); ok {
		g.carried = ""
		g.sheet.dirty = true
	}
	u.grabbed = nil
}

// Show opens or closes a layout, unless it already is so.
func (u *UI) Show(name string, shown bool) {
	switch open := u.IsOpen(name); {
	case shown && !open:
		u.Open(name)
	case open && !shown:
		u.Close(name)
	}
}

// IsOpen reports whether a layout is open.
func (u *UI) IsOpen(name string) bool {
	return slices.ContainsFunc(u.sheets, func(s *sheet) bool { return s.layout == name })
}

func (u *UI) restack() {
	slices.SortStableFunc(u.sheets, func(a, b *sheet) int { return cmp.Compare(a.layer, b.layer) })
	u.stale = true
}

func (u *UI) raise(s *sheet) {
	u.sheets = slices.DeleteFunc(u.sheets, func(o *sheet) bool { return o == s })
	u.sheets = append(u.sheets, s)
	u.restack()
}

// surfaceModals raises the modal windows that have just come up.
func (u *UI) surfaceModals() {
	for i := 0; i < len(u.sheets); i++ {
		if s := u.sheets[i]; s.modal() != s.wasModal {
			s.wasModal = s.modal()
			if s.wasModal {
				u.raise(s)
				i--
			}
		}
	}
}

// SetColour gives a name to a colour that the program knows only as it runs. It outranks the skin's.
func (u *UI) SetColour(name string, colour paint.Colour) {
	u.colours[name] = colour
	u.canvas.Skin.Colours[name] = colour
	u.markAllDirty()
}

// Resize sets the window's size, and the pixels to the point.
func (u *UI) Resize(pixels image.Point, scale float32) {
	screen := paint.Rect{W: float32(pixels.X) / scale, H: float32(pixels.Y) / scale}
	if screen != u.screen || scale != u.scale {
		u.screen = screen
		u.scale = scale
		u.markAllDirty()
	}
}

// Repaint has everything painted again, for a change that no widget would notice, such as to an icon.
func (u *UI) Repaint() { u.markAllDirty() }

func (u *UI) markAllDirty() {
	for _, s := range u.sheets {
		s.dirty = true
	}
	u.tooltip.stale = true
}

// refresh brings the batch up to date, repainting only the sheets that changed.
func (u *UI) refresh() {
	if u.canvas.Prepare(u.scale) {
		u.markAllDirty()
	}
	for _, s := range u.sheets {
		s.sync()
	}
	u.surfaceModals()

	var active *sheet
	for _, s := range u.sheets {
		if !s.keyless && (len(s.controls) > 0 || s.modal()) {
			active = s
		}
	}
	if active != u.active {
		u.active = active
		u.markAllDirty()
	}

	u.repaint()
	if u.canvas.Overflowed() { // start again now, so that no frame is drawn with gaps
		u.canvas.Prepare(u.scale)
		u.markAllDirty()
		u.repaint()
	}

	tooltipChanged := u.tooltip.refresh(u)
	if tooltipChanged || u.stale {
		u.batch = u.batch[:0]
		u.stale = false
		for _, s := range u.sheets {
			u.batch = append(u.batch, s.mesh...)
		}
		u.batch = append(u.batch, u.tooltip.mesh...)
	}
}

func (u *UI) repaint() {
	for _, s := range u.sheets {
		if s.dirty {
			s.repaint(&u.canvas, u.screen)
			u.stale = true
		}
	}
}

// Loading reports whether some text is blank for now, while its font is read.
func (u *UI) Loading() bool { return u.canvas.Loading() }

// Caret returns where text from an input method would go, in pixels. There is no such
// place in a secret box, since an input method shows and remembers what is typed.
func (u *UI) Caret() (pixels image.Rectangle, ok bool) {
	u.refresh()
	if u.active == nil {
		return image.Rectangle{}, false
	}
	d, ok := u.active.focus.(*edit)
	if !ok || d.secret {
		return image.Rectangle{}, false
	}
	r := d.caretRect
	corner := image.Pt(int(r.X*u.scale), int(r.Y*u.scale))
	return image.Rectangle{Max: image.Pt(1, int(r.H*u.scale))}.Add(corner), true
}

// Draw draws the whole GUI in one call.
func (u *UI) Draw(dst paint.Surface) {
	u.refresh()
	u.canvas.Draw(dst, u.batch)
}
