package app

import (
	"slices"
	"time"

	"ridgeline/client/internal/gui/paint"
	"ridgeline/client/internal/model"
	"ridgeline/internal/stock"
	"ridgeline/shared/protocol"
)

const (
	refusalTime = 3 * time.Second
	// maxIcons bounds the pictures kept, since each size of window asks for its own.
	maxIcons = 1024
)

// game is what the server plays, and the actions that have been asked of it.
type game struct {
	app       *App
	catalogue *protocol.Catalogue
	shows     map[string]*bool // by part of the HUD
	blaster   bool             // is in an empty hand
	hasThings bool
	hasBag    bool
	icons     map[iconKey]*paint.Picture

	// send returns the number that the action's outcome will have. It is nil in the menus.
	send     func(protocol.Action) (uint32, error)
	awaited  []protocol.Action
	refusals int // so far

	refusal        string
	refusedAt      time.Time
	refusalOpacity float64
	task           string // the timed action that is under way, or ""
	taskShare      float64
}

type iconKey struct {
	kind   string
	pixels int
	own    *model.Art // nil for a built-in model
}

func (g *game) bind(a *App) {
	g.app = a
	g.shows = map[string]*bool{}
	s := a.Scope
	for _, part := range stock.HUDParts {
		g.shows[part] = new(bool)
		s.Flags["hud."+part] = g.shows[part]
	}
	s.Flags["game.blaster"] = &g.blaster
	s.Flags["game.things"] = &g.hasThings
	s.Flags["game.bag"] = &g.hasBag
	s.Texts["refusal"] = &g.refusal
	s.Numbers["refusal.opacity"] = &g.refusalOpacity
	s.Texts["task"] = &g.task
	s.Numbers["task.share"] = &g.taskShare
	s.Handlers["cancel-task"] = func() { g.act(protocol.Action{Name: protocol.ActionCancel}) }
	s.Handlers["unstuck"] = g.unstuck
	s.Icons = g.icon
	g.begin(&protocol.Catalogue{})
}

// begin takes up a catalogue.
func (g *game) begin(c *protocol.Catalogue) {
	g.catalogue = c
	g.blaster = c.Hand == "blaster"
	g.hasThings = len(c.Kinds) > 0
	g.hasBag = g.hasThings && c.BagSlots > 0
	g.icons = map[iconKey]*paint.Picture{}
	g.awaited = nil
	g.refusal = ""
	g.task = ""
	for part, shown := range g.shows {
		*shown = slices.Contains(c.HUD, part)
	}
}

func (g *game) icon(name string, pixels int) *paint.Picture {
	kind := g.catalogue.Kind(g.catalogue.Number(name))
	if kind == nil {
		return nil
	}
	own, builtIn := g.app.Library.Model(g.catalogue, kind.Model)
	key := iconKey{name, pixels, own}
	if picture, ok := g.icons[key]; ok {
		return picture
	}
	if len(g.icons) == maxIcons {
		clear(g.icons)
	}
	if own == nil {
		g.icons[key] = &paint.Picture{Pixels: model.Icon(builtIn, kind.Colour, pixels)}
	} else {
		g.icons[key] = &paint.Picture{Pixels: model.ArtIcon(own, kind.Colour, pixels)}
	}
	return g.icons[key]
}

// unknownKind stands in for a number that is not in the catalogue.
var unknownKind protocol.ThingKind

// kind never returns nil.
func (g *game) kind(number protocol.KindNumber) *protocol.ThingKind {
	if kind := g.catalogue.Kind(number); kind != nil {
		return kind
	}
	return &unknownKind
}

func (g *game) act(action protocol.Action) {
	if g.send == nil {
		return
	}
	number, err := g.send(action)
	if err != nil {
		g.refuse(asSentence(err.Error()))
		return
	}
	action.Number = number
	g.awaited = append(g.awaited, action)
}

// awaits reports whether an action of some name has yet to be answered.
func (g *game) awaits(name string) bool {
	return slices.ContainsFunc(g.awaited, func(a protocol.Action) bool { return a.Name == name })
}

// awaitsOn is awaits, for one target.
func (g *game) awaitsOn(name string, target int64) bool {
	return slices.ContainsFunc(g.awaited, func(a protocol.Action) bool { return a.Name == name && a.Target == target })
}

func (g *game) hear(outcome protocol.Outcome) {
	g.awaited = slices.DeleteFunc(g.awaited, func(a protocol.Action) bool { return a.Number == outcome.Number })
	if outcome.Refusal != "" {
		g.refuse(outcome.Refusal)
	}
}

func (g *game) refuse(why string) {
	g.refusals++
	g.refusal = shorten(visible(why), 200)
	g.refusedAt = g.app.Now
	g.refusalOpacity = 1
}

func (g *game) unstuck() {
	if g.hasThings && g.app.play != nil {
		g.app.UI.Close("pause.xml")
		g.app.windows.close()
		g.act(protocol.Action{Name: protocol.ActionUnstuck})
	}
}

func (g *game) update(p *play) {
	title, share, _ := p.session.Progress()
	g.task = title
	g.taskShare = float64(share)

	left := refusalTime - g.app.Now.Sub(g.refusedAt)
	g.refusalOpacity = min(2*left.Seconds(), 1)
	if left <= 0 {
		g.refusal = ""
		g.refusalOpacity = 0
	}
}
