package app

import (
	"context"
	"errors"

	"ridgeline/client/internal/gui"
)

func (a *App) showLogIn(typedName string, problem error) {
	m := a.newMenu(400, problem)
	name, password := &gui.EditBox{Caption: "Name"}, &gui.EditBox{Caption: "Password", Secret: true}
	name.SetText(typedName)
	name.OnEnter = func() { m.form.Focus(password) }
	m.form.OnSubmit = func() { m.logIn(name.Text(), password.Text(), false) }
	m.form.Widgets = []gui.Widget{
		title("Ridgeline"), caption("Log in to " + a.login.URL), name, password, &m.status,
		gui.Row{
			&gui.Button{Text: "Log in", Primary: true, OnPress: m.form.OnSubmit},
			&gui.Button{Text: "New account", OnPress: func() { a.showRegister(name.Text()) }},
		},
	}
}

func (a *App) showRegister(typedName string) {
	m := a.newMenu(400, nil)
	name := &gui.EditBox{Caption: "Name"}
	password := &gui.EditBox{Caption: "Password, at least 8 characters", Secret: true}
	again := &gui.EditBox{Caption: "Password again", Secret: true}
	name.SetText(typedName)
	name.OnEnter, password.OnEnter = func() { m.form.Focus(password) }, func() { m.form.Focus(again) }
	m.form.OnCancel = func() { a.showLogIn(name.Text(), nil) }
	m.form.OnSubmit = func() {
		if password.Text() != again.Text() {
			m.report(errors.New("the two passwords differ"))
			return
		}
		m.logIn(name.Text(), password.Text(), true)
	}
	m.form.Widgets = []gui.Widget{
		title("New account"), caption("On " + a.login.URL), name, password, again, &m.status,
		gui.Row{&gui.Button{Text: "Register", Primary: true, OnPress: m.form.OnSubmit}, &gui.Button{Text: "Back", OnPress: m.form.OnCancel}},
	}
}

func (m *menu) logIn(name, password string, register bool) {
	login := m.app.login
	m.attempt("Logging in…", func(ctx context.Context) (err error) {
		if register {
			if err := login.Register(ctx, name, password); err != nil {
				return err
			}
		}
		login, err = login.LogIn(ctx, name, password)
		return err
	}, func() {
		m.app.login, m.app.account = login, name
		m.app.showCharacters()
	})
}

// logOut does not wait: the token is forgotten whether or not the server hears.
func (a *App) logOut() {
	login := a.login
	a.login.Token = ""
	a.work.running.Go(func() { _ = login.LogOut(a.ctx) })
	a.showLogIn(a.account, nil)
}
