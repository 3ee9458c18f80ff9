package loginserver

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"ridgeline/internal/social"
	"ridgeline/internal/staff"
	"ridgeline/shared/loginapi"
)

// A chat box is small, and the console has the rest.
const (
	listedReports = 5
	shownLines    = 8
)

// staffCommands are the chat commands that need a role.
func staffCommands() []command {
	return []command{
		ordering("kick", staff.Moderator, "/kick NAME [REASON] disconnects a player.", readKick),
		ordering("mute", staff.Moderator, "/mute NAME TIME [REASON] stops them chatting, for 30m, 12h, 7d or forever.", readMute),
		ordering("unmute", staff.Moderator, "/unmute NAME ends a mute.", readUnmute),
		ordering("ban", staff.Moderator, "/ban NAME TIME [REASON] keeps them out, for 30m, 12h, 7d or forever.", readBan),
		ordering("unban", staff.Moderator, "/unban NAME ends a ban.", readUnban),
		ordering("rename", staff.Moderator, "/rename CHARACTER NEW [bar] renames it, and with bar reserves the old name.", readRename),
		{name: "reports", role: staff.Moderator, help: "/reports [NUMBER] lists open ones, or shows one.", run: (*Server).reportsCommand},
		ordering("close", staff.Moderator, "/close NUMBER [NOTE] takes a report off the queue.", readClose),
		ordering("announce", staff.Admin, "/announce TEXT tells everyone who is playing.", readAnnounce),
	}
}

// errIncomplete is answered with the command's help.
var errIncomplete = errors.New("the command is incomplete")

// ordering is a command that gives an order.
func ordering(name string, role staff.Role, help string, read func(*words) staff.Order) command {
	run := func(s *Server, t typist, rest string) (social.Reply, error) {
		w := &words{server: s, typist: t, rest: rest}
		order := read(w)
		if errors.Is(w.err, errIncomplete) {
			return say("Type it like this: %s", help), nil
		}
		if w.err != nil {
			return social.Reply{}, w.err
		}
		done, err := s.store.Obey(t.ctx(), t.Account, "chat", order)
		return say("%s.", strings.TrimSuffix(done, ".")), err
	}
	return command{name: name, role: role, help: help, run: run}
}

func readKick(w *words) staff.Order {
	account := w.account()
	return staff.Kick(account, w.rest)
}

func readMute(w *words) staff.Order {
	account := w.account()
	span := w.span()
	return staff.Mute(account, w.rest, span)
}

func readBan(w *words) staff.Order {
	account := w.account()
	span := w.span()
	return staff.Ban(account, w.rest, span)
}

func readUnmute(w *words) staff.Order { return staff.Unmute(w.account()) }
func readUnban(w *words) staff.Order  { return staff.Unban(w.account()) }

func readRename(w *words) staff.Order {
	character := social.BareName(w.next())
	newName := w.next()
	barOld := strings.EqualFold(w.rest, "bar")
	if !barOld && w.rest != "" {
		w.fail(errIncomplete)
	}
	return staff.RenameCharacter(character, newName, barOld)
}

func readClose(w *words) staff.Order {
	number := w.number()
	return staff.CloseReport(number, w.rest)
}

func readAnnounce(w *words) staff.Order { return staff.Announce(w.rest) }

func (s *Server) reportsCommand(t typist, rest string) (reply social.Reply, err error) {
	if rest == "" {
		reply.Lines, err = s.store.OpenReports(t.ctx(), t.Role, listedReports)
		return reply, err
	}
	w := &words{rest: rest}
	number := w.number()
	if w.err != nil {
		return say("Give a report's number, or none to list them."), nil //nolint:nilerr // the mistake is the player's to hear of
	}
	reply.Lines, err = s.store.ReadReport(t.ctx(), t.Role, number, shownLines)
	return reply, err
}

// words is what is left of a command. It keeps the first thing that was wrong with it.
type words struct {
	server *Server
	typist typist
	rest   string
	err    error
}

func (w *words) fail(err error) {
	if w.err == nil {
		w.err = err
	}
}

func (w *words) next() (word string) {
	word, w.rest = firstWord(w.rest)
	if word == "" {
		w.fail(errIncomplete)
	}
	return word
}

// account takes a character's name too, since that is what a moderator sees.
func (w *words) account() string {
	name := w.next()
	kindIsGiven := strings.Contains(name, ":")
	if w.err != nil || kindIsGiven {
		return name
	}
	account, err := w.server.store.AccountBehind(w.typist.ctx(), social.BareName(name))
	w.fail(err)
	return account
}

func (w *words) span() (span staff.Span) {
	word := w.next()
	if strings.EqualFold(word, "forever") {
		return ""
	}
	if span.UnmarshalText([]byte(word)) != nil {
		w.fail(badRequest(loginapi.CodeBadRequest, fmt.Errorf("%q is no length of time; give one word, such as 30m, 7d or forever", word)))
	}
	return span
}

func (w *words) number() int64 {
	number, err := strconv.ParseInt(strings.TrimPrefix(w.next(), "#"), 10, 64)
	if err != nil {
		w.fail(errIncomplete)
	}
	return number
}
