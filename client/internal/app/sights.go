package app

import (
	"ridgeline/client/session"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/terrain"
)

// sights is the part of play that shows a game's things.
type sights struct {
	ghost     ghost
	creatures []session.Creature // those of this frame
	events    []protocol.Event   // those not yet shown
	swung     bool               // since the last frame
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
