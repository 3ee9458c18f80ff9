//go:build !js

package platform

import (
	"errors"
	"os"
	"path/filepath"
)

// Save gives the user a new file that only they can read, and says where it is: in their Downloads, or else their home.
func Save(name string, content []byte) (where string, err error) {
	dir, _ := os.UserHomeDir() // without one, it goes in the working directory
	downloads := filepath.Join(dir, "Downloads")
	if info, err := os.Stat(downloads); err == nil && info.IsDir() {
		dir = downloads
	}
	path := filepath.Join(dir, name)
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return "", err
	}
	_, err = file.Write(content)
	if err := errors.Join(err, file.Close()); err != nil {
		return "", errors.Join(err, os.Remove(path))
	}
	return path, nil
}
