package backup

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// ErrNoPrograms says that PostgreSQL's client programs are missing.
var ErrNoPrograms = errors.New("pg_dump, pg_restore and psql are not installed; " +
	"install them (on Debian: apt install postgresql-client; on Fedora: dnf install postgresql) or add their folder to PATH")

// programs are one version of PostgreSQL's client programs.
type programs struct {
	bin   string
	major int
}

var versionPattern = regexp.MustCompile(`\(PostgreSQL\) (\d+)`)

// findPrograms returns those in some folders, oldest first.
func findPrograms(ctx context.Context, folders []string) ([]programs, error) {
	var found []programs
	for _, bin := range folders {
		if !filepath.IsAbs(bin) || !has(bin, "pg_restore") || !has(bin, "psql") {
			continue
		}
		output, _ := exec.CommandContext(ctx, filepath.Join(bin, "pg_dump"), "--version").Output()
		if match := versionPattern.FindSubmatch(output); match != nil {
			major, _ := strconv.Atoi(string(match[1]))
			found = append(found, programs{bin: bin, major: major})
		}
	}
	if len(found) == 0 {
		return nil, cmp.Or(ctx.Err(), ErrNoPrograms)
	}
	slices.SortStableFunc(found, func(a, b programs) int { return a.major - b.major })
	return found, nil
}

func has(bin, program string) bool {
	_, err := exec.LookPath(filepath.Join(bin, program))
	return err == nil
}

// dumper returns the oldest programs that can dump the database, since the most others can read what they write.
func (s *session) dumper(ctx context.Context) (programs, error) {
	found, err := findPrograms(ctx, s.Folders)
	if err != nil {
		return programs{}, err
	}
	for _, p := range found {
		if p.major >= s.major {
			return p, nil
		}
	}
	const advice = "the database is PostgreSQL %[1]d, and the newest pg_dump here is %[2]d; " +
		"install version %[1]d or newer (on Debian: apt install postgresql-client-%[1]d) or add its folder to PATH"
	return programs{}, fmt.Errorf(advice, s.major, found[len(found)-1].major)
}

func (p programs) command(ctx context.Context, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, filepath.Join(p.bin, program), args...)
	cmd.Env = append(os.Environ(), "LC_ALL=C", "PGCLIENTENCODING=UTF8")
	return cmd
}

// run runs a program, and fails with what it said, on one line.
func run(ctx context.Context, cmd *exec.Cmd) error {
	var said bytes.Buffer
	cmd.Stderr = &said
	err := cmd.Run()
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return ctx.Err()
	case said.Len() > 0:
		return errors.New(strings.Join(strings.Fields(said.String()), " "))
	}
	return fmt.Errorf("%s failed: %w", filepath.Base(cmd.Path), err)
}
