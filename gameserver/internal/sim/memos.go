package sim

import (
	"encoding/json"

	"ridgeline/gameserver/internal/realm"
	"ridgeline/shared/protocol"
)

// maxMemos is how many one tick takes in. Each is a line of chat or less.
const maxMemos = 500

// memo is a message on the desk's bus. Servers of different releases share that, so parts may be added but not changed.
// Each memo has one of its parts.
type memo struct {
	To int64 `json:"to,omitempty"` // a character, unless the memo is for everyone or for a name

	Speech *speech `json:"speech,omitempty"`
	// Echo is a whisper that has reached its hearer's server, on its way back to the speaker.
	Echo *speech `json:"echo,omitempty"`
	// Notices answer a command of someone who has been handed over since.
	Notices []string `json:"notices,omitempty"`
	// Stale says that the character's circle has changed.
	Stale bool `json:"stale,omitempty"`
}

// speech is a line that has passed the checks of its speaker's server.
type speech struct {
	Line    protocol.Chat `json:"line"`
	Speaker int64         `json:"speaker"`
	Account int64         `json:"account"`          // the speaker's
	Party   int64         `json:"party,omitempty"`  // that it is for
	Number  int64         `json:"number,omitempty"` // of a whisper
}

func (s *Sim) post(subject string, m memo) {
	message, _ := json.Marshal(m) // texts and numbers always encode
	s.desk.Publish(subject, message)
}

// sendTo gets a memo to a character, here or on any other server.
func (s *Sim) sendTo(character int64, m memo) {
	m.To = character
	if s.byID[character] != nil {
		s.readMemo(m)
	} else {
		s.post(realm.ToCharacter(character), m)
	}
}

func (s *Sim) readMemos() {
	for range maxMemos {
		message, ok := s.desk.Receive()
		if !ok {
			return
		}
		var m memo
		if json.Unmarshal(message, &m) == nil {
			s.readMemo(m)
		}
	}
}

func (s *Sim) readMemo(m memo) {
	p := s.byID[m.To]
	switch {
	case m.Speech != nil && m.Speech.Line.Channel == protocol.Global:
		if s.globalChats.take(globalRate, s.tick) {
			s.tellEveryone(*m.Speech)
		}
	case m.Speech != nil && m.Speech.Line.Channel == protocol.Whisper:
		s.deliverWhisper(*m.Speech)
	case p == nil:
	case m.Speech != nil && m.Speech.Line.Channel == protocol.Party:
		p.hearParty(*m.Speech)
	case m.Echo != nil:
		s.hearEcho(p, *m.Echo)
	case m.Stale:
		s.desk.Refresh(m.To)
	default:
		for _, text := range m.Notices {
			p.notify(text)
		}
	}
}

// listen has the bus bring what is meant for a player who has entered this server.
func (s *Sim) listen(p *player) {
	s.desk.Subscribe(realm.ToCharacter(p.ID()))
	s.desk.Subscribe(toName(p.nameKey))
}

func (s *Sim) stopListening(p *player) {
	s.desk.Unsubscribe(realm.ToCharacter(p.ID()))
	s.desk.Unsubscribe(toName(p.nameKey))
}
