package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"
)

// patience is how long a server gets to start, and bots to join.
const patience = 2 * time.Minute

// trial is the folder and the processes of one measurement.
type trial struct {
	folder    string
	processes []*process
	support   *process // the login server, with the bus and the database under it; nil unless it is measured apart
	url       string   // where the bots go; set by the contender's serve
}

func newTrial(parent string) (*trial, error) {
	t := &trial{folder: filepath.Join(parent, "trial")}
	if err := os.RemoveAll(t.folder); err != nil {
		return nil, err
	}
	if err := os.Mkdir(t.folder, 0o755); err != nil {
		return nil, err
	}
	return t, writeCertificate(t.certFile(), t.keyFile())
}

func (t *trial) certFile() string { return filepath.Join(t.folder, "cert.pem") }
func (t *trial) keyFile() string  { return filepath.Join(t.folder, "key.pem") }
func (t *trial) dataDir() string  { return filepath.Join(t.folder, "data") }

type process struct {
	name   string
	cmd    *exec.Cmd
	stdout string // a file, as is stderr
	stderr string
	ended  chan struct{}
}

// start runs a program until it ends or the trial stops.
func (t *trial) start(name, program string, args ...string) (*process, error) {
	p := &process{
		name:   name,
		cmd:    exec.Command(program, args...),
		stdout: filepath.Join(t.folder, name+".out"),
		stderr: filepath.Join(t.folder, name+".err"),
		ended:  make(chan struct{}),
	}
	stdout, err := os.Create(p.stdout)
	if err != nil {
		return nil, err
	}
	defer stdout.Close()
	stderr, err := os.Create(p.stderr)
	if err != nil {
		return nil, err
	}
	defer stderr.Close()

	p.cmd.Stdout = stdout
	p.cmd.Stderr = stderr
	p.cmd.Env = t.environment()
	if err := p.cmd.Start(); err != nil {
		return nil, err
	}
	go func() {
		defer close(p.ended)
		_ = p.cmd.Wait() // the outcome is in ProcessState
	}()
	t.processes = append(t.processes, p)
	return p, nil
}

// environment leaves out the user's own settings, which could point the bots at a real database.
func (t *trial) environment() []string {
	inherited := slices.DeleteFunc(os.Environ(), func(setting string) bool {
		return strings.HasPrefix(setting, "RIDGELINE_") || strings.HasPrefix(setting, "DATABASE_URL=")
	})
	return append(inherited,
		"RIDGELINE_DATA_DIR="+t.dataDir(),
		"RIDGELINE_NO_ANNOUNCE=true",
		"SSL_CERT_FILE="+t.certFile(),
		"NODE_EXTRA_CA_CERTS="+t.certFile(),
		"NODE_ENV=production",
	)
}

// stop ends the processes, last first.
func (t *trial) stop() {
	for _, p := range slices.Backward(t.processes) {
		_ = p.cmd.Process.Signal(syscall.SIGTERM) // fails only if it has ended
		<-p.ended
	}
}

// await waits until ready says yes. It fails if a process ends first.
func (t *trial) await(ctx context.Context, what string, ready func() bool) error {
	ctx, cancel := context.WithTimeoutCause(ctx, patience, fmt.Errorf("gave up after waiting %v for %s", patience, what))
	defer cancel()
	for !ready() {
		for _, p := range t.processes {
			if p.hasEnded() {
				return p.failure()
			}
		}
		if err := sleep(ctx, 100*time.Millisecond); err != nil {
			return err
		}
	}
	return nil
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

func (p *process) hasEnded() bool {
	select {
	case <-p.ended:
		return true
	default:
		return false
	}
}

func (p *process) failure() error {
	return fmt.Errorf("the %s ended too soon, with %v:\n%s%s", p.name, p.cmd.ProcessState, contents(p.stdout), contents(p.stderr))
}

// contents returns what has been written to a process's file so far.
func contents(file string) string {
	text, _ := os.ReadFile(file) // start made it
	return string(text)
}

// output waits for the process to end, and returns what it printed.
func (p *process) output(ctx context.Context) ([]byte, error) {
	select {
	case <-p.ended:
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
	if !p.cmd.ProcessState.Success() {
		return nil, p.failure()
	}
	return os.ReadFile(p.stdout)
}
