package app

import (
	"strings"

	"ridgeline/shared/protocol"
)

const (
	chatHelp = "Start with /s nearby, /t team, /p party, /g all, /w NAME, /r reply."
	joinHelp = "/join NAME takes you to a friend's server."
)

// obey carries out the command in the box. Those that the client does not know are the server's.
func (c *chat) obey() {
	name, rest, _ := strings.Cut(c.text, " ")
	name = strings.ToLower(name)
	_, choosesChannel := chatCommands[name]
	served := c.app.play != nil && c.app.play.session.TakesCommands()
	switch {
	case name == "/r" || name == "/reply":
		c.notify("Nobody has whispered to you. Start with /w NAME to whisper.")
	case name == "/stuck" && c.app.game.hasThings:
		c.close()
		c.app.game.unstuck()
	case choosesChannel || !served: // an older server would say a mistyped whisper aloud
		c.notify(chatHelp)
	case name == "/join":
		c.close()
		c.app.friends.goToNamed(strings.TrimSpace(rest))
	case name == "/help" || name == "/" || name == "/?":
		c.close()
		c.notify(chatHelp)
		c.notify(joinHelp)
		c.command("/help")
	case c.command(c.text):
		c.close()
	}
}

// command sends one to the server, and reports whether it could.
func (c *chat) command(text string) bool {
	if c.app.play == nil || !c.app.play.session.TakesCommands() {
		return false
	}
	err := c.app.play.session.Chat(protocol.Chat{Text: text})
	if err != nil {
		c.notify("Not sent: " + err.Error() + ".")
	}
	return err == nil
}
