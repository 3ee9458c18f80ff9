package app

import (
	"context"

	"ridgeline/client/internal/gui"
	"ridgeline/shared/loginapi"
)

func (a *App) showCharacters() {
	m := a.newMenu(440, nil)
	var characters []loginapi.Character
	list := &gui.List{Columns: []gui.Column{{Title: "Name", Share: 1}}, Lines: 5}
	m.form.OnCancel = a.logOut
	m.form.OnSubmit = func() {
		if len(list.Rows) > 0 {
			a.showServers(characters[list.Selected], nil)
		}
	}
	m.form.Widgets = []gui.Widget{
		title("Choose a character"), list, &m.status,
		gui.Row{
			&gui.Button{Text: "Play", Primary: true, OnPress: m.form.OnSubmit},
			&gui.Button{Text: "New", OnPress: func() { a.showNewCharacter("", a.showCharacters) }},
			&gui.Button{Text: "Log out", OnPress: a.logOut},
		},
	}
	login := a.login
	m.attempt("Loading…", func(ctx context.Context) (err error) {
		characters, err = login.Characters(ctx)
		return err
	}, func() {
		for _, c := range characters {
			list.Rows = append(list.Rows, []string{c.Name})
		}
		if len(characters) == 0 {
			a.showNewCharacter(a.account, a.logOut)
		}
	})
}

func (a *App) showNewCharacter(suggestion string, back func()) {
	m := a.newMenu(400, nil)
	name := &gui.EditBox{Caption: "Name"}
	name.SetText(suggestion)
	m.form.OnCancel = back
	m.form.OnSubmit = func() {
		login, character := a.login, loginapi.Character{Name: name.Text()}
		m.attempt("Creating…", func(ctx context.Context) (err error) {
			character, err = login.CreateCharacter(ctx, character.Name)
			return err
		}, func() { a.showServers(character, nil) })
	}
	m.form.Widgets = []gui.Widget{
		title("New character"), caption("Other players will see this name."), name, &m.status,
		gui.Row{&gui.Button{Text: "Create", Primary: true, OnPress: m.form.OnSubmit}, &gui.Button{Text: "Back", OnPress: back}},
	}
}
