package app

import (
	"cmp"
	"context"
	"slices"

	"ridgeline/client/internal/gui"
	"ridgeline/internal/plain"
	"ridgeline/shared/loginapi"
)

// characterList is choosing a character, or making one.
type characterList struct {
	app     *App
	all     []loginapi.Character
	table   gui.Table
	chosen  loginapi.Character
	newName string
	game    string // the title of the game whose levels are listed, or "" for laser tag
	none    bool   // the account is known to have no character
}

func (l *characterList) bind(a *App) {
	l.app = a
	l.table.Fields = careerFields
	s := a.Scope
	s.Tables["characters"] = &l.table
	s.Texts["characters.game"] = &l.game
	s.Texts["character.name"] = &l.chosen.Name
	s.Texts["character.new-name"] = &l.newName
	s.Handlers["show-characters"] = l.show
	s.Handlers["choose-character"] = l.choose
	s.Handlers["show-new-character"] = func() { l.showNew("") }
	s.Handlers["create-character"] = l.create
	s.Handlers["cancel-new-character"] = func() {
		if l.none {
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
	l.none = false
	var all []loginapi.Character
	login := a.login
	last := a.entrance.last
	l.game = cmp.Or(last.GameTitle, last.Game)
	a.status.attempt("Loading…", func(ctx context.Context) (err error) {
		all, err = login.CharactersIn(ctx, last.Game)
		return err
	}, func() {
		l.fill(all)
		l.none = len(all) == 0
		if l.none {
			l.showNew(a.entrance.name)
		}
	})
	a.status.retry = l.show
}

func (l *characterList) fill(all []loginapi.Character) {
	var rows []gui.Row
	for i, c := range all {
		rows = append(rows, careerRow(c, i+1))
		if c.ID == l.chosen.ID {
			l.table.Selected = i
		}
	}
	l.all = all
	l.table.Set(rows)
}

// choose goes on with the selected character, or asks for the list again if it failed to load.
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
	login := l.app.login
	name := l.newName
	if _, owned := named(l.all, name); owned {
		l.app.status.report(plain.New("You already have a character of that name."))
		return
	}
	var made loginapi.Character
	l.app.status.attempt("Creating…", func(ctx context.Context) (err error) {
		made, err = createOrFind(ctx, login, name)
		return err
	}, func() {
		l.chosen = made
		l.app.servers.show()
	})
}

// createOrFind succeeds if an earlier try made the character, and its answer was lost.
func createOrFind(ctx context.Context, login loginapi.Client, name string) (loginapi.Character, error) {
	made, err := login.CreateCharacter(ctx, name)
	if code := loginapi.CodeOf(err); code != loginapi.CodeNameTaken && code != loginapi.CodeTooMany {
		return made, err
	}
	all, listErr := login.Characters(ctx)
	found, owned := named(all, name)
	if owned || listErr != nil {
		return found, listErr
	}
	return made, err
}

func named(all []loginapi.Character, name string) (loginapi.Character, bool) {
	i := slices.IndexFunc(all, func(c loginapi.Character) bool { return sameName(c.Name, name) })
	if i < 0 {
		return loginapi.Character{}, false
	}
	return all[i], true
}
