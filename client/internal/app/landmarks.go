package app

import (
	"slices"

	"ridgeline/client/internal/minimap"
)

const (
	// surveyMetres is how far round the player landmarks are looked for.
	surveyMetres = 120
	// certainMetres is so near that a landmark which the client has not been told of must be gone.
	certainMetres = 10
	// surveyTicks is the time between looks: a second.
	surveyTicks = 20
)

// landmarks are the player's own things and the villagers, where they were last seen. They outlast what the session
// knows, so that the minimap can show the way home.
type landmarks struct {
	all      []minimap.Landmark
	surveyed uint32 // a tick
}

func (l *landmarks) update(p *play) {
	tick := p.session.Tick()
	if tick-l.surveyed < surveyTicks {
		return
	}
	l.surveyed = tick
	feet := p.session.Self().Feet
	l.all = slices.DeleteFunc(l.all, func(m minimap.Landmark) bool { return m.At.Sub(feet).Len() < certainMetres })

	p.near = p.session.AppendThings(p.near[:0], feet, surveyMetres)
	for _, thing := range p.near {
		if thing.Mine && thing.Pile == 0 {
			l.note(minimap.Landmark{ID: thing.ID, At: thing.At, Own: true})
		}
	}
	for i := range p.creatures {
		if who := &p.creatures[i]; isVillager(p.app.game.kind(who.Kind)) {
			l.note(minimap.Landmark{ID: who.ID, At: who.Feet})
		}
	}
}

func (l *landmarks) note(seen minimap.Landmark) {
	if i := slices.IndexFunc(l.all, func(m minimap.Landmark) bool { return m.ID == seen.ID }); i >= 0 {
		l.all[i] = seen
	} else {
		l.all = append(l.all, seen)
	}
}
