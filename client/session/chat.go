package session

import (
	"errors"
	"fmt"
	"unicode/utf8"

	"ridgeline/shared/protocol"
)

// maxUnsaid is as many lines as a server takes in one tick.
const maxUnsaid = 8

// Chat sends a line. The server passes it on, to the sender too, or answers with a
// notice of why not; both arrive through [Config.OnChat].
func (s *Session) Chat(line protocol.Chat) error {
	const longestName = 32
	switch {
	case utf8.RuneCountInString(line.Text) > protocol.MaxChatLength:
		return fmt.Errorf("a message may have at most %d characters", protocol.MaxChatLength)
	case utf8.RuneCountInString(line.To) > longestName:
		return errors.New("no name is that long")
	case line.Channel == protocol.Party && !s.TakesCommands():
		return errors.New("this server has no parties")
	case s.down() || len(s.unsaid) >= maxUnsaid || (s.crossing == nil && !s.link.hasRoom()):
		return errDown
	}
	s.unsaid = append(s.unsaid, line)
	s.sendChat()
	return nil
}

// sendChat waits for the end of a hand-over, since the old server may stop listening at any moment.
func (s *Session) sendChat() {
	for len(s.unsaid) > 0 && s.crossing == nil && s.link.hasRoom() {
		s.link.conn.Send(s.unsaid[0].Append(nil))
		s.unsaid = s.unsaid[1:]
	}
}
