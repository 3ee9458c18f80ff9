package sim

import (
	"slices"
	"strings"

	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
)

// commandRate lets a player click through a list, and keeps one from filling the desk's queues.
var commandRate = rate{burst: 10, everyTicks: movement.TickRate}

// commandIn returns "" for a line that is chat. A command starts with a slash, on any channel. A client that refuses to send
// such a line can instead whisper "friend Ann" to "/", or "Ann" to "/friend".
func commandIn(typed protocol.Chat) string {
	text := plain(typed.Text)
	switch {
	case isWhisperedCommand(typed) && typed.To == commandName:
		return "/" + strings.TrimPrefix(text, "/")
	case isWhisperedCommand(typed):
		return plain(typed.To + " " + text)
	case strings.HasPrefix(text, "/"):
		return text
	}
	return ""
}

func isWhisperedCommand(typed protocol.Chat) bool {
	return typed.Channel == protocol.Whisper && strings.HasPrefix(typed.To, commandName)
}

// command returns why one was not taken, or "".
func (s *Sim) command(from *player, typed protocol.Chat, text string) (refusal string) {
	name, rest, _ := strings.Cut(text, " ")
	if strings.EqualFold(name, "/p") {
		return s.relay(from, protocol.Chat{Channel: protocol.Party, Text: rest})
	}
	switch {
	case tooLong(text):
		return refusalTooLong
	case !from.commands.take(commandRate, s.tick):
		return "Too many commands. Wait a moment."
	case !s.desk.Ask(from.seat.Character().Lease, text):
		return "The server is too busy for that command. Try again in a moment."
	}
	if isWhisperedCommand(typed) {
		from.echoAsWhisper(typed)
	}
	if strings.EqualFold(name, "/help") && !from.has(protocol.FeatureSocial) {
		from.notify("With this client, type /w and a space before a command: /w /friend Ann, /w / friends, or /w /p to talk to your party.")
	}
	return ""
}

// takeAnswers passes on what the login server has said to commands.
func (s *Sim) takeAnswers() {
	for {
		answer, ok := s.desk.TakeAnswer()
		if !ok {
			return
		}
		if p := s.byID[answer.Character]; p != nil {
			s.followCircle(p)
		}
		s.sendTo(answer.Character, memo{Notices: answer.Lines})
		slices.Sort(answer.Changed)
		for _, id := range slices.Compact(answer.Changed) {
			fresh := id == answer.Character && s.byID[id] != nil // the desk has seen to that
			if !fresh {
				s.sendTo(id, memo{Stale: true})
			}
		}
	}
}

// howToType returns a command as a player's client lets them give it.
func (p *player) howToType(command string) string {
	if p.has(protocol.FeatureSocial) {
		return command
	}
	return "/w " + command
}

func (p *player) has(feature protocol.Features) bool {
	return p.client != nil && p.client.Features().Has(feature)
}
