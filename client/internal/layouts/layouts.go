// Package layouts holds the built-in layouts and skin.
package layouts

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

//go:generate go run ./skinart skin.png

//go:embed *.xml skin.png
var files embed.FS

// Files returns them.
func Files() fs.FS { return files }

// Export writes them into a folder. It overwrites nothing.
func Export(dir string) error {
	entries, _ := files.ReadDir(".") // they are compiled in
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		if _, err := os.Lstat(path); err == nil {
			return fmt.Errorf("%s is already there, so nothing was written; choose an empty folder", path)
		} else if !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return os.CopyFS(dir, files)
}
