package app

import (
	"context"
	"unicode"
	"unicode/utf8"

	"ridgeline/client/internal/gui"
	"ridgeline/shared/loginapi"
)

// menu is a screen that is one form over the backdrop.
type menu struct {
	app    *App
	form   gui.Form
	status gui.Label
	busy   bool
	tick   func() // optional; runs every frame
}

// newMenu shows an empty menu. problem, if any, is why the player is here.
func (a *App) newMenu(width float32, problem error) *menu {
	m := &menu{app: a, form: gui.Form{Width: width}, status: gui.Label{MinLines: 2}}
	m.report(problem)
	a.show(m)
	return m
}

func (m *menu) update() {
	if m.tick != nil {
		m.tick()
	}
	m.form.Update(&m.app.Input)
}

func (m *menu) draw() {
	m.app.backdrop.draw(m.app.Stage)
	m.form.Draw(m.app.Canvas)
}

func (*menu) close() {}

// report shows an error, or clears the status line if it is nil.
func (m *menu) report(problem error) {
	m.status.Text, m.status.Style = "", gui.Problem
	if problem != nil {
		m.status.Text = sentence(problem)
	}
}

// attempt runs one request at a time. It then calls done or shows the error.
func (m *menu) attempt(doing string, request func(context.Context) error, done func()) {
	if m.busy {
		return
	}
	m.busy, m.status.Text, m.status.Style.Colour = true, doing, gui.Dim
	m.app.work.start(func(ctx context.Context) func() {
		err := request(ctx)
		return func() {
			m.busy = false
			if m.report(err); err == nil {
				done()
			} else if loginapi.CodeOf(err) == loginapi.CodeNoSession {
				m.app.showLogIn("", err)
			}
		}
	})
}

func sentence(err error) string {
	first, size := utf8.DecodeRuneInString(err.Error())
	return string(unicode.ToUpper(first)) + err.Error()[size:] + "."
}

func title(text string) *gui.Label { return &gui.Label{Text: text, Style: gui.Title} }

func caption(text string) *gui.Label { return &gui.Label{Text: text, Style: gui.Caption} }
