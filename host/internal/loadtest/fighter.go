package loadtest

import (
	"ridgeline/client/session"
	"ridgeline/gameserver/computer"
	"ridgeline/gameserver/rules"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
)

// fighter plays a session with a computer player's brain.
type fighter struct {
	brain  *computer.Brain
	senses rules.Senses
	others []session.Character
}

func (f *fighter) steer(s *session.Session) movement.Input {
	self := s.Self()
	machines, _ := s.Machines()
	f.senses = rules.Senses{
		Tick:     s.Tick(),
		Self:     movement.State{Feet: self.Feet, Crouched: self.Crouched, Out: self.Out},
		Status:   s.Status(),
		Others:   f.senses.Others[:0],
		Markers:  s.Markers(),
		Machines: machines,
		Cues:     f.senses.Cues,
	}
	f.others = s.AppendOthers(f.others[:0])
	for _, other := range f.others {
		seen := rules.Seen{ID: other.ID, Team: other.Team, Feet: other.Feet, Stance: protocol.Moving}
		if other.Crouched {
			seen.Stance |= protocol.Crouched
		}
		if !other.Out && !other.Shielded {
			f.senses.Others = append(f.senses.Others, seen)
		}
	}
	in := f.brain.Think(&f.senses)
	f.senses.Cues = f.senses.Cues[:0]
	return in
}

// Fighting is what fighting bots did while they were measured.
type Fighting struct {
	Shots      int `json:"shots"`
	Hits       int `json:"hits"`
	Tags       int `json:"tags"`
	PacksTaken int `json:"packs_taken"`
}

func (f *Fighting) count(cue protocol.Cue) {
	switch cue.Kind {
	case protocol.CueTagged:
		f.Tags++
		f.Hits++
	case protocol.CueHit:
		f.Hits++
	case protocol.CuePickup:
		f.PacksTaken++
	default:
	}
}

func (f *Fighting) add(o Fighting) {
	f.Shots += o.Shots
	f.Hits += o.Hits
	f.Tags += o.Tags
	f.PacksTaken += o.PacksTaken
}
