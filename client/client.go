// Package client opens the game in a window. To play without one, see package
// session.
package client

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/hajimehoshi/ebiten/v2"

	"ridgeline/client/internal/app"
)

// ErrNoWindow is wrapped by the error of a game whose window could not open.
var ErrNoWindow = errors.New("cannot open a window, since there is no display or no OpenGL")

// Config describes the game.
type Config struct {
	LoginURL string
}

// Run plays until the window is closed or ctx ends. It must be called from the
// main goroutine, and only once.
func Run(ctx context.Context, c Config) error {
	var worlds string
	if cache, err := os.UserCacheDir(); err == nil {
		worlds = filepath.Join(cache, "ridgeline", "worlds")
	}
	game, err := app.New(ctx, c.LoginURL, worlds)
	if err != nil {
		return err
	}
	defer game.Close()
	ebiten.SetWindowTitle("Ridgeline")
	ebiten.SetWindowSize(1280, 720)
	ebiten.SetWindowSizeLimits(640, 520, -1, -1)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetTPS(ebiten.SyncWithFPS)
	ebiten.SetScreenClearedEveryFrame(false) // every screen paints every pixel
	if err = ebiten.RunGame(game); err != nil && !game.Started() {
		return fmt.Errorf("%w (%w)", ErrNoWindow, err)
	}
	return err
}
