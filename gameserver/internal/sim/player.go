package sim

import (
	"ridgeline/gameserver/internal/interest"
	"ridgeline/shared/loginapi"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
)

type player struct {
	seat    Seat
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
}

func (p *player) pose() protocol.Pose { return protocol.PoseOf(p.state, p.input.Input, p.moving) }

func (p *player) position() loginapi.Position {
	feet := p.state.Feet
	return loginapi.Position{X: feet.X, Y: feet.Y, Z: feet.Z, Yaw: float32(p.input.Yaw.Radians())}
}
