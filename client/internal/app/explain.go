package app

import (
	"errors"
	"log/slog"
	"strings"
	"unicode"
	"unicode/utf8"

	"ridgeline/internal/plain"
	"ridgeline/shared/loginapi"
	"ridgeline/shared/protocol"
)

const (
	notUnderstood = "The game and that server do not understand each other. Update the game, or choose another server."
	notAdmitted   = "The game server did not let you in this time. Join again."
)

// wordings replace the messages that servers write for programmers. The other codes'
// messages are for players, and have details such as a ban's reason.
var wordings = map[string]string{
	loginapi.CodeNoSession:       "You have been logged out. Log in again.",
	loginapi.CodeNoCharacter:     "That character no longer exists. Choose another.",
	loginapi.CodeNotFound:        "The login server does not know that request. Check its address, or update the game.",
	loginapi.CodeHandoverPending: "Your last game is still being saved. Join again in a moment.",
	loginapi.CodeTicketUnknown:   notAdmitted,
	loginapi.CodeTicketUsed:      notAdmitted,
	loginapi.CodeTicketExpired:   notAdmitted,
	loginapi.CodeTicketElsewhere: "That server's address leads to a different one. Choose another, and tell its operator.",
	protocol.CodeResumeExpired:   notAdmitted,
	protocol.CodeUnavailable:     "That game server cannot let anyone in just now. Try again in a moment, or choose another.",
	protocol.CodeTimeout:         "The connection to the game server stalled.",
	protocol.CodeVersion:         "That server runs another version of the game. Update the game, or choose another server.",
	protocol.CodeMalformed:       notUnderstood,
	protocol.CodeOversized:       notUnderstood,
	protocol.CodeFlood:           "The game sent more than the server allows. Join again.",
}

// explain returns what to tell a player of a failure. The exact error goes to the log,
// for whoever they ask for help.
func explain(err error) string {
	sentence := wording(err)
	if !strings.EqualFold(strings.TrimSuffix(sentence, "."), strings.TrimSuffix(err.Error(), ".")) {
		slog.Warn(sentence, "cause", err)
	}
	return sentence
}

func wording(err error) string {
	if sentence := plain.Of(err); sentence != "" {
		return sentence
	}
	code := codeOf(err)
	if sentence, ok := wordings[code]; ok {
		return sentence
	}
	switch {
	case code != "" && visible(err.Error()) != "":
		return asSentence(err.Error())
	case errors.Is(err, protocol.ErrMalformed):
		return notUnderstood
	}
	return "Something went wrong. Try again."
}

func codeOf(err error) string {
	if goodbye, ok := errors.AsType[protocol.Goodbye](err); ok {
		return goodbye.Code
	}
	return loginapi.CodeOf(err)
}

// asSentence tidies a server's message, and keeps it short enough to leave a window's buttons on screen.
func asSentence(message string) string {
	const longest = 300
	text := shorten(visible(message), longest)
	first, size := utf8.DecodeRuneInString(text)
	text = string(unicode.ToUpper(first)) + text[size:]
	if strings.TrimRight(text, ".!?…") == text {
		text += "."
	}
	return text
}

func shorten(text string, most int) string {
	if characters := []rune(text); len(characters) > most {
		return string(characters[:most-1]) + "…"
	}
	return text
}
