package app

import (
	"context"
	"errors"

	"ridgeline/client/internal/settings"
)

// entrance is logging in, registering and logging out.
type entrance struct {
	app                   *App
	logins                *settings.File[settings.Logins]
	name, password, again string
	remember              bool
}

func (e *entrance) bind(a *App) {
	e.app, e.remember = a, true
	s := a.Scope
	s.Texts["login.url"], s.Texts["account.name"], s.Flags["account.remember"] = &a.login.URL, &e.name, &e.remember
	s.Texts["account.password"], s.Texts["account.password-again"] = &e.password, &e.again
	s.Handlers["show-login"], s.Handlers["show-register"] = func() { e.show("login.xml") }, func() { e.show("register.xml") }
	s.Handlers["log-in"], s.Handlers["register"], s.Handlers["log-out"] = func() { e.logIn(false) }, func() { e.logIn(true) }, e.logOut
}

// start goes straight on if a session is remembered.
func (e *entrance) start() {
	e.logins = settings.LoadLogins()
	last := e.logins.Value.Servers[e.app.login.URL]
	if e.name, e.app.login.Token = last.Name, last.Token; last.Token == "" {
		e.show("login.xml")
	} else {
		e.app.characters.show()
	}
}

func (e *entrance) show(layout string) {
	e.password, e.again = "", ""
	e.app.show(layout)
}

func (e *entrance) logIn(register bool) {
	a := e.app
	if register && e.password != e.again {
		a.status.report(errors.New("the two passwords differ"))
		return
	}
	login, name, password := a.login, e.name, e.password
	a.status.attempt("Logging in…", func(ctx context.Context) (err error) {
		if register {
			if err := login.Register(ctx, name, password); err != nil {
				return err
			}
		}
		login, err = login.LogIn(ctx, name, password)
		return err
	}, func() {
		a.login, e.name, e.password, e.again = login, name, "", ""
		e.store()
		a.characters.show()
	})
}

func (e *entrance) store() {
	last := settings.Login{Name: e.name}
	if e.remember {
		last.Token = e.app.login.Token
	}
	e.logins = settings.LoadLogins() // another window may have written it
	e.logins.Value.Servers[e.app.login.URL] = last
	e.app.complain(e.logins.Save())
}

// logOut does not wait: the token is forgotten whether or not the server hears.
func (e *entrance) logOut() {
	login := e.app.login
	e.app.work.running.Go(func() { _ = login.LogOut(e.app.ctx) })
	e.forgetSession()
}

func (e *entrance) forgetSession() {
	e.app.login.Token = ""
	e.store()
	e.show("login.xml")
}
