package testenv

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

// Process is a program that a test started. It is stopped when the test ends.
type Process struct {
	*exec.Cmd
	Stdout, Stderr Output
	exited         chan struct{}
}

// Output is what a process has written so far.
type Output struct {
	mu    sync.Mutex
	bytes bytes.Buffer
}

func (o *Output) Write(p []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.bytes.Write(p)
}

func (o *Output) String() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.bytes.String()
}

// Start starts a program with none of the user's Ridgeline settings, folders or
// display, and with env added.
func Start(t testing.TB, env []string, program string, args ...string) *Process {
	t.Helper()
	p := &Process{Cmd: exec.CommandContext(t.Context(), program, args...), exited: make(chan struct{})}
	home := t.TempDir()
	inherited := slices.DeleteFunc(os.Environ(), func(v string) bool {
		return strings.HasPrefix(v, "RIDGELINE_") || strings.HasPrefix(v, "DATABASE_URL=") || strings.Contains(v, "DISPLAY=")
	})
	isolated := []string{
		"RIDGELINE_DATA_DIR=" + home,
		"XDG_CACHE_HOME=" + home,
		"XDG_CONFIG_HOME=" + home,
		"RIDGELINE_NO_DISCOVER=1", // multicast is only for a network namespace that a test has made
	}
	p.Env = slices.Concat(inherited, isolated, env)
	p.Cmd.Stdout = &p.Stdout
	p.Cmd.Stderr = &p.Stderr
	p.Cancel = func() error { return p.Process.Signal(os.Interrupt) }
	p.WaitDelay = 15 * time.Second

	Must(t, p.Start())
	go func() {
		_ = p.Wait() // Status tells
		close(p.exited)
	}()
	t.Cleanup(func() {
		<-p.exited
		if t.Failed() && p.Stdout.String()+p.Stderr.String() != "" {
			t.Logf("%s wrote:\n%s%s", p.Args, &p.Stdout, &p.Stderr)
		}
	})
	return p
}

// Ended reports whether the process has ended.
func (p *Process) Ended() bool {
	select {
	case <-p.exited:
		return true
	default:
		return false
	}
}

// Status waits for the process to end and returns its exit status.
func (p *Process) Status(t testing.TB) int {
	t.Helper()
	select {
	case <-p.exited:
	case <-time.After(2 * time.Minute):
		t.Fatalf("%s did not end", p.Args)
	}
	return p.ProcessState.ExitCode()
}

// Await waits for the process to print something.
func (p *Process) Await(t testing.TB, text string) {
	t.Helper()
	printed := func() bool { return strings.Contains(p.Stdout.String()+p.Stderr.String(), text) }
	Eventually(t, fmt.Sprintf("%s prints %q", p.Args, text), func() bool {
		if p.Ended() && !printed() {
			t.Fatalf("%s ended without printing %q", p.Args, text)
		}
		return printed()
	})
}

// Need returns the path of a program that the test cannot do without.
func Need(t testing.TB, program string) string {
	t.Helper()
	for _, name := range []string{program, "/usr/sbin/" + program} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	Missing(t, program)
	return ""
}

// Display starts an X server of the test's own and returns its DISPLAY setting. The
// test may name other programs that it needs.
func Display(t testing.TB, programs ...string) string {
	t.Helper()
	for _, program := range append(programs, "Xvfb", "xdotool") {
		Need(t, program)
	}
	x := Start(t, nil, "Xvfb", "-displayfd", "1", "-screen", "0", "1600x1120x24", "-nolisten", "tcp", "-noreset")
	Eventually(t, "Xvfb is ready", func() bool { return strings.HasSuffix(x.Stdout.String(), "\n") })
	return "DISPLAY=:" + strings.TrimSpace(x.Stdout.String())
}
