package sim

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/terrain"
)

// sayMetres is how far a voice carries. It goes through walls, and says only that
// the speaker, who chose to speak, is this near.
const sayMetres = 50

var (
	// chatRate lets a quick typist finish a thought, and stops a flood.
	chatRate = rate{burst: 5, everyTicks: 3 * movement.TickRate / 2}
	// globalRate is for a whole server: more than anyone can read.
	globalRate = rate{burst: 20, everyTicks: movement.TickRate / 4}
	// refusalRate keeps a flood from being answered by a flood.
	refusalRate = rate{burst: 3, everyTicks: movement.TickRate}
)

// talk relays what was said in this tick.
func (s *Sim) talk() {
	for i, p := range s.players {
		if (s.tick+uint32(i))%lookTicks == 0 && p.client != nil {
			p.tellOfMute()
		}
		for _, line := range p.said {
			if refusal := s.relay(p, line); refusal != "" && p.refusals.take(refusalRate, s.tick) {
				p.hear(protocol.Chat{Channel: protocol.Notice, Text: refusal})
			}
		}
		p.said = nil
	}
}

// Announce gives every player a notice.
func (s *Sim) Announce(text string) {
	for _, p := range s.players {
		p.hear(protocol.Chat{Channel: protocol.Notice, Text: text})
	}
}

func (p *player) tellOfMute() {
	switch why := p.seat.Muted(); why {
	case p.mute:
	case "":
		p.mute = why
		p.hear(protocol.Chat{Channel: protocol.Notice, Text: "You can chat again."})
	default:
		p.mute = why
		p.hear(protocol.Chat{Channel: protocol.Notice, Text: "From an admin: " + plain(why)})
	}
}

// relay returns why a line was not passed on, or "".
func (s *Sim) relay(from *player, line protocol.Chat) (refusal string) {
	line.From = from.Name()
	line.Text = plain(line.Text)
	switch {
	case line.Text == "":
		return ""
	case from.seat.Muted() != "":
		return "Not sent: " + plain(from.seat.Muted())
	case utf8.RuneCountInString(line.Text) > protocol.MaxChatLength:
		return fmt.Sprintf("Not sent: a message may have at most %d characters.", protocol.MaxChatLength)
	case !from.chats.take(chatRate, s.tick):
		return "Not sent: you are chatting too fast. Wait a moment."
	case line.Channel == protocol.Whisper:
		return s.whisper(from, line)
	}
	line.To = ""
	if refusal := s.checkChannel(from, line.Channel); refusal != "" {
		return refusal
	}
	s.broadcast(line, from.state.Feet, from.status.Team)
	if s.realm != nil {
		s.realm.spread(from, line)
	}
	return ""
}

func (s *Sim) checkChannel(from *player, channel protocol.Channel) (refusal string) {
	switch {
	case channel == protocol.Global && !s.globalChats.take(globalRate, s.tick):
		return "Not sent: global chat is too busy. Try again in a moment."
	case channel == protocol.Global, channel == protocol.Say, channel == protocol.Team && from.status.Team != 0:
		return ""
	}
	return "Not sent: this server has no such channel."
}

// broadcast gives a line to those who hear its channel, from a speaker at a point and of a team.
func (s *Sim) broadcast(line protocol.Chat, at terrain.Vec3, team uint8) {
	for _, p := range s.players {
		inEarshot := line.Channel == protocol.Say && p.state.Feet.Sub(at).Len() <= sayMetres
		inTeam := line.Channel == protocol.Team && p.status.Team == team
		if inEarshot || inTeam || line.Channel == protocol.Global {
			p.hear(line)
		}
	}
}

func (s *Sim) whisper(from *player, line protocol.Chat) (refusal string) {
	for _, p := range s.players {
		if p.client != nil && strings.EqualFold(p.Name(), line.To) {
			line.To = p.Name()
			p.hear(line)
			if p != from {
				from.hear(line)
			}
			return ""
		}
	}
	if s.realm == nil {
		return nobodyNamed(line.To, "on this server")
	}
	s.realm.whisper(from, line)
	return ""
}

func nobodyNamed(name, where string) string {
	return fmt.Sprintf("Not sent: nobody named %.32s is %s.", plain(name), where)
}

// plain makes one line of a text, with nothing that could reorder it on screen.
func plain(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool {
		return unicode.In(r, unicode.White_Space, unicode.Cc, unicode.Bidi_Control)
	}), " ")
}

// hear queues a line, unless the client is too far behind to want it.
func (p *player) hear(line protocol.Chat) {
	if p.listening() {
		p.news = p.news.AddChat(line)
	}
}
