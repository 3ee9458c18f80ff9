package scaffold

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"

	"ridgeline/host/internal/folder"
)

const engineModule = "ridgeline"

// engine is a checkout of Ridgeline.
type engine struct {
	dir    string
	module *modfile.File
}

func openEngine(checkout string) (engine, error) {
	dir, err := filepath.Abs(checkout)
	if err != nil {
		return engine{}, err
	}
	refuse := func(why string) error {
		return fmt.Errorf("%s is not a checkout of Ridgeline, since %s; give --engine the top folder of Ridgeline's source", dir, why)
	}
	if !exists(dir) {
		return engine{}, refuse("there is no such folder")
	}
	for _, name := range []string{"go.mod", "go.sum"} {
		if !exists(filepath.Join(dir, name)) {
			return engine{}, refuse("it has no " + name)
		}
	}
	text, err := os.ReadFile(filepath.Join(dir, "go.mod"))
	if err != nil {
		return engine{}, err
	}
	if path := modfile.ModulePath(text); path != engineModule {
		return engine{}, refuse(fmt.Sprintf("its module is %q", path))
	}
	if !exists(filepath.Join(dir, "gameserver", "games")) {
		return engine{}, fmt.Errorf("the checkout %s is too old for a game with things; update it", dir)
	}
	parsed, err := modfile.Parse(filepath.Join(dir, "go.mod"), text, nil)
	return engine{dir, parsed}, err
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// writeModule gives the game all of the engine's requirements and sums. It then builds from the libraries that the
// engine was built from, with no `go mod tidy` and no network.
func (e engine) writeModule(out *folder.Folder, path string) error {
	game := &modfile.File{}
	err := game.AddModuleStmt(path)
	if e.module.Go != nil {
		err = errors.Join(err, game.AddGoStmt(e.module.Go.Version))
	}
	required := []*modfile.Require{{Mod: module.Version{Path: engineModule, Version: "v0.0.0"}}}
	for _, r := range e.module.Require {
		required = append(required, &modfile.Require{Mod: r.Mod, Indirect: true})
	}
	game.SetRequireSeparateIndirect(required)
	err = errors.Join(err, game.AddReplace(engineModule, "", filepath.ToSlash(e.dir), ""))
	if err != nil {
		return err
	}
	game.Cleanup()
	err = out.Write("go.mod", func(to io.Writer) error {
		_, err := to.Write(modfile.Format(game.Syntax))
		return err
	})
	if err != nil {
		return err
	}
	return out.Copy("go.sum", filepath.Join(e.dir, "go.sum"))
}
