package app

import (
	"slices"
	"strings"
	"time"

	"ridgeline/client/internal/gui"
	"ridgeline/client/internal/stage"
	"ridgeline/internal/stock"
	"ridgeline/shared/protocol"
	"ridgeline/terrain"
)

const (
	floatTime   = 1400 * time.Millisecond
	mostFloats  = 32
	keptGains   = 8
	namedMetres = 30 // within which a villager's title shows
)

// labels are what floats over creatures and characters. What happens to the player goes in a list instead.
type labels struct {
	app    *App
	floats []float
	gains  gui.Table
}

// float is a text that rises from where something happened.
type float struct {
	text, colour string
	at           terrain.Vec3
	since        time.Time
}

func (l *labels) bind(a *App) {
	l.app = a
	a.Scope.Tables["gains"] = &l.gains
}

// isVillager reports whether a kind is a creature that is there to be talked to.
func isVillager(kind *protocol.ThingKind) bool { return kind.Creature && kind.Health == 0 }

func (l *labels) hear(p *play, e protocol.Event) {
	a := l.app
	f := float{text: shorten(visible(e.Text), 60), since: a.Now}
	switch e.Name {
	case stock.Gain:
		f.colour = "good"
	case stock.Harmed:
		f.text = "−" + strings.TrimPrefix(f.text, "-")
		f.colour = "alarm"
	case stock.Float:
		f.colour = "accent"
	default:
		return
	}
	if e.Subject == p.session.Self().ID {
		if e.Name == stock.Harmed {
			f.text += " health"
		}
		l.gains.Append(gui.Row{Cells: []gui.Cell{{Text: f.text, Colour: f.colour}}, At: a.Now}, keptGains)
		return
	}
	var known bool
	f.at, known = p.textSpot(e.Subject)
	if known {
		l.floats = append(l.floats[max(len(l.floats)-mostFloats, 0):], f)
	}
}

// textSpot returns where a text about something starts. That is low enough to be seen from within reach, even on a tree.
func (p *play) textSpot(id int64) (at terrain.Vec3, known bool) {
	const highest = 1.1
	above := func(feet terrain.Vec3, kind protocol.KindNumber) terrain.Vec3 {
		return feet.Add(terrain.Vec3{Y: min(p.app.game.kind(kind).Bounds.High.Y, highest)})
	}
	for i := range p.creatures {
		if who := &p.creatures[i]; who.ID == id {
			return above(who.Feet, who.Kind), true
		}
	}
	for i := range p.others {
		if who := &p.others[i]; who.ID == id {
			return who.Feet.Add(terrain.Vec3{Y: highest}), true
		}
	}
	thing, known := p.session.Thing(id)
	return above(thing.At, thing.Kind), known
}

// walledOff reports whether a hollow thing, such as a hut, is between two points. A trunk or a well hides too little to count.
func walledOff(things []protocol.Thing, c *protocol.Catalogue, from, to terrain.Vec3) bool {
	for i := range things {
		hollow := len(c.Kind(things[i].Kind).Solids) > 1
		if hollow && clearOfThings(things[i:i+1], c, from, to) < 1 {
			return true
		}
	}
	return false
}

func (l *labels) update(p *play) {
	a := l.app
	feet := p.session.Self().Feet
	health := func(id int64) float32 { // 0 to show none
		look := p.session.Look(id)
		if look.MaxHealth == 0 || (look.Health == look.MaxHealth && id != a.aim.target.ID) {
			return 0
		}
		return float32(look.Health) / float32(look.MaxHealth)
	}

	a.Labels = a.Labels[:0]
	for i := range p.others {
		if share := health(p.others[i].ID); share > 0 {
			a.Labels = append(a.Labels, stage.Label{Character: p.others[i].ID, Health: share})
		}
	}
	for i := range p.creatures {
		who := &p.creatures[i]
		kind := a.game.kind(who.Kind)
		label := stage.Label{At: who.Feet, Text: kind.Title, Colour: "ink", Health: health(who.ID)}
		label.At.Y += kind.Bounds.High.Y
		if isVillager(kind) {
			label.Colour = "accent"
		}
		named := !who.Out && who.Feet.Sub(feet).Len() < namedMetres && (label.Health > 0 || isVillager(kind))
		if named && !walledOff(p.known, a.game.catalogue, a.Frame.Camera.Eye, label.At) {
			a.Labels = append(a.Labels, label)
		}
	}
	l.floats = slices.DeleteFunc(l.floats, func(f float) bool { return a.Now.Sub(f.since) >= floatTime })
	for _, f := range l.floats {
		risen := float32(a.Now.Sub(f.since)) / float32(floatTime)
		a.Labels = append(a.Labels, stage.Label{At: f.at, Text: f.text, Colour: f.colour, Floats: true, Risen: risen})
	}
}
