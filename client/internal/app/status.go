package app

import (
	"context"
	"strings"
	"unicode"
	"unicode/utf8"

	"ridgeline/shared/loginapi"
)

// status is the line under a menu: what it is waiting for, or what went wrong.
type status struct {
	app          *App
	text, colour string
	busy         bool
}

func (s *status) bind(a *App) {
	s.app = a
	a.Scope.Texts["status"], a.Scope.Texts["status.colour"] = &s.text, &s.colour
}

func (s *status) clear() { s.text, s.busy = "", false }

// report shows an error, or nothing if it is nil. One that ends the session leads
// back to logging in.
func (s *status) report(problem error) {
	switch loginapi.CodeOf(problem) {
	case loginapi.CodeNoSession:
		s.app.entrance.forgetSession()
	case loginapi.CodeWrongLogin:
		s.app.entrance.password = ""
	case loginapi.CodeBanned:
		s.app.removal.show(problem)
		return
	}
	if s.clear(); problem != nil {
		s.text, s.colour = sentence(problem), "alarm"
	}
}

// attempt runs one request at a time. It then calls done or shows the error.
func (s *status) attempt(doing string, request func(context.Context) error, done func()) {
	if s.busy {
		return
	}
	s.busy, s.text, s.colour = true, doing, "dim"
	s.app.work.start(func(ctx context.Context) func() {
		err := request(ctx)
		return func() {
			if s.report(err); err == nil {
				done()
			}
		}
	})
}

func sentence(err error) string {
	first, size := utf8.DecodeRuneInString(err.Error())
	text := string(unicode.ToUpper(first)) + err.Error()[size:]
	if strings.TrimRight(text, ".!?") == text {
		text += "."
	}
	return text
}
