package testenv

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"testing"
)

// goCommand prepares `go build`, `go run` or `go test -c` in the checkout, with no race detector.
//
// When every test is to run, it builds as for a release: with no cgo and no paths. Otherwise it keeps the
// user's own flags, so that what was compiled for the tests need not be compiled again.
func goCommand(args ...string) *exec.Cmd {
	flags := []string{"-race=false", "-ldflags=-s -w"} // with no debugging tables, linking is much quicker
	env := os.Environ()
	if All() {
		flags = append(flags, "-trimpath")
		env = append(env, "CGO_ENABLED=0")
	}
	command := exec.Command("go", slices.Concat(args[:1], flags, args[1:])...)
	command.Dir = Root()
	command.Env = env
	return command
}

// Build runs `go build` or `go test -c` in the checkout.
func Build(args ...string) error {
	if output, err := goCommand(args...).CombinedOutput(); err != nil {
		return fmt.Errorf("go %s: %w\n%s", args, err, output)
	}
	return nil
}

// programs builds each program when a test first asks for it.
var programs = map[string]func() (path string, err error){
	"ridgeline":  buildOnce("ridgeline"),
	"ridgelined": buildOnce("ridgelined"),
}

func buildOnce(name string) func() (string, error) {
	return sync.OnceValues(func() (string, error) {
		dir := filepath.Join(shared.dir, "bin")
		return filepath.Join(dir, name), Build("build", "-o", dir+"/", "./cmd/"+name)
	})
}

// Program returns the path of ridgeline or ridgelined, built from this checkout.
func Program(t testing.TB, name string) string {
	t.Helper()
	path, err := programs[name]()
	Must(t, err)
	return path
}
