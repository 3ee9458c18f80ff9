package app

import (
	"context"

	"ridgeline/internal/plain"
	"ridgeline/shared/loginapi"
)

// bindAccount binds changing the password and logging out everywhere.
func (e *entrance) bindAccount(a *App) {
	s := a.Scope
	s.Texts["account.new-password"] = &e.newPassword
	s.Handlers["show-account"] = e.showAccount
	s.Handlers["change-password"] = func() { e.ifSafe(e.changePassword) }
	s.Handlers["log-out-everywhere"] = func() { a.UI.Open("everywhere.xml") }
	s.Handlers["stay-logged-in"] = func() { a.UI.Close("everywhere.xml") }
	s.Handlers["confirm-log-out-everywhere"] = func() {
		a.UI.Close("everywhere.xml")
		a.status.attempt("Logging out…", a.login.LogOutEverywhere, e.forgetSession)
	}
}

func (e *entrance) showAccount() {
	e.show("account.xml")
	e.app.recovery.loadEmail()
}

// withPassword makes a request that needs the password as well as the session.
func (e *entrance) withPassword(doing string, request func(context.Context, loginapi.Client, string) error, done func()) {
	login := e.app.login
	password := e.password
	e.app.status.attempt(doing, func(ctx context.Context) error {
		err := request(ctx, login, password)
		if loginapi.CodeOf(err) == loginapi.CodeWrongLogin {
			return plain.Wrap(err, "That is not your password.")
		}
		return err
	}, func() {
		e.clearPasswords()
		done()
	})
}

func (e *entrance) changePassword() {
	a := e.app
	if e.newPassword != e.again {
		a.status.report(plain.New("The two new passwords differ."))
		return
	}
	login := a.login
	old := e.password
	next := e.newPassword
	a.status.attempt("Changing…", func(ctx context.Context) (err error) {
		login, err = login.ChangePassword(ctx, old, next)
		code := loginapi.CodeOf(err)
		unanswered := err != nil && code == ""
		switch {
		case code == loginapi.CodeWrongLogin:
			return plain.Wrap(err, "That is not your current password.")
		case unanswered:
			return plain.Wrap(err, "No answer came. Try again; if that logs you out, the new password is already in force.")
		}
		return err
	}, func() {
		e.loggedIn(e.name, login)
		a.Announce("Your password is changed, and you are logged out everywhere else")
	})
}

// ifSafe sends a password at once, unless others could read it on the way. Then it asks first,
// until the player has agreed for this server.
func (e *entrance) ifSafe(send func()) {
	if !e.exposed || e.agreed {
		send()
		return
	}
	e.onAgreeing = send
	e.app.UI.Open("unencrypted.xml")
}

func (e *entrance) bindWarning(a *App) {
	s := a.Scope
	s.Flags["login.unencrypted"] = &e.exposed
	s.Handlers["keep-password"] = func() {
		e.onAgreeing = nil
		a.UI.Close("unencrypted.xml")
	}
	s.Handlers["send-password"] = func() {
		if send := e.onAgreeing; send != nil {
			e.agreed = true
			e.onAgreeing = nil
			a.UI.Close("unencrypted.xml")
			send()
		}
	}
}
