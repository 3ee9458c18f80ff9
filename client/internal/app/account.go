package app

import (
	"context"
	"errors"

	"ridgeline/shared/loginapi"
)

// bindAccount binds changing the password and logging out everywhere.
func (e *entrance) bindAccount(a *App) {
	s := a.Scope
	s.Texts["account.new-password"] = &e.newPassword
	s.Handlers["show-account"], s.Handlers["change-password"] = func() { e.show("account.xml") }, func() { e.ifSafe(e.changePassword) }
	s.Handlers["log-out-everywhere"] = func() { a.status.attempt("Logging out…", a.login.LogOutEverywhere, e.forgetSession) }
}

func (e *entrance) changePassword() {
	a := e.app
	if e.newPassword != e.again {
		a.status.report(errors.New("the two new passwords differ"))
		return
	}
	login, old, next := a.login, e.password, e.newPassword
	a.status.attempt("Changing…", func(ctx context.Context) (err error) {
		if login, err = login.ChangePassword(ctx, old, next); loginapi.CodeOf(err) == loginapi.CodeWrongLogin {
			return errors.New("that is not your current password")
		}
		return err
	}, func() {
		e.loggedIn(login)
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
	e.exposed, s.Flags["login.unencrypted"] = a.login.Exposed(), &e.exposed
	s.Handlers["keep-password"] = func() {
		e.onAgreeing = nil
		a.UI.Close("unencrypted.xml")
	}
	s.Handlers["send-password"] = func() {
		if send := e.onAgreeing; send != nil {
			e.agreed, e.onAgreeing = true, nil
			a.UI.Close("unencrypted.xml")
			send()
		}
	}
}
