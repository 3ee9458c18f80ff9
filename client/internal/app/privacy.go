package app

import (
	"bytes"
	"context"
	"encoding/json"
	"time"

	"ridgeline/client/internal/platform"
	"ridgeline/client/internal/settings"
	"ridgeline/internal/plain"
	"ridgeline/shared/loginapi"
)

// privacy is downloading what the server stores about the player, and deleting a character or the account.
type privacy struct {
	app    *App
	doomed loginapi.Character // that the player is being asked about
}

func (p *privacy) bind(a *App) {
	p.app = a
	s := a.Scope
	s.Texts["character.to-delete"] = &p.doomed.Name
	s.Handlers["download-data"] = p.download
	s.Handlers["show-delete-character"] = p.askAboutCharacter
	s.Handlers["delete-character"] = func() { p.ifAsked("delete-character.xml", p.deleteCharacter) }
	s.Handlers["show-delete-account"] = func() { a.entrance.show("delete-account.xml") }
	s.Handlers["delete-account"] = func() { p.ifAsked("delete-account.xml", p.deleteAccount) }
}

// ifAsked deletes only from the screen that warns of it, whatever a layout has put on another.
func (p *privacy) ifAsked(warning string, remove func()) {
	if p.app.UI.IsOpen(warning) {
		p.app.entrance.ifSafe(remove)
	}
}

func (p *privacy) download() {
	a := p.app
	login := a.login
	var where string
	a.status.attempt("Downloading…", func(ctx context.Context) error {
		data, err := login.Data(ctx)
		if err == nil {
			where, err = saveData(data)
		}
		return err
	}, func() { a.Announce("Saved " + where) })
}

func saveData(data json.RawMessage) (where string, err error) {
	var readable bytes.Buffer
	if err := json.Indent(&readable, data, "", "  "); err != nil {
		return "", err
	}
	readable.WriteByte('\n')
	where, err = platform.Save(time.Now().Format("ridgeline-account-20060102-150405")+".json", readable.Bytes())
	if err != nil {
		return "", plain.Wrap(err, asSentence("the file could not be saved: "+err.Error()))
	}
	return where, nil
}

func (p *privacy) askAboutCharacter() {
	list := &p.app.characters
	if len(list.all) > 0 {
		p.doomed = list.all[list.table.Selected]
		p.app.entrance.show("delete-character.xml")
	}
}

func (p *privacy) deleteCharacter() {
	a := p.app
	doomed := p.doomed
	a.entrance.withPassword("Deleting…", func(ctx context.Context, login loginapi.Client, password string) error {
		err := login.DeleteCharacter(ctx, password, doomed.ID)
		if loginapi.CodeOf(err) == loginapi.CodeNoCharacter { // an earlier try worked, and its answer was lost
			return nil
		}
		return err
	}, func() {
		a.characters.show()
		a.Announce(doomed.Name + " is deleted")
	})
}

func (p *privacy) deleteAccount() {
	e := &p.app.entrance
	e.withPassword("Deleting…", func(ctx context.Context, login loginapi.Client, password string) error {
		err := login.DeleteAccount(ctx, password)
		if err != nil && loginapi.CodeOf(err) == "" {
			return plain.Wrap(err, "No answer came. Try again; if that logs you out, the account is already deleted.")
		}
		return err
	}, func() {
		e.name = ""
		e.last = settings.Login{}
		e.forgetSession()
		p.app.Announce("Your account is deleted")
	})
}
