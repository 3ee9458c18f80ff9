// Package scaffold starts an author's own game: a small Go module that works as it is.
package scaffold

import (
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"text/template"

	"ridgeline/host/internal/folder"
)

// files are the game's. Each has the suffix .tmpl, so that Go's tools do not take it for a part of this module.
//
//go:embed files
var files embed.FS

// Game is what was made.
type Game struct {
	Name   string // for storage and the command line
	Title  string // for players
	Engine string // the checkout, as an absolute path
}

// New writes a game into a folder that is empty or absent, and leaves nothing behind if it fails. The game is named
// after the folder, but never one of the names that are taken.
func New(dir, checkout string, taken []string) (_ Game, err error) {
	absolute, err := filepath.Abs(dir)
	if err != nil {
		return Game{}, err
	}
	if err := checkEmpty(dir); err != nil {
		return Game{}, err
	}
	engine, err := openEngine(checkout)
	if err != nil {
		return Game{}, err
	}
	game := Game{Name: nameFor(filepath.Base(absolute), taken), Engine: engine.dir}
	game.Title = titleFor(filepath.Base(absolute), game.Name)

	out := &folder.Folder{Dir: dir}
	defer func() {
		if err != nil {
			out.Undo()
		}
	}()
	if err := engine.writeModule(out, modulePath(game.Name)); err != nil {
		return Game{}, err
	}
	return game, game.writeFiles(out)
}

// checkEmpty allows hidden files, since a new repository has .git, and a folder that was looked at may have .DS_Store.
func checkEmpty(dir string) error {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return fmt.Errorf("cannot put a game there: %w; name a new or an empty folder", err)
	}
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), ".") {
			return fmt.Errorf("%s is not empty, since it has %s; name a new or an empty folder", dir, entry.Name())
		}
	}
	return nil
}

func (g Game) writeFiles(out *folder.Folder) error {
	// Go's quoting of printable text is also TOML's.
	functions := template.FuncMap{"quoted": strconv.Quote}
	return fs.WalkDir(files, "files", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := template.New(entry.Name()).Funcs(functions).ParseFS(files, path)
		if err != nil {
			return err
		}
		name := strings.TrimSuffix(strings.TrimPrefix(path, "files/"), ".tmpl")
		return out.Write(name, func(to io.Writer) error { return text.Execute(to, g) })
	})
}
