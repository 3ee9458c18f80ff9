package localpg

import (
	"errors"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strconv"
	"syscall"
)

// runner runs PostgreSQL's programs. They refuse root, so root runs them as an
// unprivileged account. That account may be unable to walk down to its own
// folder (say, one under /root), so it inherits the folder as an open
// descriptor, and no permissions above it need loosening.
type runner struct {
	home    string
	account *syscall.Credential // nil unless root
	folder  *os.File            // likewise
}

func newRunner(home string) (*runner, error) {
	home, err := filepath.Abs(home)
	if err != nil {
		return nil, err
	}
	r := &runner{home: home}
	if err := os.MkdirAll(home, 0o700); err != nil || os.Geteuid() != 0 {
		return r, err
	}
	if r.account, err = accountFor(home); err != nil {
		return nil, err
	}
	if err := r.give("."); err != nil {
		return nil, err
	}
	r.folder, err = os.Open(home)
	return r, err
}

// accountFor returns the folder's owner or, for a new folder, an account to own it.
func accountFor(home string) (*syscall.Credential, error) {
	var stat syscall.Stat_t
	if err := syscall.Stat(home, &stat); err != nil || stat.Uid != 0 {
		return &syscall.Credential{Uid: stat.Uid, Gid: stat.Gid}, err
	}
	for _, name := range []string{"postgres", "nobody"} {
		if u, err := user.Lookup(name); err == nil {
			uid, uidErr := strconv.ParseUint(u.Uid, 10, 32)
			gid, gidErr := strconv.ParseUint(u.Gid, 10, 32)
			return &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}, errors.Join(uidErr, gidErr)
		}
	}
	return nil, errors.New("PostgreSQL will not run as root, and there is no postgres or nobody account; run as an ordinary user")
}

// give lets the programs use a file in the folder.
func (r *runner) give(name string) error {
	if r.account == nil {
		return nil
	}
	return os.Lchown(filepath.Join(r.home, name), int(r.account.Uid), int(r.account.Gid))
}

// path returns how the programs reach a file in the folder.
func (r *runner) path(name string) string {
	if r.folder == nil {
		return filepath.Join(r.home, name)
	}
	return filepath.Join("/proc/self/fd/3", name)
}

func (r *runner) prepare(cmd *exec.Cmd) {
	cmd.Dir = "/"
	// In its own group, PostgreSQL misses Ctrl-C and is there for the last saves.
	// If the launcher is killed, SIGINT stops it cleanly.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGINT, Credential: r.account}
	if r.folder != nil {
		cmd.ExtraFiles = []*os.File{r.folder}
	}
}

func (r *runner) close() {
	if r.folder != nil {
		r.folder.Close()
	}
}
