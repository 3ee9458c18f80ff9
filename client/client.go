// Package client opens the game, or a view of a world, in a window. To play
// without one, see package session. Only one window can be opened in a process,
// and only from the main goroutine.
package client

import (
	"context"
	"os"
	"path/filepath"

	"ridgeline/client/internal/app"
	"ridgeline/client/internal/sound"
	"ridgeline/client/internal/stage"
	"ridgeline/client/internal/viewer"
)

// ErrNoWindow is wrapped by the error of a window that could not open.
var ErrNoWindow = stage.ErrNoWindow

// Volumes each run from 0 to 1.
type Volumes = sound.Volumes

// Config describes the game.
type Config struct {
	LoginURL string
	Quality  string // low, medium or high
	Volumes  Volumes
}

// Run plays until the window is closed or ctx ends.
func Run(ctx context.Context, c Config) error {
	config := app.Config{LoginURL: c.LoginURL, Quality: c.Quality, Volumes: c.Volumes}
	if cache, err := os.UserCacheDir(); err == nil {
		config.CacheDir = filepath.Join(cache, "ridgeline", "worlds")
	}
	return app.Run(ctx, config)
}

type (
	// ViewConfig describes a view of a world.
	ViewConfig = viewer.Config
	// Camera is where a view starts.
	Camera = viewer.Camera
	// Figures are a benchmark's results.
	Figures = viewer.Figures
)

// View flies over a world, with no server, until the window is closed, the
// screenshot or benchmark is done, or ctx ends.
func View(ctx context.Context, c ViewConfig) error { return viewer.Run(ctx, c) }
