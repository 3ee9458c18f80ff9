package testenv

import (
	"encoding/json"
	"net"
	"os"
	"path/filepath"
	"testing"
)

// Addresses is local.json, which `ridgelined up` writes once it is ready.
type Addresses struct {
	LoginURL    string `json:"login_url"`
	DatabaseURL string `json:"database_url"`
	ServerKey   string `json:"server_key"`
}

// AddressesIn reads the local.json in a data folder.
func AddressesIn(t testing.TB, dataDir string) (a Addresses) {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(dataDir, "local.json"))
	Must(t, err)
	Must(t, json.Unmarshal(content, &a))
	return a
}

// Stack is a running `ridgelined up`.
type Stack struct {
	*Process
	Addresses
	DataDir string
}

// Up runs a program's `up` until it is ready. Unless the flags say otherwise, it has a database of the test's
// own, and a world in which everyone starts at the western foot of the ridge.
func Up(t testing.TB, env []string, program string, flags ...string) Stack {
	t.Helper()
	dir := t.TempDir()
	args := []string{"up", "--data-dir", dir, "--listen", "127.0.0.1:0", "--world", RidgeFile(t), "--database-url", DatabaseURL(t)}
	process := Start(t, env, program, append(args, flags...)...)
	process.Await(t, "Ridgeline is running")
	return Stack{Process: process, Addresses: AddressesIn(t, dir), DataDir: dir}
}

// Listen opens a free port on loopback for the length of a test.
func Listen(t testing.TB) net.Listener {
	t.Helper()
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	Must(t, err)
	t.Cleanup(func() { listener.Close() })
	return listener
}
