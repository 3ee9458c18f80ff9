// Package folder writes new files for a user. It overwrites nothing, and can take back what it has written.
package folder

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// Folder only ever adds files. Their names are paths within Dir.
type Folder struct {
	Dir  string
	made []string
}

// CheckFree fails if one of the names is taken. It passes over "".
func (f *Folder) CheckFree(names ...string) error {
	for _, name := range names {
		if _, err := os.Lstat(filepath.Join(f.Dir, name)); name != "" && err == nil {
			return fmt.Errorf("%s exists, and is never overwritten; choose another folder, or move it away", filepath.Join(f.Dir, name))
		}
	}
	return nil
}

// Write makes a file, and the folders that it is in.
func (f *Folder) Write(name string, content func(io.Writer) error) error {
	path := filepath.Join(f.Dir, name)
	if err := f.makeDir(filepath.Dir(path)); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return err
	}
	f.made = append(f.made, path)
	return errors.Join(content(file), file.Close())
}

func (f *Folder) makeDir(dir string) error {
	_, err := os.Stat(dir)
	if !errors.Is(err, fs.ErrNotExist) || dir == filepath.Dir(dir) {
		return err
	}
	if err := f.makeDir(filepath.Dir(dir)); err != nil {
		return err
	}
	if err := os.Mkdir(dir, 0o755); err != nil {
		return err
	}
	f.made = append(f.made, dir)
	return nil
}

// Copy copies a file from the disk.
func (f *Folder) Copy(name, from string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	return f.drain(name, source)
}

// CopyAll copies a tree of files into a folder of that name.
func (f *Folder) CopyAll(name string, from fs.FS) error {
	return fs.WalkDir(from, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		source, err := from.Open(path)
		if err != nil {
			return err
		}
		return f.drain(filepath.Join(name, path), source)
	})
}

func (f *Folder) drain(name string, source fs.File) error {
	defer source.Close()
	return f.Write(name, func(to io.Writer) error {
		_, err := io.Copy(to, source)
		return err
	})
}

// Undo removes all that was made.
func (f *Folder) Undo() {
	for _, path := range slices.Backward(f.made) {
		_ = os.Remove(path) // the failure that led here is the one to report
	}
}
