package protocol

// MaxChatLength is the most characters in a line of chat.
const MaxChatLength = 200

// Channel says who hears a line.
type Channel uint8

// The channels.
const (
	Say     Channel = iota // those nearby
	Global                 // everyone, on all the game servers of a login server
	Whisper                // one character on any of them
	Team                   // the speaker's team
	Notice                 // from the server itself; a client cannot send it
	Party                  // the speaker's party; it needs FeatureSocial
)

// Chat is a line of chat. A client leaves From empty: the server fills it in. With FeatureSocial, a
// text that starts with a slash is a command, which nobody else hears.
type Chat struct {
	Channel Channel
	From    string
	To      string // for a whisper
	Text    string
}

// Append appends the message that a client sends.
func (c Chat) Append(dst []byte) []byte {
	dst = append(dst, byte(KindChat), byte(c.Channel))
	return appendTexts(dst, c.To, c.Text)
}

// DecodeChat decodes the message that a client sends.
func DecodeChat(message []byte) (c Chat, err error) {
	if err := expect(message, KindChat, "Chat", 2); err != nil {
		return c, err
	}
	c.Channel = Channel(message[1])
	err = readTexts(message[2:], &c.To, &c.Text)
	return c, err
}

// AddChat adds a line for a client to show.
func (n News) AddChat(c Chat) News {
	grown := append(n.beginItem(ItemChat), byte(c.Channel))
	grown = appendTexts(grown, c.From, c.To, c.Text)
	return n.endItem(grown)
}

// Chat decodes an ItemChat.
func (i Item) Chat() (c Chat, err error) {
	if len(i.Body) == 0 {
		return c, malformed("a chat item is empty")
	}
	c.Channel = Channel(i.Body[0])
	err = readTexts(i.Body[1:], &c.From, &c.To, &c.Text)
	return c, err
}
