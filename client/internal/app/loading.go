package app

import (
	"context"
	"sync/atomic"

	"ridgeline/client/internal/render"
	"ridgeline/client/session"
	"ridgeline/shared/protocol"
)

// The progress bar's percentages. The download takes most of it, and building the world the rest.
const (
	connected  = 5
	downloaded = 85
)

// loading is the way from the server list into the world.
type loading struct {
	app      *App
	step     string
	progress float64
	percent  *atomic.Int32 // nil unless a join is under way
}

func (l *loading) bind(a *App) {
	l.app = a
	a.Scope.Texts["loading.step"] = &l.step
	a.Scope.Numbers["loading.progress"] = &l.progress
}

func (l *loading) start() {
	a := l.app
	percent := new(atomic.Int32)
	a.show("loading.xml")
	l.percent = percent
	l.step = "Joining " + a.servers.chosen.Name + "…"
	l.progress = connected / 100.0

	config := session.Config{
		Login:       a.login,
		ServerID:    a.servers.chosen.ID,
		CharacterID: a.characters.chosen.ID,
		Worlds:      a.worlds,
		OnChat:      a.chat.hear,
		OnFeed:      a.match.hear,
		OnCue:       a.combat.cue,
		OnOutcome:   a.game.hear,
		OnEvent: func(e protocol.Event) {
			if a.play != nil {
				a.play.hearEvent(e)
			}
		},
		OnShot: func(shot session.Shot) {
			a.play.cast.Shoot(shot)
		},
		OnProgress: func(bytes, total int) {
			percent.Store(connected + int32((downloaded-connected)*int64(bytes)/int64(total)))
		},
	}
	a.work.start(func(ctx context.Context) func() {
		s, err := session.Join(ctx, config)
		if err != nil {
			return func() { a.removal.refused(err) }
		}
		keep := context.AfterFunc(ctx, s.Close) // if the player cancels now
		percent.Store(downloaded)
		land := render.NewLand(s.World())
		return func() {
			if keep() {
				a.startPlay(s, land)
			}
		}
	})
}

func (l *loading) update() {
	if l.percent == nil || l.percent.Load() == 0 {
		return
	}
	percent := l.percent.Load()
	l.progress = float64(percent) / 100
	l.step = "Downloading the world…"
	if percent == downloaded {
		l.step = "Building the world…"
		l.percent = nil
	}
}
