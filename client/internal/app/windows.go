package app

import (
	"slices"
	"time"

	"ridgeline/client/internal/keys"
	"ridgeline/internal/stock"
	"ridgeline/shared/protocol"
)

// The windows of a game with things. All but a server's panel are named by their layouts.
const (
	noWindow        = ""
	bagWindow       = "bag.xml" // and a station's
	containerWindow = "container.xml"
	shopWindow      = "shop.xml"
	tradeWindow     = "trade.xml"
	panelWindow     = "panel"
)

// insistTime is how soon a second Escape must follow one that closed a window to open the menu regardless. Otherwise a
// server that kept opening windows could keep the player from the menu.
const insistTime = time.Second

// windows shows whichever one the player or the server has open.
type windows struct {
	app       *App
	window    protocol.Window
	bagAsked  bool
	shown     string
	title     string
	playing   bool // with no window in the way
	escapedAt time.Time
}

func (w *windows) bind(a *App) {
	w.app = a
	w.playing = true
	a.Scope.Texts["window.title"] = &w.title
	a.Scope.Flags["window.none"] = &w.playing
	a.Scope.Handlers["close-window"] = w.close
}

// follow shows what the server has told. It fills the windows anew only when that, or stale, says so.
func (w *windows) follow(bag protocol.Bag, window protocol.Window, trade protocol.Trade, stale bool) {
	a := w.app
	if a.game.awaits(protocol.ActionClose) {
		window = protocol.Window{}
		trade = protocol.Trade{}
	}
	bagChanged := a.bag.follow(bag)
	tradeChanged := a.trade.follow(trade)
	windowChanged := w.take(window)
	wanted := w.wanted()
	if bagChanged || tradeChanged || windowChanged || stale || wanted != w.shown {
		w.show(wanted)
		w.fill()
	}
	a.bag.mark()
	a.container.followAccess()
}

func (w *windows) fill() {
	a := w.app
	a.shop.fill()
	a.trade.fill()
	a.bag.fill()
	a.item.fill()
	a.crafting.fill()
	a.container.fill()
}

func (w *windows) take(told protocol.Window) (changed bool) {
	old := &w.window
	sameThing := told.Target == old.Target && told.Kind == old.Kind && told.Panel == old.Panel
	sameAccess := told.Access == old.Access && slices.Equal(told.Allowed, old.Allowed)
	if sameThing && sameAccess && slices.EqualFunc(told.Slots, old.Slots, sameStack) {
		return false
	}
	if !sameThing || len(told.Allowed) > len(old.Allowed) {
		w.app.container.newName = ""
	}
	w.window = told
	w.window.Slots = slices.Clone(told.Slots)
	w.window.Allowed = slices.Clone(told.Allowed)
	w.title = w.app.game.kind(told.Kind).Title
	return true
}

func (w *windows) wanted() string {
	kind := w.app.game.kind(w.window.Kind)
	switch {
	case w.app.trade.told.Stage >= protocol.TradeOpen:
		return tradeWindow
	case w.window.Panel != "":
		return panelWindow
	case len(w.window.Slots) > 0:
		return containerWindow
	case len(kind.Sells)+len(kind.Buys) > 0:
		return shopWindow
	case w.window.Target != 0 || w.bagAsked:
		return bagWindow
	default:
		return noWindow
	}
}

func (w *windows) show(wanted string) {
	a := w.app
	if wanted != w.shown && wanted == bagWindow {
		a.item.choose(a.bag.held)
		a.crafting.chosen = ""
	}
	w.shown = wanted
	w.playing = wanted == noWindow
	w.bagAsked = w.bagAsked && wanted == bagWindow && w.window.Target == 0
	for _, layout := range [...]string{bagWindow, containerWindow, shopWindow, tradeWindow} {
		a.UI.Show(layout, layout == wanted)
	}
	if wanted != containerWindow {
		a.UI.Show("allowed.xml", false)
	}
	a.panels.showWindow(wanted == panelWindow, w.window)
}

// close shuts the window at once. The server is told if it was one of its own.
func (w *windows) close() {
	if w.shown != noWindow && !w.bagAsked {
		w.app.game.act(protocol.Action{Name: protocol.ActionClose})
	}
	w.bagAsked = false
	w.show(noWindow)
}

// takeEscape closes the window, and reports whether that is all that the key should do.
func (w *windows) takeEscape() bool {
	if w.shown == noWindow {
		return false
	}
	insisting := w.app.Now.Sub(w.escapedAt) < insistTime
	w.escapedAt = w.app.Now
	w.close()
	return !insisting
}

// takeKeys opens the bag, or closes a window. It reports whether there is a window, or was until now.
func (w *windows) takeKeys() bool {
	a := w.app
	bound := a.Settings.Keys
	// A key that is a mouse button must not close the window that it clicks in.
	closes := func(action keys.Action) bool { return bound[action].Pressed() && !bound[action].IsClick() }
	spareScoresKey := !*a.game.shows[stock.HUDMatch]
	if w.shown == noWindow {
		bagKey := bound[keys.Bag].Pressed() || (spareScoresKey && bound[keys.Scores].Pressed())
		w.bagAsked = bagKey && a.game.hasBag
		return w.bagAsked
	}
	if closes(keys.Bag) || closes(keys.Use) || (spareScoresKey && closes(keys.Scores)) {
		w.close()
	}
	return true
}
