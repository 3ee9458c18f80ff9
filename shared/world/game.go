package world

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"ridgeline/internal/tomlfile"
	"ridgeline/shared/building"
)

// readGame notes what is played here. Only the program that runs the world knows which games there are.
func (w *World) readGame(f file, dir string) error {
	w.Game = strings.ToLower(strings.TrimSpace(f.Game))
	if f.Content == "" {
		return nil
	}
	path, err := contentFolder(dir, f.Content)
	w.Content = path
	return tomlfile.At("content", err)
}

func contentFolder(dir, written string) (string, error) {
	path, err := tomlfile.Path(dir, written)
	if err != nil {
		return "", err
	}
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return "", fmt.Errorf("there is no folder %s; content is a path from the world file's folder", path)
	case err != nil:
		return "", fmt.Errorf("cannot read the content folder: %w", err)
	case !info.IsDir():
		return "", fmt.Errorf("%s is a file; content names the folder that the game's TOML files are in", path)
	}
	return path, nil
}

// checkStandsAlone refuses paths, which in text that is in no folder would lead from wherever the program was started.
func (f file) checkStandsAlone() (err error) {
	refuse := func(key string) {
		wrong := fmt.Errorf("%s names another file; keep this world in a folder, and give it with --world", key)
		err = errors.Join(err, tomlfile.At(key, wrong))
	}
	if f.Content != "" {
		refuse("content")
	}
	if f.Terrain.Heightmap != "" {
		refuse("terrain.heightmap")
	}
	for i, b := range f.Buildings {
		if b.Plan != "" && !strings.EqualFold(b.Plan, building.Hall) {
			refuse(fmt.Sprint("building.", i+1, ".plan"))
		}
	}
	return err
}
