package sim

import (
	"math"

	"ridgeline/gameserver/internal/interest"
	"ridgeline/shared/protocol"
)

// replicate sends each client its snapshot of the frozen tick, on all cores.
func (s *Sim) replicate() { s.crew.run(len(s.players)) }

// replicateTo touches nothing that can change but the one player.
func (s *Sim) replicateTo(i int, scratch *interest.Scratch) {
	p := s.players[i]
	if p.client == nil {
		return
	}
	buffer, room := p.client.Buffer()
	if !p.viewer.Ready(p.client.Received(), room) {
		return
	}
	header := protocol.Header{
		Tick:   s.tick,
		Ack:    p.input.Seq,
		Queued: uint8(p.client.Queued()),
		HeldMs: uint16(min(p.client.Held().Milliseconds(), math.MaxUint16)),
		Self:   p.state,
	}
	p.client.Send(p.viewer.Encode(buffer, s.scene, p.place, &header, scratch))
	p.servedAt = s.tick
}
