package app

import (
	"ridgeline/client/internal/model"
	"ridgeline/client/internal/stage"
	"ridgeline/client/session"
	"ridgeline/internal/stock"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/terrain"
)

// sights is the part of play that shows a game's things.
type sights struct {
	ghost     ghost
	creatures []session.Creature // those of this frame
	events    []protocol.Event   // those not yet shown
	figures   int                // in the frame, but for the player's own
	swung     bool               // since the last frame
	rested    float64            // seconds for which the player has been at work with no swing

	gallery      gallery
	things       stage.Things
	known        []protocol.Thing
	knownVersion uint32
	knownAround  terrain.Vec3
}

// ghost is a thing that is about to be placed. Its Kind is 0 when there is none.
type ghost struct {
	Kind protocol.KindNumber
	At   terrain.Vec3
	Yaw  movement.Angle
	Fits bool
}

// showEvent shows and sounds an event in the next frame.
func (p *play) showEvent(e protocol.Event) { p.events = append(p.events, e) }

// swing swings the player's hand, without waiting for the server.
func (p *play) swing() { p.swung = true }

// followThings starts the frame's things, and reads the still ones again if need be.
func (p *play) followThings(feet terrain.Vec3) {
	const (
		drawnMetres = 400 // beyond which even a hut is a speck
		strayMetres = 32  // walked before those further on are looked for
	)
	fresh := p.things.Begin(p.session.Catalogue())
	version := p.session.ThingsVersion()
	if fresh || version != p.knownVersion || feet.Sub(p.knownAround).Len() > strayMetres {
		p.known = p.session.AppendThings(p.known[:0], feet, drawnMetres)
		p.knownVersion = version
		p.knownAround = feet
		p.things.Set(p.known)
	}
}

// ownLook takes what is held from the bag, which changes without waiting for the server.
func (p *play) ownLook(id int64) protocol.Look {
	look := p.session.Look(id)
	look.Chosen = p.app.wardrobe.worn(look.Chosen)
	if bag := &p.app.bag; bag.held < len(bag.stacks) {
		look.Held = bag.stacks[bag.held].Kind
	}
	return look
}

// showEvents shows those that have come, and the player's own swings. A blow is shown at once, and its event is passed over.
// Work keeps time with the server's swings, which the chips follow, or goes at its own pace if there are none.
func (p *play) showEvents(self int64) {
	const restSeconds = 0.4 // longer than the server leaves between swings
	_, _, working := p.session.Progress()
	for _, e := range p.events {
		alreadyShown := e.Subject == self && e.Name == stock.Swing && !working
		if !alreadyShown {
			p.things.Show(e)
		}
	}
	p.events = p.events[:0]

	p.rested += p.app.Seconds
	if gesture, _ := p.self.Gesture(); gesture != model.NoGesture || !working {
		p.rested = 0
	}
	if p.swung || p.rested > restSeconds {
		p.things.Show(protocol.Event{Subject: self, Name: stock.Swing})
	}
	p.swung = false
}
