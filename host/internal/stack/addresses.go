package stack

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
)

// Addresses is local.json: how other commands find a running stack.
type Addresses struct {
	LoginURL    string `json:"login_url"`
	DatabaseURL string `json:"database_url"`
	ServerKey   string `json:"server_key"`
	PublicURL   string `json:"public_url,omitempty"`
}

func addressFile(dataDir string) string { return filepath.Join(dataDir, "local.json") }

// Find returns the addresses of the stack that runs on a data folder.
func Find(dataDir string) (a Addresses, err error) {
	content, err := os.ReadFile(addressFile(dataDir))
	if err != nil {
		return a, err
	}
	if err := json.Unmarshal(content, &a); err != nil {
		return a, fmt.Errorf("%s: %w", addressFile(dataDir), err)
	}
	return a, nil
}

// write makes the file appear whole, since its appearing says that all is ready.
func (a Addresses) write(dataDir string) error {
	content, err := json.MarshalIndent(a, "", "  ")
	if err != nil {
		return err
	}
	draft := addressFile(dataDir) + ".new"
	if err := os.WriteFile(draft, append(content, '\n'), 0o600); err != nil {
		return err
	}
	return os.Rename(draft, addressFile(dataDir))
}

func removeAddresses(dataDir string) error {
	if err := os.Remove(addressFile(dataDir)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// DefaultDataDir returns where a stack keeps its data unless told otherwise.
func DefaultDataDir() string {
	home, _ := os.UserHomeDir() // without one, the folder is under the working directory
	switch {
	case runtime.GOOS == "windows":
		return filepath.Join(os.Getenv("LocalAppData"), "Ridgeline")
	case runtime.GOOS == "darwin":
		return filepath.Join(home, "Library", "Application Support", "Ridgeline")
	case os.Geteuid() == 0:
		return "/var/lib/ridgeline"
	case os.Getenv("XDG_DATA_HOME") != "":
		return filepath.Join(os.Getenv("XDG_DATA_HOME"), "ridgeline")
	}
	return filepath.Join(home, ".local", "share", "ridgeline")
}
