//go:build !linux

package localpg

import (
	"os"
	"os/exec"
	"path/filepath"
)

// runner runs PostgreSQL's programs as the current user.
type runner struct{ home string }

func newRunner(home string) (*runner, error) { return &runner{home}, os.MkdirAll(home, 0o700) }

func (*runner) give(string) error { return nil }

func (*runner) giveAll(*os.Root) {}

// isStranger cannot tell here.
func isStranger(int, string) bool { return false }

func (r *runner) path(name string) string { return filepath.Join(r.home, name) }

// prepare keeps Ctrl-C from PostgreSQL, which must be there for the last saves.
func (*runner) prepare(cmd *exec.Cmd) { cmd.SysProcAttr = ownGroup() }

func (*runner) close() {}
