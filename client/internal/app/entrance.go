package app

import (
	"context"
	"strings"

	"ridgeline/client/internal/settings"
	"ridgeline/internal/plain"
	"ridgeline/shared/loginapi"
)

// entrance is logging in, registering and logging out.
type entrance struct {
	app                                *App
	name, password, newPassword, again string
	invite                             string
	remember                           bool
	exposed, agreed                    bool // to sending a password unencrypted
	onAgreeing                         func()

	// last is what is remembered of this login server.
	last settings.Login
	// unfinished is a name that this window has tried to register, and may now own.
	unfinished string
}

func (e *entrance) bind(a *App) {
	e.app = a
	e.remember = true
	s := a.Scope
	s.Texts["login.url"] = &a.login.URL
	s.Texts["account.name"] = &e.name
	s.Texts["account.password"] = &e.password
	s.Texts["account.password-again"] = &e.again
	s.Texts["account.invite"] = &e.invite
	s.Flags["account.remember"] = &e.remember
	s.Handlers["show-login"] = func() { e.show("login.xml") }
	s.Handlers["show-register"] = func() { e.show("register.xml") }
	s.Handlers["log-in"] = func() { e.ifSafe(e.logIn) }
	s.Handlers["register"] = e.checkAndRegister
	s.Handlers["log-out"] = e.logOut
	e.bindAccount(a)
	e.bindWarning(a)
}

// start goes straight on if a session is remembered.
func (e *entrance) start() {
	e.turnTo(e.app.login.URL)
	if e.last.Token == "" {
		e.show("login.xml")
		return
	}
	e.app.login.Token = e.last.Token
	e.app.characters.show()
}

// turnTo addresses a login server, logged out, and with nothing that was meant for another.
func (e *entrance) turnTo(url string) {
	a := e.app
	last, err := settings.LoadLogin(url)
	a.complain(err)
	a.login = loginapi.Client{URL: url}
	e.last = last
	e.name = last.Name
	e.remember = !last.Forget
	e.exposed = a.login.Exposed()
	e.agreed = last.Unencrypted
	e.onAgreeing = nil
	e.unfinished = ""
	e.invite = ""
	e.clearPasswords()
	e.selectLastPlayed()
}

func (e *entrance) selectLastPlayed() {
	e.app.characters.chosen = loginapi.Character{ID: e.last.Character}
	e.app.servers.chosen = loginapi.Server{ID: e.last.Server}
}

func (e *entrance) clearPasswords() {
	e.password = ""
	e.newPassword = ""
	e.again = ""
}

func (e *entrance) show(layout string) {
	e.clearPasswords()
	e.app.show(layout)
}

// update keeps "Stay logged in" as soon as it is changed.
func (e *entrance) update() {
	if e.last.Forget == e.remember {
		e.store(e.last.Token)
	}
}

func (e *entrance) logIn() {
	login := e.app.login
	name := e.name
	password := e.password
	e.app.status.attempt("Logging in…", func(ctx context.Context) (err error) {
		login, err = login.LogIn(ctx, name, password)
		return err
	}, func() { e.loggedIn(name, login) })
}

func (e *entrance) checkAndRegister() {
	if e.password != e.again {
		e.app.status.report(plain.New("The two passwords differ."))
		return
	}
	e.ifSafe(e.register)
}

// register takes two requests, and the answer to either can be lost. A second try must
// not then be told that the name is taken.
func (e *entrance) register() {
	if e.app.status.busy {
		return
	}
	name := e.name
	password := e.password
	invite := e.invite
	mayExist := sameName(name, e.unfinished)
	e.unfinished = name
	login := e.app.login
	e.app.status.begin("Registering…")
	e.app.work.start(func(ctx context.Context) func() {
		session, refused, err := signUp(ctx, login, name, password, invite, mayExist)
		return func() {
			if refused && !mayExist {
				e.unfinished = ""
			}
			e.app.status.report(err)
			if err == nil {
				e.loggedIn(name, session)
			}
		}
	})
}

// signUp registers and logs in. It reports whether it is certain that no account was made.
func signUp(
	ctx context.Context, login loginapi.Client, name, password, invite string, mayExist bool,
) (_ loginapi.Client, refused bool, _ error) {
	if mayExist {
		session, err := login.LogIn(ctx, name, password)
		if loginapi.CodeOf(err) != loginapi.CodeWrongLogin {
			return session, false, err
		}
	}
	if err := login.RegisterInvited(ctx, name, password, invite); err != nil {
		code := loginapi.CodeOf(err)
		if code == loginapi.CodeNameTaken {
			err = plain.Wrap(err, "That name is taken. If the account is yours, go back and log in.")
		}
		refused = code != "" && code != loginapi.CodeUnavailable
		return login, refused, err
	}
	session, err := login.LogIn(ctx, name, password)
	return session, false, err
}

func sameName(a, b string) bool {
	return a != "" && strings.EqualFold(strings.TrimSpace(a), strings.TrimSpace(b))
}

func (e *entrance) loggedIn(name string, login loginapi.Client) {
	a := e.app
	if !sameName(name, e.last.Name) {
		e.last.Character = 0
		e.last.Server = 0
	}
	e.name = name
	e.last.Name = name
	e.unfinished = ""
	e.invite = ""
	e.clearPasswords()
	e.selectLastPlayed()
	replaced := a.login.Token
	if e.remember { // the newest session that is to be kept is the one that a new window gets
		shared, _ := settings.SharedLogin(login.URL) // store reports a bad file
		replaced = shared.Token
	}
	a.login = login
	e.store(replaced)
	a.characters.show()
}

// notePlay remembers the character and the server, to select them next time.
func (e *entrance) notePlay() {
	e.last.Character = e.app.characters.chosen.ID
	server := e.app.servers.chosen
	e.last.Server = server.ID
	e.last.Game = server.Game
	e.last.GameTitle = server.GameTitle
	if server.Game == loginapi.LaserTag { // so that the file stays one that an earlier release can read
		e.last.Game = ""
		e.last.GameTitle = ""
	}
	e.store("")
}

// store saves the login. If the file holds another window's session, that stays, unless
// its token is the one given as replaced.
func (e *entrance) store(replaced string) {
	e.last.Unencrypted = e.agreed
	e.last.Forget = !e.remember
	e.last.Token = ""
	if e.remember {
		e.last.Token = e.app.login.Token
	}
	e.app.complain(settings.SaveLogin(e.app.login.URL, e.last, replaced))
}

// logOut does not wait: the token is forgotten whether or not the server hears.
func (e *entrance) logOut() {
	login := e.app.login
	e.app.work.running.Go(func() { _ = login.LogOut(e.app.ctx) })
	e.forgetSession()
}

func (e *entrance) forgetSession() {
	ended := e.app.login.Token
	e.app.login.Token = ""
	e.store(ended)
	e.show("login.xml")
}
