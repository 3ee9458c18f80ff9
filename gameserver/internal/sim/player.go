package sim

import (
	"ridgeline/gameserver/internal/interest"
	"ridgeline/shared/loginapi"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
)

// maxQueuedNews is the bytes of chat and effects kept for a client that is behind.
const maxQueuedNews = 8 << 10

type player struct {
	seat    Seat
	name    string
	place   int32 // in the scene
	state   movement.State
	input   protocol.Input // the last one applied
	moving  bool           // in its last step
	history history
	pace    pace
	saved   loginapi.Position

	client   Client           // nil while the connection is lost
	viewer   *interest.Viewer // likewise
	servedAt uint32           // the tick of its last snapshot, or of losing its connection
	news     protocol.News    // waiting to be sent

	said            []protocol.Chat // in this tick
	chats, refusals allowance
}

func (p *player) pose() protocol.Pose { return protocol.PoseOf(p.state, p.input.Input, p.moving) }

func (p *player) position() loginapi.Position {
	feet := p.state.Feet
	return loginapi.Position{X: feet.X, Y: feet.Y, Z: feet.Z, Yaw: float32(p.input.Yaw.Radians())}
}
