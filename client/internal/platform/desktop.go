//go:build !js

package platform

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"golang.design/x/clipboard"
)

// InBrowser reports whether the game is a page, which has nothing to quit to.
const InBrowser = false

// WheelNotch is what the engine reports for one notch of the wheel.
const WheelNotch = 1

// OnMac reports whether shortcuts use the Command key.
func OnMac() bool { return runtime.GOOS == "darwin" }

// OnHide does nothing here: a window that is hidden goes on running.
func OnHide(func(hidden bool)) {}

// NewClipboard returns the system's clipboard.
func NewClipboard() Clipboard { return Clipboard{Pasted: make(chan string, 1)} }

// Copy puts text on the clipboard.
func (Clipboard) Copy(text string) {
	go withClipboard(func() error {
		_, err := clipboard.Write(context.Background(), clipboard.FmtText, []byte(text))
		return err
	})
}

// Paste asks for the clipboard's text.
func (c Clipboard) Paste() {
	go withClipboard(func() error {
		ctx, cancel := context.WithTimeout(context.Background(), 2*time.Second)
		defer cancel()
		text, err := clipboard.Read(ctx, clipboard.FmtText)
		c.deliver(string(text))
		return err
	})
}

func withClipboard(work func() error) {
	err := clipboard.Init()
	if err == nil {
		err = work()
	}
	if err != nil {
		slog.Warn("cannot use the clipboard", "error", err)
	}
}

// Path returns where the user's file or folder of that name is kept.
func Path(name string) string {
	dir, _ := os.UserConfigDir() // without one, it is under the working directory
	return filepath.Join(dir, "ridgeline", name)
}

// Read returns one of the user's files. The error for a missing one is fs.ErrNotExist.
func Read(name string) ([]byte, error) { return os.ReadFile(Path(name)) }

// Write replaces one of the user's files, whole or not at all. Only they can read it.
func Write(name string, content []byte) error {
	path := Path(name)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	draft, err := os.CreateTemp(filepath.Dir(path), name+".*")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	_, err = draft.Write(content)
	if err := errors.Join(err, draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), path)
}
