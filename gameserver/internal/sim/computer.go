package sim

import (
	"ridgeline/gameserver/internal/interest"
	"ridgeline/gameserver/rules"
	"ridgeline/shared/loginapi"
	"ridgeline/shared/protocol"
)

const (
	// firstComputerID is above any character's, and still exact as a JSON number.
	firstComputerID = 1 << 40
	computerBudget  = 16000
)

func (g *game) AddComputer(name string, b rules.Brain) rules.Player {
	s := g.sim
	s.computers++
	p := &player{sim: s, circle: noCircle, brain: b, viewer: interest.NewViewer(computerBudget)}
	id := firstComputerID + s.computers
	if s.realm != nil { // each run has a range of its own
		const perRun, runs = 1 << 20, 1 << 21
		id = firstComputerID + s.realm.Run%runs*perRun + s.computers%perRun
	}
	s.enter(p, protocol.Identity{ID: id, Name: name, Computer: true}, loginapi.Grant{})
	return p
}

func (*game) Dismiss(p rules.Player) { p.(*player).dismissed = p.Computer() }

// think asks a computer player for its input. It knows of just those whom a client in
// its place would have been sent, as they were sent.
func (p *player) think() protocol.Input {
	s, senses := p.sim, &p.sim.senses
	*senses = rules.Senses{
		Tick: s.tick, Self: p.state, Status: p.status, Others: senses.Others[:0],
		Markers: p.told.markers.appendShown(senses.Markers[:0]), Machines: s.operator.Machines, Cues: p.told.cues,
	}
	for index, pose := range p.viewer.Known(s.scene) {
		if other := s.playerAt(index); other != nil {
			who := &other.identity
			senses.Others = append(senses.Others, rules.Seen{ID: who.ID, Team: who.Team, Feet: pose.Feet(), Stance: pose.Stance})
		}
	}
	in := protocol.Input{Input: p.brain.Think(senses), View: protocol.ViewTime((s.tick - 1) * protocol.ViewTimePerTick)}
	p.told.cues = p.told.cues[:0]
	return in
}
