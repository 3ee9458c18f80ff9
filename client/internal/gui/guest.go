package gui

import (
	"maps"

	panels "ridgeline/internal/panel"
)

// The layers of guests. Both are under every menu, whatever their files ask for.
const (
	guestHUDLayer    = -55
	guestWindowLayer = -20
)

// Guest is a layout that a game server sent, and so is not trusted. It sees only its own scope, holds nothing that
// takes typing, never has the keyboard, and is never modal.
type Guest struct {
	Name    string
	Content []byte
	Scope   *Scope
	// HUD lets the pointer through it.
	HUD bool
}

// Key is what Close and IsOpen know it by. No file has such a name.
func (g Guest) Key() string {
	if g.HUD {
		return "hud/" + g.Name
	}
	return "window/" + g.Name
}

// OpenGuest shows a guest, unless it has a mistake.
func (u *UI) OpenGuest(g Guest) error {
	u.Close(g.Key())
	sheets, err := u.buildSheets(g.Key(), source{g.Name + ".xml", g.Content}, u.canvas.Skin, &g)
	if err != nil {
		return err
	}
	for _, s := range sheets {
		s.layer = guestWindowLayer
		if g.HUD {
			s.layer = guestHUDLayer
		}
		s.keyless = true
		if w, ok := s.root.(*window); ok {
			w.modal = false
		}
	}
	u.sheets = append(u.sheets, sheets...)
	u.restack()
	return nil
}

// allowed leaves out of some elements those that a guest may not hold.
func (s *sheet) allowed(elements map[string]func(element) widget) map[string]func(element) widget {
	if s.guest != nil {
		maps.DeleteFunc(elements, func(name string, _ func(element) widget) bool { return panels.Elements[name] == nil })
	}
	return elements
}
