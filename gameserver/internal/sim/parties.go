package sim

import (
	"ridgeline/gameserver/internal/realm"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
)

const beaconTicks = movement.TickRate / 2

func (s *Sim) tellParty(from *player, said speech) (refusal string) {
	said.Party = from.Party()
	if said.Party == 0 {
		return "Not sent: you are in no party. To start one, type " + from.howToType("/party invite NAME")
	}
	members := from.circle.Members()
	for _, id := range members {
		s.sendTo(id, memo{Speech: &said})
	}
	s.record(said, members)
	return ""
}

// hearParty needs the speaker and the hearer each to take the other for a member, since one's circle may be a moment old.
func (p *player) hearParty(said speech) {
	line := said.Line
	switch {
	case p.Party() != said.Party || !p.circle.Contact(said.Speaker).Member || p.circle.Ignores(said.Account):
	case p.has(protocol.FeatureSocial):
		p.hear(line)
	case p.ID() == said.Speaker:
		p.echoAsWhisper(protocol.Chat{To: "/p", Text: line.Text})
	default:
		p.notify("[Party] " + line.From + ": " + line.Text)
	}
}

// shineBeacon shows a player to those of their party who are in the same world, if they have chosen that.
func (s *Sim) shineBeacon(p *player) {
	if !p.circle.Contact(p.ID()).OnMap {
		return
	}
	beacon := realm.Beacon{Beacon: protocol.Beacon{ID: p.ID(), At: p.state.Feet}, Team: p.status.Team}
	for _, c := range p.circle.Contacts {
		if !c.Member || c.ID == p.ID() || c.Server == 0 {
			continue
		}
		beacon.To = c.ID
		if s.byID[c.ID] != nil {
			s.seeBeacon(beacon)
		} else if s.realm != nil {
			s.realm.send(realm.ToCharacter(c.ID), realm.Note{Beacon: new(beacon)})
		}
	}
}

func (s *Sim) seeBeacon(b realm.Beacon) {
	p := s.byID[b.To]
	if p == nil || !p.listening() || !p.has(protocol.FeatureSocial) {
		return
	}
	member := p.circle.Contact(b.ID)
	hidden := member.Server == 0 // as one who ignores the player is
	if p.status.Team == b.Team && member.OnMap && !hidden {
		p.news = protocol.Add(p.news, b.Beacon)
	}
}
