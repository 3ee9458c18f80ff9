package protocol

import (
	"encoding/binary"

	"ridgeline/shared/movement"
)

// MaxUnacked is how many inputs a client may have sent that no snapshot has
// acknowledged. The server drops what comes beyond that.
const MaxUnacked = 40

// ViewTime is a server tick in sixteenths, modulo 65,536.
type ViewTime uint16

// ViewTimePerTick is the number of ViewTime units in a tick.
const ViewTimePerTick = 16

// Input is the intent for one step. It holds no position and no time step.
type Input struct {
	Seq uint16 // 1 for a connection's first input
	movement.Input
	// Received counts the snapshots that have arrived on this connection. It
	// shows the server a queue building up anywhere along the way.
	Received uint16
	// View is the moment at which the client is drawing the others.
	View ViewTime
}

// Append appends the encoded message.
func (in Input) Append(dst []byte) []byte {
	dst = append(dst, byte(KindInput))
	fields := [...]uint16{
		in.Seq,
		uint16(in.Buttons),
		uint16(in.Yaw),
		uint16(in.Pitch),
		in.Received,
		uint16(in.View),
	}
	for _, field := range fields {
		dst = binary.BigEndian.AppendUint16(dst, field)
	}
	return dst
}

// DecodeInput decodes an Input.
func DecodeInput(message []byte) (Input, error) {
	if err := expect(message, KindInput, "Input", 13); err != nil {
		return Input{}, err
	}
	field := func(i int) uint16 { return binary.BigEndian.Uint16(message[1+2*i:]) }
	return Input{
		Seq: field(0),
		Input: movement.Input{
			Buttons: movement.Buttons(field(1)),
			Yaw:     movement.Angle(field(2)),
			Pitch:   movement.Angle(field(3)),
		},
		Received: field(4),
		View:     ViewTime(field(5)),
	}, nil
}
