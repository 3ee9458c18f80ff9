package app

import (
	"context"

	"ridgeline/client/internal/gui"
	"ridgeline/shared/loginapi"
)

// characterList is choosing a character, or making one.
type characterList struct {
	app     *App
	all     []loginapi.Character
	table   gui.Table
	chosen  loginapi.Character
	newName string
}

func (l *characterList) bind(a *App) {
	l.app, l.table.Fields = a, careerFields
	s := a.Scope
	s.Tables["characters"], s.Texts["character.name"], s.Texts["character.new-name"] = &l.table, &l.chosen.Name, &l.newName
	s.Handlers["show-characters"], s.Handlers["choose-character"] = l.show, l.choose
	s.Handlers["show-new-character"], s.Handlers["create-character"] = func() { l.showNew("") }, l.create
	s.Handlers["cancel-new-character"] = func() {
		if len(l.all) == 0 {
			a.entrance.logOut()
		} else {
			l.show()
		}
	}
}

func (l *characterList) show() {
	a := l.app
	a.show("characters.xml")
	l.fill(nil)
	var all []loginapi.Character
	login := a.login
	a.status.attempt("Loading…", func(ctx context.Context) (err error) {
		all, err = login.Characters(ctx)
		return err
	}, func() {
		if l.fill(all); len(all) == 0 {
			l.showNew(a.entrance.name)
		}
	})
}

func (l *characterList) fill(all []loginapi.Character) {
	var rows []gui.Row
	for i, c := range all {
		if rows = append(rows, careerRow(c, i+1)); c.ID == l.chosen.ID {
			l.table.Selected = i
		}
	}
	l.all = all
	l.table.Set(rows)
}

// choose tries the list again if it could not be had.
func (l *characterList) choose() {
	if len(l.all) > 0 {
		l.chosen = l.all[l.table.Selected]
		l.app.servers.show()
	} else if !l.app.status.busy {
		l.show()
	}
}

func (l *characterList) showNew(suggestion string) {
	l.newName = suggestion
	l.app.show("new-character.xml")
}

func (l *characterList) create() {
	login, made := l.app.login, loginapi.Character{Name: l.newName}
	l.app.status.attempt("Creating…", func(ctx context.Context) (err error) {
		made, err = login.CreateCharacter(ctx, made.Name)
		return err
	}, func() {
		l.chosen = made
		l.app.servers.show()
	})
}
