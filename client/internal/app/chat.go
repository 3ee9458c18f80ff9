package app

import (
	"strings"

	"ridgeline/client/internal/gui"
	"ridgeline/shared/protocol"
)

const (
	keptLines = 200
	chatHelp  = "Start with /s to say to those nearby, /t for your team, /g for everyone on this server, /w NAME to whisper, or /r to reply."
)

var channels = map[protocol.Channel]struct{ title, colour string }{
	protocol.Say: {"Say", "ink"}, protocol.Global: {"Global", "global"}, protocol.Whisper: {"Whisper", "whisper"},
	protocol.Team: {"Team", "good"}, protocol.Notice: {"", "accent"},
}

var chatCommands = map[string]protocol.Channel{
	"/s": protocol.Say, "/say": protocol.Say, "/g": protocol.Global, "/global": protocol.Global, "/t": protocol.Team, "/team": protocol.Team,
	"/w": protocol.Whisper, "/whisper": protocol.Whisper, "/r": protocol.Whisper, "/reply": protocol.Whisper,
}

// chat is the lines heard and the one being typed. The channel stays as it was last
// chosen.
type chat struct {
	app                 *App
	lines               gui.Table
	open                bool
	text, title, colour string
	channel             protocol.Channel
	to, lastWhisperer   string
}

func (c *chat) bind(a *App) {
	c.app = a
	s := a.Scope
	s.Tables["chat"], s.Flags["chat.open"], s.Texts["chat.text"] = &c.lines, &c.open, &c.text
	s.Texts["chat.channel"], s.Texts["chat.colour"] = &c.title, &c.colour
	s.Handlers["chat-typed"], s.Handlers["send-chat"], s.Handlers["close-chat"] = c.takeCommand, c.send, c.close
	c.reset()
}

func (c *chat) reset() {
	c.close()
	c.lines.Set(nil)
	c.tune(protocol.Say, "")
}

// begin opens the line, for the team or else for whoever was last spoken to.
func (c *chat) begin(team bool) {
	if c.open = true; team {
		c.tune(protocol.Team, "")
	} else if c.channel == protocol.Team {
		c.tune(protocol.Say, "")
	}
}

func (c *chat) close() { c.open, c.text = false, "" }

func (c *chat) tune(channel protocol.Channel, to string) {
	c.channel, c.to, c.title, c.colour = channel, to, channels[channel].title, channels[channel].colour
	if channel == protocol.Whisper {
		c.title = "To " + to
	}
}

// takeCommand changes the channel as soon as a command has been typed in full.
func (c *chat) takeCommand() {
	command, rest, complete := strings.Cut(c.text, " ")
	command = strings.ToLower(command)
	channel, known := chatCommands[command]
	to := c.lastWhisperer
	if strings.HasPrefix(command, "/w") {
		to, rest, complete = strings.Cut(strings.TrimLeft(rest, " "), " ")
	}
	if known && complete && (channel != protocol.Whisper || to != "") {
		c.tune(channel, to)
		c.text = rest
	}
}

// send keeps the text if it could not go.
func (c *chat) send() {
	if strings.HasPrefix(c.text, "/") {
		c.text += " "
		c.takeCommand()
	}
	switch text := strings.TrimSpace(c.text); {
	case strings.HasPrefix(text, "/"): // a mistyped whisper must not be said aloud
		c.text = text
		c.notify(chatHelp)
	case text == "" || c.app.play == nil:
		c.close()
	default:
		if err := c.app.play.session.Chat(protocol.Chat{Channel: c.channel, To: c.to, Text: text}); err != nil {
			c.notify("Not sent: " + err.Error() + ".")
		} else {
			c.close()
		}
	}
}

// notify adds a line from the client itself.
func (c *chat) notify(text string) { c.hear(protocol.Chat{Channel: protocol.Notice, Text: text}) }

func (c *chat) hear(line protocol.Chat) {
	look, speaker := channels[line.Channel], line.From+":"
	switch {
	case line.Channel == protocol.Whisper && line.From == c.app.characters.chosen.Name:
		speaker = "To " + line.To + ":"
	case line.Channel == protocol.Whisper:
		speaker, c.lastWhisperer = line.From+" whispers:", line.From
	case line.Channel == protocol.Notice:
		speaker = ""
	case line.Channel != protocol.Say:
		speaker = "[" + look.title + "] " + speaker
	}
	cells := []gui.Cell{{Text: speaker, Colour: look.colour, Bold: true}, {Text: line.Text, Colour: look.colour}}
	c.lines.Append(gui.Row{Cells: cells, At: c.app.Now}, keptLines)
}
