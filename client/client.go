// Package client opens the game, or a view of a world, in a window. To play
// without one, see package session. Only one window can be opened in a process,
// and only from the main goroutine.
package client

import (
	"cmp"
	"context"
	"os"
	"path/filepath"

	"ridgeline/client/internal/app"
	"ridgeline/client/internal/layouts"
	"ridgeline/client/internal/platform"
	"ridgeline/client/internal/stage"
	"ridgeline/client/internal/viewer"
)

// ErrNoWindow is wrapped by the error of a window that could not open.
var ErrNoWindow = stage.ErrNoWindow

// Config describes the game.
type Config struct {
	LoginURL string
	GUIDir   string // whose layouts and skin take the place of the built-in ones; "" for DefaultGUIDir
	Quality  string // low, medium or high; "" for the user's setting
	Volume   *uint8 // percent; nil for the user's setting
	// Discover has the login screen list the login servers on the local network, found by multicast DNS.
	Discover bool
}

// DefaultGUIDir returns the folder in which the user's own layouts are looked for.
func DefaultGUIDir() string { return platform.Path("gui") }

// Run plays until the window is closed or ctx ends.
func Run(ctx context.Context, c Config) error {
	config := app.Config{
		LoginURL: c.LoginURL,
		GUIDir:   cmp.Or(c.GUIDir, DefaultGUIDir()),
		Quality:  c.Quality,
		Volume:   c.Volume,
	}
	if cache, err := os.UserCacheDir(); err == nil {
		config.CacheDir = filepath.Join(cache, "ridgeline", "worlds")
	}
	if c.Discover {
		config.Find = findNearby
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
	// ModelConfig describes a look at one glTF file.
	ModelConfig = viewer.ModelConfig
	// PreviewConfig describes a look at one layout.
	PreviewConfig = app.PreviewConfig
)

// View flies over a world, with no server, until the window is closed, the
// screenshot or benchmark is done, or ctx ends.
func View(ctx context.Context, c ViewConfig) error { return viewer.Run(ctx, c) }

// ViewModel shows a glTF file until the window is closed, the screenshot is done, or ctx ends.
func ViewModel(ctx context.Context, c ModelConfig) error { return viewer.RunModel(ctx, c) }

// ExportGUI writes the built-in layouts and skin into a folder. It overwrites nothing.
func ExportGUI(dir string) error { return layouts.Export(dir) }

// PreviewGUI shows a layout until the window is closed, the screenshot is done, or
// ctx ends.
func PreviewGUI(ctx context.Context, c PreviewConfig) error { return app.Preview(ctx, c) }
