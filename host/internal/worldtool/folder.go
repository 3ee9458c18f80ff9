package worldtool

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// folder only ever adds files.
type folder struct {
	dir  string
	made []string
}

func sameFile(a, b string) bool {
	one, _ := os.Stat(a)
	other, _ := os.Stat(b)
	return os.SameFile(one, other)
}

func (f *folder) checkFree(names ...string) error {
	for _, name := range names {
		if _, err := os.Lstat(filepath.Join(f.dir, name)); name != "" && err == nil {
			return fmt.Errorf("%s exists, and is never overwritten; choose another folder, or move it away", filepath.Join(f.dir, name))
		}
	}
	return nil
}

func (f *folder) write(name string, content func(io.Writer) error) error {
	if _, err := os.Stat(f.dir); errors.Is(err, fs.ErrNotExist) {
		if err := os.MkdirAll(f.dir, 0o755); err != nil {
			return err
		}
		f.made = append(f.made, f.dir)
	}
	file, err := os.OpenFile(filepath.Join(f.dir, name), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return err
	}
	f.made = append(f.made, file.Name())
	return errors.Join(content(file), file.Close())
}

func (f *folder) copy(name, from string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	return f.write(name, func(to io.Writer) error {
		_, err := io.Copy(to, source)
		return err
	})
}

func (f *folder) undo() {
	for _, path := range slices.Backward(f.made) {
		_ = os.Remove(path) // the failure that led here is the one to report
	}
}
