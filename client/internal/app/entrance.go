package app

import (
	"context"
	"errors"

	"ridgeline/client/internal/settings"
	"ridgeline/shared/loginapi"
)

// entrance is logging in, registering and logging out.
type entrance struct {
	app                                *App
	logins                             *settings.File[settings.Logins]
	name, password, newPassword, again string
	remember                           bool
	exposed, agreed                    bool // to sending a password unencrypted
	onAgreeing                         func()
}

func (e *entrance) bind(a *App) {
	e.app, e.remember = a, true
	s := a.Scope
	s.Texts["login.url"], s.Texts["account.name"], s.Flags["account.remember"] = &a.login.URL, &e.name, &e.remember
	s.Texts["account.password"], s.Texts["account.password-again"] = &e.password, &e.again
	s.Handlers["show-login"], s.Handlers["show-register"] = func() { e.show("login.xml") }, func() { e.show("register.xml") }
	s.Handlers["log-in"], s.Handlers["register"], s.Handlers["log-out"] = func() { e.logIn(false) }, func() { e.logIn(true) }, e.logOut
	e.bindAccount(a)
	e.bindWarning(a)
}

// start goes straight on if a session is remembered.
func (e *entrance) start() {
	e.logins = settings.LoadLogins()
	last := e.logins.Value.Servers[e.app.login.URL]
	if e.name, e.app.login.Token, e.agreed = last.Name, last.Token, last.Unencrypted; last.Token == "" {
		e.show("login.xml")
	} else {
		e.app.characters.show()
	}
}

func (e *entrance) show(layout string) {
	e.password, e.newPassword, e.again = "", "", ""
	e.app.show(layout)
}

func (e *entrance) logIn(register bool) {
	a := e.app
	if register && e.password != e.again {
		a.status.report(errors.New("the two passwords differ"))
		return
	}
	e.ifSafe(func() { e.send(register) })
}

func (e *entrance) send(register bool) {
	a := e.app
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
		e.name = name
		e.loggedIn(login)
	})
}

func (e *entrance) loggedIn(login loginapi.Client) {
	e.app.login, e.password, e.newPassword, e.again = login, "", "", ""
	e.store()
	e.app.characters.show()
}

func (e *entrance) store() {
	last := settings.Login{Name: e.name, Unencrypted: e.agreed}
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
