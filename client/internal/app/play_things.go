package app

import (
	"ridgeline/client/session"
	"ridgeline/shared/protocol"
)

// thingLayouts are open throughout a game with things. They are apart from hud.xml, which a player may have replaced.
var thingLayouts = []string{"hotbar.xml", "aim.xml", "notices.xml"}

// beginGame forgets the last game, and shows the HUD of the one with a catalogue.
func (a *App) beginGame(c *protocol.Catalogue) {
	a.game.begin(c)
	a.wardrobe.follow(c)
	a.UI.Close(wardrobeWindow)
	a.hands = hands{app: a}
	a.Labels = nil
	a.labels.floats = nil
	a.labels.gains.Set(nil)
	a.aim.take(session.Target{}, protocol.Thing{}, "")
	a.windows.bagAsked = false
	a.windows.follow(protocol.Bag{}, protocol.Window{}, protocol.Trade{}, true)
	a.panels.showHUD(c.HUD)
	for _, layout := range thingLayouts {
		a.UI.Show(layout, a.game.hasThings || len(c.Panels) > 0)
	}
}

// updateThings brings the HUD and the windows up to date with the session.
func (p *play) updateThings() {
	a := p.app
	s := p.session
	if s.Catalogue() != a.game.catalogue { // the server came back with other content
		a.beginGame(s.Catalogue())
	}
	a.game.update(p)
	p.gallery.update(a, s)
	stationsChanged := (a.windows.bagAsked || a.windows.shown == bagWindow) && a.crafting.look(p)
	a.windows.follow(s.Bag(), s.Window(), s.Trade(), stationsChanged)
	a.panels.update(s.Look(s.Self().ID).Values, p.valuesOf(a.windows.window.Target))
	if !a.game.hasThings {
		return
	}

	a.hands.place(p)
	a.aim.look(p)
	a.aim.describe()
	a.aim.shown = a.aim.shown && !a.inMenu() && !s.Self().Out
	if a.hands.removing != 0 {
		a.game.task = "Removing…"
		a.game.taskShare = a.hands.removed()
	}
	a.labels.update(p)
	p.landmarks.update(p)
}

// valuesOf returns the fields that the client has been told of a thing or a creature.
func (p *play) valuesOf(id int64) []protocol.Value {
	if thing, ok := p.session.Thing(id); ok {
		return thing.Values
	}
	return p.session.Look(id).Values
}

func (p *play) hearEvent(e protocol.Event) {
	p.showEvent(e)
	p.app.labels.hear(p, e)
}
