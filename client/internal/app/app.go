// Package app is the game as a player meets it: a window and its screens.
package app

import (
	"context"
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"ridgeline/client/internal/sound"
	"ridgeline/client/internal/stage"
	"ridgeline/client/session"
	"ridgeline/shared/loginapi"
)

// Config describes the game.
type Config struct {
	LoginURL string
	CacheDir string // for worlds; "" for none
	Quality  string
	Volumes  sound.Volumes
}

// App implements ebiten.Game.
type App struct {
	*stage.Stage
	ctx      context.Context // ending it closes the window
	login    loginapi.Client
	account  string // its name, as typed
	worlds   *session.WorldCache
	sound    *sound.Manager
	volumes  sound.Volumes
	muted    bool
	backdrop backdrop

	screen screen
	work   work
	quit   bool
}

// screen is what fills the window.
type screen interface {
	update()
	// draw shows a background on the stage and adds the rest to its canvas.
	draw()
	// close is called once, when another screen takes over or the game ends.
	close()
}

// Run plays until the window is closed or ctx ends. It then leaves the game, and
// waits for the server to hear of it.
func Run(ctx context.Context, c Config) (err error) {
	a := &App{ctx: ctx, login: loginapi.Client{URL: c.LoginURL}, worlds: &session.WorldCache{Dir: c.CacheDir}, volumes: c.Volumes}
	if a.Stage, err = stage.New(c.Quality); err != nil {
		return err
	}
	if a.backdrop, err = newBackdrop(); err != nil {
		return err
	}
	a.work.results = make(chan func())
	a.showLogIn("", nil)
	defer a.work.finish()
	defer func() { a.screen.close() }()
	ebiten.SetWindowSizeLimits(640, 520, -1, -1)
	return a.Run(a, image.Pt(1280, 720))
}

// show replaces the screen, and abandons what the old one was waiting for.
func (a *App) show(s screen) {
	if a.screen != nil {
		a.screen.close()
	}
	a.screen = s
	a.work.restart(a.ctx)
}

// Update implements ebiten.Game.
func (a *App) Update() error {
	if a.quit || a.ctx.Err() != nil {
		return ebiten.Termination
	}
	if a.sound == nil { // only now is there certainly a window to go with it
		a.sound = sound.Open(a.ctx, a.volumes)
	}
	a.Stage.Update()
	if a.Input.Pressed(ebiten.KeyF6) {
		a.toggleMute()
	}
	a.work.deliver()
	a.screen.update()
	return nil
}

func (a *App) toggleMute() {
	if a.muted = !a.muted; a.muted {
		a.sound.SetVolumes(sound.Volumes{})
		a.Announce("Sound off")
	} else {
		a.sound.SetVolumes(a.volumes)
		a.Announce("Sound on")
	}
}

// Draw implements ebiten.Game.
func (a *App) Draw(dst *ebiten.Image) {
	a.Begin(dst)
	a.screen.draw()
	a.End()
}
