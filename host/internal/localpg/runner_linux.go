package localpg

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strconv"
	"strings"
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
	r.account, err = accountFor(home)
	if err != nil {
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

// giveAll lets the programs use a cluster that root has copied.
func (r *runner) giveAll(home *os.Root) {
	if r.account == nil {
		return
	}
	_ = fs.WalkDir(home.FS(), ".", func(name string, _ fs.DirEntry, _ error) error {
		if info, err := home.Lstat(name); err == nil {
			stat := info.Sys().(*syscall.Stat_t)
			alsoElsewhere := !info.IsDir() && stat.Nlink > 1 // and so not ours to give away
			if stat.Uid != r.account.Uid && !alsoElsewhere {
				_ = home.Lchown(name, int(r.account.Uid), int(r.account.Gid))
			}
		}
		return nil
	})
}

// isStranger reports whether a process is certainly not a PostgreSQL that is using a data folder.
func isStranger(pid int, dataDir string) bool {
	process := filepath.Join("/proc", strconv.Itoa(pid))
	name, err := os.ReadFile(filepath.Join(process, "comm"))
	if err != nil {
		return false // PostgreSQL itself notices one that has gone
	}
	if program := strings.TrimSpace(string(name)); program != "postgres" && program != "postmaster" {
		return true
	}
	working, workingErr := os.Stat(filepath.Join(process, "cwd"))
	data, dataErr := os.Stat(dataDir)
	return workingErr == nil && dataErr == nil && !os.SameFile(working, data)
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
