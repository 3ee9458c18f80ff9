package backup

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"ridgeline/internal/database"
)

// firstWithServers is the first schema version with game servers, their keys and the admin schema.
const firstWithServers = 2

// Result tells of a restore that succeeded.
type Result struct {
	Replaced     string   // the backup of what was there before, or "" if nothing was
	MissingRoles []string // whose rights were left out
}

// Restore replaces Ridgeline's part of the database with an archive's, in one transaction, and does not migrate it.
// If serverKey is in force, it stays so.
func (d Database) Restore(ctx context.Context, a *Archive, serverKey string) (result Result, err error) {
	err = d.with(ctx, func(s *session) error {
		if err := s.claim(ctx); err != nil {
			return err
		}
		p, err := s.plan(ctx, a, serverKey)
		if err != nil {
			return err
		}
		result.MissingRoles = p.missingRoles
		if s.version > 0 {
			result.Replaced = s.datedName(filepath.Dir(a.path), "before-restore")
			if err := s.save(ctx, result.Replaced); err != nil {
				return fmt.Errorf("what the database holds now could not be saved beside the backup: %w", err)
			}
		}
		return s.apply(ctx, a, p)
	})
	return result, err
}

// claim fails if servers are using the database. Until the session ends, login servers that start will wait.
func (s *session) claim(ctx context.Context) error {
	var locked bool
	if err := s.conn.QueryRow(ctx, "SELECT pg_try_advisory_lock($1)", database.SchemaLock).Scan(&locked); err != nil {
		return err
	}
	if !locked {
		return errors.New("another program is upgrading or restoring the database; wait for it to finish")
	}
	if err := s.inspect(ctx); err != nil { // it may have been upgraded a moment ago
		return err
	}
	clients, err := s.column(ctx, `
		SELECT DISTINCT coalesce(host(client_addr), 'an unknown address') FROM pg_stat_activity
		WHERE datname = current_database() AND pid <> pg_backend_pid()
			AND application_name IN ('ridgeline', current_setting('application_name'))`)
	if err != nil {
		return err
	}
	if len(clients) > 0 {
		return fmt.Errorf("a Ridgeline program is connected to the database, from %s; stop all game servers and login servers first",
			strings.Join(clients, ", "))
	}
	if s.version < firstWithServers {
		return nil
	}
	live, err := s.column(ctx, "SELECT name FROM live_servers ORDER BY name")
	if len(live) > 0 {
		return fmt.Errorf("these game servers were running a moment ago: %s; stop them and the login servers, and try again in 5 seconds",
			strings.Join(live, ", "))
	}
	return err
}

// apply has psql run the whole restore. It commits only if it is told to, which it is not if pg_restore fails.
func (s *session) apply(ctx context.Context, a *Archive, p plan) error {
	const done = "restore-committed"
	script, scriptIn, err := os.Pipe()
	if err != nil {
		return err
	}
	defer script.Close()
	read := make(chan error, 1)
	go func() {
		defer scriptIn.Close()
		err := a.script(ctx, scriptIn, false)
		if err == nil {
			_, err = io.WriteString(scriptIn, p.after+"COMMIT;\n\\echo "+done+"\n")
		}
		read <- err
	}()

	var printed bytes.Buffer
	psql := s.client(ctx, a.reader, "psql", "--no-psqlrc", "--quiet", "--set=ON_ERROR_STOP=1", "--set=VERBOSITY=terse")
	psql.Stdin = io.MultiReader(strings.NewReader("BEGIN;\n"+p.before), withoutNewSettings(script))
	psql.Stdout = &printed
	psqlErr := run(ctx, psql)
	script.Close() // or pg_restore would wait for a psql that has failed
	readErr := <-read
	if strings.Contains(printed.String(), done) {
		return nil
	}
	return cmp.Or(psqlErr, readErr, errors.New("psql stopped before the end of the backup"))
}

// withoutNewSettings takes from the start of a script what pg_restore 17 sets, and older servers refuse.
func withoutNewSettings(script io.Reader) io.Reader {
	const headerBytes = 2048
	rest := bufio.NewReaderSize(script, headerBytes)
	header, _ := rest.Peek(headerBytes) // a shorter script is returned whole
	cleaned := bytes.ReplaceAll(header, []byte("SET transaction_timeout = 0;"), nil)
	_, _ = rest.Discard(len(header))
	return io.MultiReader(bytes.NewReader(cleaned), rest)
}
