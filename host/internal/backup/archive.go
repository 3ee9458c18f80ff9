package backup

import (
	"context"
	"fmt"
	"io"
	"os"
	"regexp"
	"strconv"
	"strings"
)

// Archive is a backup that has been read through, and found fit to restore.
type Archive struct {
	Version int64 // of Ridgeline's schema

	path    string
	reader  programs
	home    string  // the schema that holds Ridgeline's tables
	entries []entry // only Ridgeline's
}

// Open checks a file, which may also be any pg_dump of a whole database in the custom format. It looks for
// PostgreSQL's programs in some folders.
func Open(ctx context.Context, path string, folders []string) (*Archive, error) {
	if err := checkFormat(path); err != nil {
		return nil, err
	}
	found, err := findPrograms(ctx, folders)
	if err != nil {
		return nil, err
	}
	a := &Archive{path: path, reader: found[len(found)-1]} // the newest reads what any other wrote
	if err := a.read(ctx, io.Discard, "--file=-"); err != nil {
		return nil, fmt.Errorf("%s is damaged, or needs a newer pg_restore than version %d: %w", path, a.reader.major, err)
	}
	var list strings.Builder
	if err := a.read(ctx, &list, "--list", "--verbose"); err != nil {
		return nil, err
	}
	entries := parseList(list.String())
	if err := a.readVersion(ctx, entries); err != nil {
		return nil, err
	}
	made := objectsAt(a.Version)
	if name := firstMissing(entries, a.home, made); name != "" {
		return nil, fmt.Errorf("%s is not a whole backup of Ridgeline: it lacks %s", path, name)
	}
	a.entries = onlyOurs(entries, a.home, made)
	return a, nil
}

func checkFormat(path string) error {
	const magic = "PGDMP"
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	start := make([]byte, len(magic))
	if _, err := io.ReadFull(file, start); err != nil || string(start) != magic {
		return fmt.Errorf("%s is not a backup; give a file made by `ridgelined backup` or by pg_dump --format=custom", path)
	}
	return nil
}

// versionRow is a row of versionTable, as COPY has it.
var versionRow = regexp.MustCompile(`(?m)^\d+\t(\d+)\t`)

func (a *Archive) readVersion(ctx context.Context, entries []entry) error {
	a.home = homeOf(entries)
	var rows strings.Builder
	if err := a.read(ctx, &rows, "--file=-", "--data-only", "--schema="+a.home, "--table="+versionTable); err != nil {
		return err
	}
	for _, match := range versionRow.FindAllStringSubmatch(rows.String(), -1) {
		version, _ := strconv.ParseInt(match[1], 10, 64)
		a.Version = max(a.Version, version)
	}
	if a.Version == 0 {
		return fmt.Errorf("%s is not a whole backup of Ridgeline: it records no schema version", a.path)
	}
	if a.Version > Latest() {
		return tooNew(a.path, a.Version)
	}
	return nil
}

func (a *Archive) read(ctx context.Context, to io.Writer, args ...string) error {
	cmd := a.reader.command(ctx, "pg_restore", append(args, "--", a.path)...)
	cmd.Stdout = to
	return run(ctx, cmd)
}

// script writes the SQL that makes either the grants or all else.
func (a *Archive) script(ctx context.Context, to io.Writer, grants bool) error {
	list, err := os.CreateTemp("", "ridgeline-list-")
	if err != nil {
		return err
	}
	defer os.Remove(list.Name())
	defer list.Close()
	for _, e := range a.entries {
		if (e.kind == "ACL") != grants {
			continue
		}
		if _, err := fmt.Fprintln(list, e.id+";"); err != nil {
			return err
		}
	}
	return a.read(ctx, to, "--file=-", "--no-owner", "--no-tablespaces", "--use-list="+list.Name())
}
