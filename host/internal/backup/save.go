package backup

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
)

// draftPrefix starts the name of a backup that is not whole yet.
const draftPrefix = ".unfinished-backup-"

// Save writes a backup that only its owner can read, and returns its path. If path is a folder, it chooses a name there.
func (d Database) Save(ctx context.Context, path string) (file string, err error) {
	err = d.with(ctx, func(s *session) error {
		if s.version == 0 {
			return errors.New("the database holds nothing of Ridgeline's to back up; check --database-url or --data-dir")
		}
		file = path
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			file = s.datedName(path, "ridgeline")
		}
		return s.save(ctx, file)
	})
	return file, err
}

// datedName returns a free path in a folder. Names of one kind sort by time.
func (s *session) datedName(dir, kind string) string {
	for at := time.Now().UTC(); ; at = at.Add(time.Second) {
		path := filepath.Join(dir, fmt.Sprintf("%s-%s-schema-%d.dump", kind, at.Format("20060102-150405"), s.version))
		if _, err := os.Lstat(path); err != nil {
			return path
		}
	}
}

// save makes the file appear whole or not at all.
func (s *session) save(ctx context.Context, path string) error {
	if err := checkFree(path); err != nil {
		return err
	}
	p, err := s.dumper(ctx)
	if err != nil {
		return err
	}
	args, err := s.dumpArguments(ctx)
	if err != nil {
		return err
	}
	draft, err := os.CreateTemp(filepath.Dir(path), draftPrefix)
	if failure, failed := errors.AsType[*fs.PathError](err); failed {
		return fmt.Errorf("cannot write in %s: %w", filepath.Dir(path), failure.Err)
	}
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	dump := s.client(ctx, p, "pg_dump", append(args, "--file="+draft.Name())...) // which keeps the draft's private mode
	if err := errors.Join(run(ctx, dump), draft.Sync(), draft.Close()); err != nil {
		return err
	}
	return publish(draft.Name(), path)
}

// dumpArguments leave out other people's tables, which may not even be readable.
func (s *session) dumpArguments(ctx context.Context) ([]string, error) {
	args, err := s.column(ctx, `
		SELECT format('--exclude-table="%s"."%s"', replace(nspname, '"', '""'), replace(relname, '"', '""'))
		FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
		WHERE nspname = $1 AND relkind IN ('r', 'p', 'v', 'm', 'f', 'S') AND relname <> ALL ($2) AND NOT EXISTS (
			SELECT FROM pg_depend JOIN pg_class whole ON (refclassid, refobjid) = ('pg_class'::regclass, whole.oid)
			WHERE (classid, objid) = ('pg_class'::regclass, c.oid) AND relkind = 'r' AND c.relkind = 'S' AND whole.relname = ANY ($2))`,
		s.home, objectsAt(s.version).relations)
	home := pgx.Identifier{s.home}.Sanitize()
	return append(args, "--format=custom", "--lock-wait-timeout=30s", "--schema="+home, "--schema=admin"), err
}

func checkFree(path string) error {
	if _, err := os.Lstat(path); err == nil {
		return fmt.Errorf("%s exists, and a backup never overwrites anything; choose another name, or give a folder", path)
	}
	return nil
}

// publish gives a finished draft its name, unless that has been taken meanwhile.
func publish(draft, path string) error {
	if err := os.Link(draft, path); err != nil { // some disks have no links
		if err := checkFree(path); err != nil {
			return err
		}
		if err := os.Rename(draft, path); err != nil {
			return err
		}
	}
	if dir, err := os.Open(filepath.Dir(path)); err == nil {
		_ = dir.Sync() // not every system can do this for a folder
		dir.Close()
	}
	return nil
}

func isDraft(name string) bool { return strings.HasPrefix(name, draftPrefix) }
