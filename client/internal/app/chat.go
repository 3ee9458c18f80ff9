package app

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/hajimehoshi/ebiten/v2"

	"ridgeline/client/internal/gui"
	"ridgeline/client/internal/keys"
	"ridgeline/shared/protocol"
)

const keptLines = 200

var channels = map[protocol.Channel]struct{ title, colour string }{
	protocol.Say:     {"Say", "ink"},
	protocol.Global:  {"Global", "global"},
	protocol.Whisper: {"Whisper", "whisper"},
	protocol.Team:    {"Team", "good"},
	protocol.Party:   {"Party", "party"},
	protocol.Notice:  {"", "accent"},
}

var chatCommands = map[string]protocol.Channel{
	"/s":       protocol.Say,
	"/say":     protocol.Say,
	"/g":       protocol.Global,
	"/global":  protocol.Global,
	"/t":       protocol.Team,
	"/team":    protocol.Team,
	"/p":       protocol.Party,
	"/w":       protocol.Whisper,
	"/whisper": protocol.Whisper,
	"/r":       protocol.Whisper,
	"/reply":   protocol.Whisper,
}

// audience is who a line is for.
type audience struct {
	channel protocol.Channel
	to      string // for a whisper
}

// command returns what a player types to choose it.
func (a audience) command() string {
	switch a.channel {
	case protocol.Team:
		return "/t "
	case protocol.Party:
		return "/p "
	case protocol.Global:
		return "/g "
	case protocol.Whisper:
		return "/w " + a.to + " "
	default:
		return "/s "
	}
}

// chatLine is something that the player has typed.
type chatLine struct {
	audience
	text string
}

// chat is the lines heard and the one being typed.
type chat struct {
	app                 *App
	lines               gui.Table
	open                bool
	text, title, colour string
	audience            audience // of the line being typed
	awaited             []sentLine
	conversation
}

// conversation is what outlasts leaving a server, for as long as the character is the same.
type conversation struct {
	loginURL      string
	character     int64
	usual         audience // as the last command chose it
	lastWhisperer string
	draft         chatLine // was interrupted or not delivered, and is offered when the box next opens
}

func (c *chat) bind(a *App) {
	c.app = a
	s := a.Scope
	s.Tables["chat"] = &c.lines
	s.Flags["chat.open"] = &c.open
	s.Texts["chat.text"] = &c.text
	s.Texts["chat.channel"] = &c.title
	s.Texts["chat.colour"] = &c.colour
	s.Handlers["chat-typed"] = c.takeCommand
	s.Handlers["send-chat"] = c.send
	s.Handlers["close-chat"] = c.close
	c.tune(c.usual)
}

// enter starts afresh unless the character is the one that played last.
func (c *chat) enter(loginURL string, character int64) {
	if loginURL != c.loginURL || character != c.character {
		c.conversation = conversation{loginURL: loginURL, character: character}
	}
}

func (c *chat) leave() {
	c.giveUpAwaited()
	c.setAside()
	c.lines.Set(nil)
}

// takeKey opens the box if one of its keys was pressed, and reports whether it was.
func (c *chat) takeKey() bool {
	bound := c.app.Settings.Keys
	team := bound[keys.TeamChat].Pressed()
	pressed := team || bound[keys.Chat].Pressed() || c.app.Pressed(ebiten.KeyEnter)
	if pressed {
		c.begin(team)
	}
	return pressed
}

// begin opens the box, for the usual audience or, just this once, for the team.
func (c *chat) begin(team bool) {
	c.open = true
	c.tune(c.usual)
	if team {
		c.tune(audience{channel: protocol.Team})
	}
	// A draft names its audience in its text, so that typing over it goes where the player expects.
	c.text = c.draft.text
	if c.text != "" && c.draft.audience != c.audience && !strings.HasPrefix(c.text, "/") {
		c.text = c.draft.command() + c.text
	}
	c.draft = chatLine{}
}

func (c *chat) close() {
	c.open = false
	c.text = ""
}

// setAside closes the box and keeps what was in it.
func (c *chat) setAside() {
	if c.open && c.text != "" {
		c.draft = chatLine{c.audience, c.text}
	}
	c.close()
}

func (c *chat) tune(to audience) {
	look := channels[to.channel]
	c.audience = to
	c.title = look.title
	c.colour = look.colour
	if to.channel == protocol.Whisper {
		c.title = "To " + to.to
	}
}

// takeCommand changes the audience as soon as a command has been typed in full.
func (c *chat) takeCommand() {
	command, rest, complete := strings.Cut(strings.TrimLeft(c.text, " "), " ")
	command = strings.ToLower(command)
	channel, known := chatCommands[command]
	chosen := audience{channel: channel}
	if strings.HasPrefix(command, "/w") {
		chosen.to, rest, complete = strings.Cut(strings.TrimLeft(rest, " "), " ")
	} else if channel == protocol.Whisper {
		chosen.to = c.lastWhisperer
	}
	addressed := channel != protocol.Whisper || chosen.to != ""
	if known && complete && addressed {
		c.usual = chosen
		c.text = rest
		c.tune(chosen)
	}
}

// send keeps the text if it could not go.
func (c *chat) send() {
	c.text += " " // completes a command that has no text after it
	c.takeCommand()
	c.text = strings.TrimSpace(c.text)
	switch {
	case strings.HasPrefix(c.text, "/"):
		c.obey()
	case c.text == "" || c.app.play == nil:
		c.close()
	case utf8.RuneCountInString(c.text) > protocol.MaxChatLength:
		c.notify(fmt.Sprintf("Not sent: a line may have at most %d characters.", protocol.MaxChatLength))
	default:
		c.deliver(chatLine{c.audience, c.text})
	}
}

// notify adds a line from the client itself.
func (c *chat) notify(text string) { c.print(protocol.Chat{Channel: protocol.Notice, Text: text}) }

func (c *chat) hear(line protocol.Chat) {
	c.print(line)
	c.noteAnswer(line)
}

func (c *chat) print(line protocol.Chat) {
	look := channels[line.Channel]
	speaker := line.From + ":"
	switch {
	case line.Channel == protocol.Whisper && line.From == c.app.characters.chosen.Name:
		speaker = "To " + line.To + ":"
	case line.Channel == protocol.Whisper:
		speaker = line.From + " whispers:"
		c.lastWhisperer = line.From
	case line.Channel == protocol.Notice:
		speaker = ""
		c.app.friends.hear(line.Text)
	case line.Channel != protocol.Say:
		speaker = "[" + look.title + "] " + speaker
	}
	cells := []gui.Cell{{Text: speaker, Colour: look.colour, Bold: true}, {Text: line.Text, Colour: look.colour}}
	c.lines.Append(gui.Row{Cells: cells, At: c.app.Now}, keptLines)
}
