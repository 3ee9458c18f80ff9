package app

import (
	"ridgeline/client/internal/platform"
)

// bindPause binds the menu and the list of controls, which open over the game.
func (a *App) bindPause() {
	s := a.Scope
	s.Flags["can-quit"] = new(!platform.InBrowser)
	s.Handlers["quit"] = func() { a.quit = !platform.InBrowser }
	s.Handlers["resume"] = func() { a.UI.Close("pause.xml") }
	s.Handlers["show-controls"] = func() { a.options.open("controls.xml") }
	s.Handlers["close-controls"] = func() {
		a.UI.Close("controls.xml")
		a.Settings.Controls.Seen = true
		a.complain(a.options.file.Save())
	}
}

// inMenu reports whether something is open that needs the pointer.
func (a *App) inMenu() bool {
	return a.UI.IsOpen("pause.xml") || a.UI.IsOpen("controls.xml") || a.UI.IsOpen("settings.xml") || a.UI.IsOpen("leaderboard.xml") || a.UI.IsOpen("reconnecting.xml")
}
