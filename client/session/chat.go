package session

import (
	"errors"
	"fmt"
	"unicode/utf8"

	"ridgeline/shared/protocol"
)

// Chat sends a line. The server passes it on, to the sender too, or answers with a
// notice of why not; both arrive through [Config.OnChat].
func (s *Session) Chat(line protocol.Chat) error {
	const longestName = 32
	switch {
	case utf8.RuneCountInString(line.Text) > protocol.MaxChatLength:
		return fmt.Errorf("a message may have at most %d characters", protocol.MaxChatLength)
	case utf8.RuneCountInString(line.To) > longestName:
		return errors.New("no name is that long")
	case s.ended != nil || s.link.conn == nil || !s.link.conn.Room():
		return errDown
	}
	s.link.conn.Send(line.Append(nil))
	return nil
}
