// Command record has the release that it is compiled in write what the tests of package released
// read. Run it at the top of that release's source: record PROGRAMS OUT, where PROGRAMS holds its
// ridgeline and ridgelined.
package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"ridgeline/e2e/internal/released"
)

// recorder is a recording in progress.
type recorder struct {
	ctx           context.Context
	programs, out string
	dataDir       string
	addresses     struct {
		LoginURL    string `json:"login_url"`
		DatabaseURL string `json:"database_url"`
	}
	tape tape
}

func main() {
	if len(os.Args) != 3 {
		fmt.Fprintln(os.Stderr, "usage: record PROGRAMS OUT")
		os.Exit(2)
	}
	r := &recorder{ctx: context.Background(), programs: os.Args[1], out: os.Args[2]}
	r.dataDir = must(os.MkdirTemp("", "ridgeline-record-"))
	defer os.RemoveAll(r.dataDir)
	check(os.MkdirAll(r.out, 0o755))

	run(r.command("ridgeline", "gui", "export", filepath.Join(r.out, "gui")))
	r.writeWorlds()
	stop := start(r.command("ridgelined", "up", "--game-servers", "0", "--listen", "127.0.0.1:0"))
	defer stop()
	eventually("up is ready", func() bool {
		content, err := os.ReadFile(filepath.Join(r.dataDir, "local.json"))
		return err == nil && json.Unmarshal(content, &r.addresses) == nil
	})
	r.sql(fmt.Sprintf("SELECT admin.add_server_key('recorded', '%s')", released.ServerKey))
	r.converse()
	r.write("conversation.jsonl", r.tape.lines())
	r.administer()
	r.write("database.sql", run(exec.Command("pg_dump", "--no-owner", "--inserts", r.addresses.DatabaseURL)))
}

func (r *recorder) command(program string, args ...string) *exec.Cmd {
	command := exec.Command(filepath.Join(r.programs, program), args...)
	command.Env = append(os.Environ(), "RIDGELINE_DATA_DIR="+r.dataDir)
	return command
}

// sql runs an admin's statement, and records it.
func (r *recorder) sql(statement string) {
	r.tape.record(func() released.Step {
		run(exec.Command("psql", "-v", "ON_ERROR_STOP=1", "-c", statement, r.addresses.DatabaseURL))
		return released.Step{SQL: statement}
	})
}

func (r *recorder) write(name string, content []byte) {
	check(os.WriteFile(filepath.Join(r.out, name), content, 0o644))
}

func run(command *exec.Cmd) []byte {
	var complaints bytes.Buffer
	command.Stderr = &complaints
	output, err := command.Output()
	if err != nil {
		panic(fmt.Sprintf("%s: %v\n%s", strings.Join(command.Args, " "), err, &complaints))
	}
	return output
}

func start(command *exec.Cmd) (stop func()) {
	command.Stderr = os.Stderr
	check(command.Start())
	return func() {
		check(command.Process.Signal(os.Interrupt))
		check(command.Wait())
	}
}

func eventually(what string, happened func() bool) {
	giveUp := time.Now().Add(time.Minute)
	for !happened() {
		if time.Now().After(giveUp) {
			panic("gave up waiting until " + what)
		}
		time.Sleep(10 * time.Millisecond)
	}
}

// check panics, rather than exits, so that the servers are stopped on the way out.
func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
