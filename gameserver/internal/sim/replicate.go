package sim

import (
	"math"
	"time"

	"ridgeline/gameserver/internal/interest"
	"ridgeline/shared/protocol"
)

// replicate sends each client its snapshot of the frozen tick, on all cores.
func (s *Sim) replicate() {
	s.crew.run(s, s.mapOrder, (*Sim).replicateTo)
	s.things.Thaw()
}

func (s *Sim) replicateTo(p *player, scratch *interest.Scratch) {
	if p.brain != nil {
		s.brief(p, scratch)
		p.news = p.news[:0]
		sentToPeople := scratch.Tally
		p.viewer.Encode(s.scene, p.index, &protocol.Header{Tick: s.tick, Self: p.state}, &p.news, scratch)
		scratch.Tally = sentToPeople
		return
	}
	if p.client == nil || !p.viewer.Ready(p.client.Received(), p.client.Room()) {
		return
	}
	s.brief(p, scratch)
	beamBytes := p.queueBeams()
	slack, since := p.client.Held()
	header := protocol.Header{Tick: s.tick, Ack: p.input.Seq, SlackMs: milliseconds(slack), TickMs: milliseconds(since), Self: p.state}
	p.client.Send(p.viewer.Encode(s.scene, p.index, &header, &p.news, scratch))
	p.dropUnsentBeams(beamBytes)
	p.servedAt = s.tick
}

func milliseconds(d time.Duration) uint16 {
	return uint16(min(max(d.Milliseconds(), 0), math.MaxUint16))
}
