package app

import (
	"cmp"
	"context"
	"strings"

	"ridgeline/internal/plain"
	"ridgeline/shared/loginapi"
)

// recovery is help with a forgotten password, and the email address that makes it possible.
type recovery struct {
	app     *App
	name    string // or email address, of the account to recover
	note    string
	canSend bool

	address, state      string // the one being typed, and the account's in words
	canChange, hasEmail bool
}

func (r *recovery) bind(a *App) {
	r.app = a
	s := a.Scope
	s.Texts["recovery.name"] = &r.name
	s.Texts["recovery.note"] = &r.note
	s.Flags["recovery.can-send"] = &r.canSend
	s.Texts["email.address"] = &r.address
	s.Texts["email.state"] = &r.state
	s.Flags["email.can-change"] = &r.canChange
	s.Flags["email.any"] = &r.hasEmail
	s.Handlers["show-recovery"] = r.show
	s.Handlers["send-reset-link"] = r.sendResetLink
	s.Handlers["show-email"] = func() { a.entrance.show("email.xml") }
	s.Handlers["set-email"] = r.checkAndSetEmail
	s.Handlers["remove-email"] = func() { a.entrance.ifSafe(func() { r.setEmail("") }) }
}

func (r *recovery) show() {
	a := r.app
	a.entrance.show("recovery.xml")
	r.name = a.entrance.name
	r.note = ""
	r.canSend = false
	login := a.login
	var offered loginapi.Recovery
	a.status.attempt("Asking the server…", func(ctx context.Context) (err error) {
		offered, err = login.Recovery(ctx)
		if loginapi.CodeOf(err) == loginapi.CodeNotFound { // a login server of an earlier release
			return nil
		}
		return err
	}, func() {
		r.canSend = offered.ByEmail
		r.note = "This server sends no email. Ask its admin for a link at which you can choose a new password."
		if r.canSend {
			r.note = "If you have confirmed an email address, a link to a new password can be sent to it. " +
				"If not, ask the server's admin for one."
			a.entrance.show("recovery.xml") // to give the box that has appeared the keyboard
		}
	})
	a.status.retry = r.show
}

func (r *recovery) sendResetLink() {
	if !r.canSend {
		return
	}
	login := r.app.login
	name := r.name
	r.app.status.attempt("Sending…", func(ctx context.Context) error {
		_, err := login.Recover(ctx, name)
		return err
	}, func() {
		r.canSend = false
		r.note = "If that account has a confirmed email address, a link is on its way there. It works for an hour. " +
			"If none comes, look among your spam, or ask the server's admin."
	})
}

// loadEmail leaves the status line to the rest of the account's screen, which works without it.
func (r *recovery) loadEmail() {
	r.state = "…"
	r.canChange = false
	login := r.app.login
	r.app.work.start(func(ctx context.Context) func() {
		profile, err := login.Profile(ctx)
		return func() {
			r.describe(profile)
			if err != nil && loginapi.CodeOf(err) != loginapi.CodeNotFound { // as from a login server of an earlier release
				r.state = explain(err)
			}
		}
	})
}

func (r *recovery) describe(p loginapi.Profile) {
	const longest = 48
	confirmed := shorten(visible(p.Email), longest)
	waiting := shorten(visible(p.UnconfirmedEmail), longest)
	r.address = visible(cmp.Or(p.UnconfirmedEmail, p.Email))
	r.hasEmail = r.address != ""
	r.canChange = p.ByEmail || r.hasEmail
	switch {
	case confirmed != "" && waiting != "":
		r.state = confirmed + ", until you open the link that was sent to " + waiting
	case waiting != "":
		r.state = "Not confirmed yet. Open the link that was sent to " + waiting
	case confirmed != "":
		r.state = confirmed
	case p.ByEmail:
		r.state = "None. With one, you can replace a forgotten password."
	default:
		r.state = "This server sends no email."
	}
}

func (r *recovery) checkAndSetEmail() {
	if strings.TrimSpace(r.address) == "" {
		r.app.status.report(plain.New("Type your email address."))
		return
	}
	r.app.entrance.ifSafe(func() { r.setEmail(r.address) })
}

func (r *recovery) setEmail(address string) {
	r.app.entrance.withPassword("Saving…", func(ctx context.Context, login loginapi.Client, password string) error {
		_, err := login.SetEmail(ctx, password, address)
		return err
	}, r.app.entrance.showAccount)
}
