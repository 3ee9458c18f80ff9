package app

import (
	"context"
	"sync/atomic"

	"ridgeline/client/internal/gui"
	"ridgeline/client/internal/render"
	"ridgeline/client/session"
	"ridgeline/shared/loginapi"
)

func (a *App) showLoading(character loginapi.Character, server loginapi.Server) {
	m := a.newMenu(440, nil)
	var bar gui.Progress
	var percent atomic.Int32
	m.tick = func() { bar.Fraction = float32(percent.Load()) / 100 }
	m.form.OnCancel = func() { a.showServers(character, nil) }
	m.form.Widgets = []gui.Widget{
		title(server.World), caption("Joining " + server.Name + "…"), &bar, &gui.Button{Text: "Cancel", OnPress: m.form.OnCancel},
	}
	config := session.Config{
		Login: a.login, ServerID: server.ID, CharacterID: character.ID, Worlds: a.worlds,
		OnProgress: func(bytes, total int) { percent.Store(int32(90 * int64(bytes) / int64(total))) },
	}
	a.work.start(func(ctx context.Context) func() {
		s, err := session.Join(ctx, config)
		if loginapi.CodeOf(err) == loginapi.CodeNoSession {
			return func() { a.showLogIn(a.account, err) }
		}
		if err != nil {
			return func() { a.showServers(character, err) }
		}
		keep := context.AfterFunc(ctx, s.Close) // if the player cancels now
		percent.Store(90)
		land := render.NewLand(s.World())
		return func() {
			if keep() {
				a.showPlay(s, land, character, server)
			}
		}
	})
}
