// Package app is the game as a player meets it: a window and its screens.
package app

import (
	"context"
	"math"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"ridgeline/client/internal/gui"
	"ridgeline/client/internal/render"
	"ridgeline/client/session"
	"ridgeline/shared/loginapi"
)

// App implements ebiten.Game.
type App struct {
	ctx      context.Context // ending it closes the window
	login    loginapi.Client
	account  string // its name, as typed
	worlds   *session.WorldCache
	renderer *render.Renderer
	canvas   *gui.Canvas
	backdrop backdrop

	started bool
	now     time.Time
	scale   float32
	input   gui.Input
	screen  screen
	work    work
	quit    bool
}

// screen is what fills the window.
type screen interface {
	update()
	// draw paints the background onto dst and adds the rest to the canvas.
	draw(dst *ebiten.Image)
	// close is called once, when another screen takes over or the game ends.
	close()
}

// New returns the game at its first screen.
func New(ctx context.Context, loginURL, cacheDir string) (*App, error) {
	renderer, err := render.New()
	if err != nil {
		return nil, err
	}
	canvas, err := gui.NewCanvas()
	if err != nil {
		return nil, err
	}
	a := &App{ctx: ctx, login: loginapi.Client{URL: loginURL}, worlds: &session.WorldCache{Dir: cacheDir}, renderer: renderer, canvas: canvas}
	if a.backdrop, err = newBackdrop(); err != nil {
		return nil, err
	}
	a.work.results = make(chan func())
	a.showLogIn("", nil)
	return a, nil
}

// show replaces the screen, and abandons what the old one was waiting for.
func (a *App) show(s screen) {
	if a.screen != nil {
		a.screen.close()
	}
	a.screen = s
	a.work.restart(a.ctx)
}

// Started reports whether the window ever opened.
func (a *App) Started() bool { return a.started }

// Close leaves the game, and waits for the server to hear of it.
func (a *App) Close() {
	a.screen.close()
	a.work.finish()
}

// Update implements ebiten.Game.
func (a *App) Update() error {
	if a.quit || a.ctx.Err() != nil {
		return ebiten.Termination
	}
	a.started, a.now = true, time.Now()
	a.input.Poll(a.now, a.scale)
	a.work.deliver()
	a.screen.update()
	return nil
}

// Draw implements ebiten.Game.
func (a *App) Draw(dst *ebiten.Image) {
	a.canvas.Begin(dst.Bounds().Size(), a.scale)
	a.screen.draw(dst)
	a.canvas.Flush(dst)
}

// Layout implements ebiten.Game. It asks for the display's own pixels.
func (a *App) Layout(width, height int) (int, int) {
	scale := ebiten.Monitor().DeviceScaleFactor()
	a.scale = float32(scale)
	return int(math.Ceil(float64(width) * scale)), int(math.Ceil(float64(height) * scale))
}
