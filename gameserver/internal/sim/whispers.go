package sim

import (
	"encoding/hex"
	"fmt"
	"slices"

	"ridgeline/internal/social"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
)

// whisperTicks is how long a whisper waits for its echo, before the speaker is told that nobody has that name.
const whisperTicks = movement.TickRate

// whispers are those that have gone to other servers, and await their echoes.
type whispers struct {
	numbered int64
	waiting  []sentWhisper // oldest first
}

type sentWhisper struct {
	speech
	expiresAt uint32
}

// toName is the subject for whichever server has a name. That is spelt in hex, so that it cannot be a wildcard.
func toName(key string) string { return "name." + hex.EncodeToString([]byte(key)) }

func (s *Sim) whisper(said speech) (refusal string) {
	said.Line.To = fmt.Sprintf("%.64s", plain(said.Line.To))
	s.whispers.numbered++
	said.Number = s.whispers.numbered
	key := social.NameKey(said.Line.To)
	switch {
	case s.deliverWhisper(said):
		return ""
	case key == "":
		return nobodyNamed(said.Line.To, "online")
	case !s.desk.Connected():
		return nobodyNamed(said.Line.To, "on this server, and no other can be reached")
	}
	s.whispers.waiting = append(s.whispers.waiting, sentWhisper{said, s.tick + whisperTicks})
	s.post(toName(key), memo{Speech: &said})
	return ""
}

// deliverWhisper reports whether its hearer is on this server. The speaker gets the echo even if they are ignored.
func (s *Sim) deliverWhisper(said speech) bool {
	key := social.NameKey(said.Line.To)
	i := slices.IndexFunc(s.players, func(p *player) bool { return p.client != nil && p.nameKey == key })
	if i < 0 {
		return false
	}
	p := s.players[i]
	said.Line.To = p.Name()
	if p.ID() != said.Speaker {
		p.overhear(said)
		s.record(said, []int64{p.ID()})
	}
	s.sendTo(said.Speaker, memo{Echo: &said})
	return true
}

func (s *Sim) hearEcho(p *player, said speech) {
	p.hear(said.Line)
	s.whispers.waiting = slices.DeleteFunc(s.whispers.waiting, func(w sentWhisper) bool {
		return w.Number == said.Number && w.Speaker == said.Speaker
	})
}

func (s *Sim) expireWhispers() {
	for len(s.whispers.waiting) > 0 && s.tick >= s.whispers.waiting[0].expiresAt {
		w := s.whispers.waiting[0]
		if p := s.byID[w.Speaker]; p != nil {
			p.notify(nobodyNamed(w.Line.To, "online"))
		}
		s.whispers.waiting = slices.Delete(s.whispers.waiting, 0, 1)
	}
}

func nobodyNamed(name, where string) string {
	return fmt.Sprintf("Not sent: nobody named %.32s is %s.", name, where)
}

// commandName is what a client without FeatureSocial whispers to, to give a command. No character's name starts with it.
const commandName = "/"

// echoAsWhisper answers a whisper that was a command, since such a client waits for each line to come back.
func (p *player) echoAsWhisper(typed protocol.Chat) {
	p.hear(protocol.Chat{Channel: protocol.Whisper, From: p.Name(), To: plain(typed.To), Text: plain(typed.Text)})
}
