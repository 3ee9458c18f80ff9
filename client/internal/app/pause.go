package app

import (
	"slices"

	"ridgeline/client/internal/platform"
)

// menus are what a player can open over the game.
var menus = []string{"pause.xml", "controls.xml", "settings.xml", "leaderboard.xml", friendsWindow, wardrobeWindow}

// bindPause binds the menu and the list of controls, which open over the game.
func (a *App) bindPause() {
	s := a.Scope
	s.Flags["can-quit"] = new(!platform.InBrowser)
	s.Flags["can-screenshot"] = new(!platform.InBrowser)
	s.Handlers["quit"] = func() { a.quit = !platform.InBrowser }
	s.Handlers["resume"] = func() { a.UI.Close("pause.xml") }
	s.Handlers["show-controls"] = func() { a.options.open("controls.xml") }
	s.Handlers["close-controls"] = func() {
		a.UI.Close("controls.xml")
		a.Settings.Controls.Seen = true
	}
}

// inMenu reports whether something is open that needs the pointer.
func (a *App) inMenu() bool {
	return a.windows.shown != noWindow || a.UI.IsOpen("reconnecting.xml") || slices.ContainsFunc(menus, a.UI.IsOpen)
}
