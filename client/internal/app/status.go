package app

import (
	"context"

	"ridgeline/shared/loginapi"
)

// status is the line under a menu: what it is waiting for, or what went wrong.
type status struct {
	app          *App
	text, colour string
	busy         bool
	// retry, if set, repeats a request that the screen made by itself, and so has no button for.
	retry    func()
	canRetry bool
}

func (s *status) bind(a *App) {
	s.app = a
	a.Scope.Texts["status"] = &s.text
	a.Scope.Texts["status.colour"] = &s.colour
	a.Scope.Flags["status.can-retry"] = &s.canRetry
	a.Scope.Handlers["retry"] = func() {
		if s.canRetry {
			s.retry()
		}
	}
}

func (s *status) clear() { *s = status{app: s.app} }

func (s *status) begin(doing string) {
	s.busy = true
	s.canRetry = false
	s.text = doing
	s.colour = "dim"
}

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
	s.text = ""
	s.busy = false
	s.canRetry = problem != nil && s.retry != nil
	if problem != nil {
		s.text = explain(problem)
		s.colour = "alarm"
	}
}

// attempt runs one request at a time. It then calls done or shows the error.
func (s *status) attempt(doing string, request func(context.Context) error, done func()) {
	if s.busy {
		return
	}
	s.begin(doing)
	s.app.work.start(func(ctx context.Context) func() {
		err := request(ctx)
		return func() {
			s.report(err)
			if err == nil {
				done()
			}
		}
	})
}
