package sim

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"ridgeline/gameserver/internal/realm"
	"ridgeline/internal/social"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/terrain"
)

// sayMetres is how far a voice carries. It goes through walls, and says only that
// the speaker, who chose to speak, is this near.
const sayMetres = 50

// maxHearers is the largest audience that is recorded. What more could hear was said in public.
const maxHearers = 64

var refusalTooLong = fmt.Sprintf("Not sent: a message may have at most %d characters.", protocol.MaxChatLength)

// channelNames are as they are recorded.
var channelNames = map[protocol.Channel]string{
	protocol.Say:     "say",
	protocol.Global:  "global",
	protocol.Whisper: "whisper",
	protocol.Team:    "team",
	protocol.Party:   "party",
}

var (
	// chatRate lets a quick typist finish a thought, and stops a flood.
	chatRate = rate{burst: 5, everyTicks: 3 * movement.TickRate / 2}
	// globalRate is for a whole server: more than anyone can read.
	globalRate = rate{burst: 20, everyTicks: movement.TickRate / 4}
	// refusalRate keeps a flood from being answered by a flood.
	refusalRate = rate{burst: 3, everyTicks: movement.TickRate}
)

// talk relays what was said in this tick, here and on other servers, and what has come of commands.
func (s *Sim) talk() {
	s.readMemos()
	s.takeAnswers()
	s.expireWhispers()
	s.tellOfDepartures()
	for i, p := range s.players {
		if (s.tick+uint32(i))%lookTicks == 0 && p.client != nil {
			p.tellOfMute()
			s.followCircle(p)
		}
		if (s.tick+uint32(i))%beaconTicks == 0 && p.Party() != 0 {
			s.shineBeacon(p)
		}
		for _, line := range p.said {
			if refusal := s.take(p, line); refusal != "" && p.refusals.take(refusalRate, s.tick) {
				p.notify(refusal)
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
		p.notify("You can chat again.")
	default:
		p.mute = why
		p.notify("From an admin: " + why)
	}
}

// take returns why a line was not taken, or "".
func (s *Sim) take(from *player, line protocol.Chat) (refusal string) {
	if text := commandIn(line); text != "" {
		return s.command(from, line, text)
	}
	return s.relay(from, line)
}

// relay returns why a line of chat was not passed on, or "".
func (s *Sim) relay(from *player, line protocol.Chat) (refusal string) {
	line.From = from.Name()
	line.Text = plain(line.Text)
	if line.Channel != protocol.Whisper {
		line.To = ""
	}
	said := speech{Line: line, Speaker: from.ID(), Account: from.circle.Account}
	switch {
	case line.Text == "":
		return ""
	case from.seat.Muted() != "":
		return "Not sent: " + from.seat.Muted()
	case tooLong(line.Text):
		return refusalTooLong
	case !from.chats.take(chatRate, s.tick):
		return "Not sent: you are chatting too fast. Wait a moment."
	case line.Channel == protocol.Whisper:
		return s.whisper(said)
	case line.Channel == protocol.Party:
		return s.tellParty(from, said)
	case line.Channel == protocol.Global:
		return s.shout(said)
	case line.Channel == protocol.Say, line.Channel == protocol.Team && from.status.Team != 0:
		s.speak(from, said)
		return ""
	}
	return "Not sent: this server has no such channel."
}

func tooLong(text string) bool { return utf8.RuneCountInString(text) > protocol.MaxChatLength }

// shout gives a line to everyone on every server.
func (s *Sim) shout(said speech) (refusal string) {
	if !s.globalChats.take(globalRate, s.tick) {
		return "Not sent: global chat is too busy. Try again in a moment."
	}
	s.tellEveryone(said)
	s.post(realm.ToAll, memo{Speech: &said})
	s.record(said, nil)
	return ""
}

func (s *Sim) tellEveryone(said speech) {
	for _, p := range s.players {
		p.overhear(said)
	}
}

// speak gives a line to those nearby, or to a team.
func (s *Sim) speak(from *player, said speech) {
	var hearers []int64
	for _, group := range [...][]*player{s.players, s.ghosts()} {
		for _, p := range group {
			if !p.inAudience(said.Line.Channel, from.state.Feet, from.status.Team) {
				continue
			}
			p.overhear(said)
			if len(hearers) <= maxHearers {
				hearers = append(hearers, p.ID())
			}
		}
	}
	if s.realm != nil {
		s.realm.spread(from, said)
	}
	someUnknown := s.realm != nil && said.Line.Channel == protocol.Team // a team reaches beyond the ghosts
	if someUnknown || len(hearers) > maxHearers {
		hearers = nil
	}
	s.record(said, hearers)
}

// inAudience reports whether a player hears a channel, from a speaker at a point and of a team.
func (p *player) inAudience(channel protocol.Channel, at terrain.Vec3, team uint8) bool {
	if channel == protocol.Team {
		return p.status.Team == team
	}
	return p.state.Feet.Sub(at).Len() <= sayMetres
}

func (s *Sim) record(said speech, hearers []int64) {
	line := social.Line{Speaker: said.Speaker, Channel: channelNames[said.Line.Channel], Hearers: hearers, Text: said.Line.Text}
	if said.Line.Channel == protocol.Whisper {
		line.Recipient = hearers[0]
	}
	s.desk.Record(line)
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

// overhear is hear for what another player has said.
func (p *player) overhear(said speech) {
	if !p.circle.Ignores(said.Account) {
		p.hear(said.Line)
	}
}

func (p *player) notify(text string) {
	p.hear(protocol.Chat{Channel: protocol.Notice, Text: plain(text)})
}
