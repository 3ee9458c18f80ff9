package app

import (
	"slices"
	"strings"
	"time"
	"unicode"

	"ridgeline/shared/protocol"
)

const (
	// slowEcho is how long a line may be on its way before the player is told so.
	slowEcho = 1500 * time.Millisecond
	// lostEcho outlasts any stall that a connection survives. A server does not answer every line of a flood.
	lostEcho = 15 * time.Second
)

// sentLine is a line of chat that the server has neither echoed nor refused.
type sentLine struct {
	chatLine
	at   time.Time
	slow bool // the player has been told
}

// deliver sends the line in the box, which stays there if it cannot go now.
func (c *chat) deliver(line chatLine) {
	err := c.app.play.session.Chat(protocol.Chat{Channel: line.channel, To: line.to, Text: line.text})
	if err != nil {
		c.notify("Not sent: " + err.Error() + ". Press Enter to try again.")
		return
	}
	c.awaited = append(c.awaited, sentLine{chatLine: line, at: c.app.Now})
	c.close()
}

// noteAnswer strikes off the line that the server has echoed or refused. It answers in order.
func (c *chat) noteAnswer(answer protocol.Chat) {
	if len(c.awaited) == 0 {
		return
	}
	if answer.Channel == protocol.Notice && strings.HasPrefix(answer.Text, "Not sent") {
		c.draft = c.awaited[0].chatLine
		c.awaited = c.awaited[1:]
		return
	}
	if answer.From != c.app.characters.chosen.Name {
		return
	}
	i := slices.IndexFunc(c.awaited, func(line sentLine) bool { return visible(line.text) == visible(answer.Text) })
	if i >= 0 {
		c.awaited = slices.Delete(c.awaited, i, i+1)
	}
}

// update tells of lines that are held up or lost. It never sends one again by itself: the
// first may have arrived.
func (c *chat) update(connected bool) {
	if !connected {
		c.giveUpAwaited()
	}
	for len(c.awaited) > 0 && c.app.Now.Sub(c.awaited[0].at) > lostEcho {
		c.giveUp(c.awaited[0].chatLine)
		c.awaited = c.awaited[1:]
	}
	for i := range c.awaited {
		line := &c.awaited[i]
		if !line.slow && c.app.Now.Sub(line.at) > slowEcho {
			line.slow = true
			c.notify("Still sending “" + line.text + "”…")
		}
	}
}

func (c *chat) giveUpAwaited() {
	for _, line := range c.awaited {
		c.giveUp(line.chatLine)
	}
	c.awaited = nil
}

func (c *chat) giveUp(line chatLine) {
	c.draft = line
	c.notify("“" + line.text + "” may not have arrived. Open the chat to send it again.")
}

// visible makes one line of a text, with nothing that could reorder it on screen.
func visible(text string) string {
	words := strings.FieldsFunc(text, func(r rune) bool {
		return unicode.In(r, unicode.White_Space, unicode.Cc, unicode.Bidi_Control)
	})
	return strings.Join(words, " ")
}
