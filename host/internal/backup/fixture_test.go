package backup

import (
	"context"
	"crypto/rand"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"

	"ridgeline/host/internal/localpg"
	"ridgeline/internal/testenv"
	"ridgeline/migrations"
)

func TestMain(m *testing.M) { testenv.Main(m) }

// Versions of the schema. The older ones are quicker to make and to dump.
const (
	firstWithAdmin = 5
	lastRelease    = 11 // that had no backups
	firstWithRuns  = 13
)

// installed is the folder of the newest PostgreSQL programs here.
var installed = sync.OnceValue(func() string {
	found, err := findPrograms(context.Background(), localpg.Folders(""))
	if err != nil {
		panic(err)
	}
	return found[len(found)-1].bin
})

func migrate(ctx context.Context, db *pgxpool.Pool, version int64) error {
	provider, err := goose.NewProvider(goose.DialectPostgres, stdlib.OpenDBFromPool(db), migrations.Files())
	if err != nil {
		return err
	}
	defer provider.Close()
	_, err = provider.UpTo(ctx, version)
	return err
}

// site is a database, and a folder for its backups.
type site struct {
	*testing.T
	Database
	db  *pgxpool.Pool
	dir string
}

func siteAt(t *testing.T, address string) *site {
	t.Helper()
	return &site{
		T:        t,
		Database: Database{URL: address, Folders: []string{installed()}},
		db:       testenv.Connect(t, address+"&application_name=test"),
		dir:      t.TempDir(),
	}
}

// newSite has a version of the schema.
func newSite(t *testing.T, version int64) *site {
	t.Helper()
	s := siteAt(t, testenv.DatabaseURL(t))
	testenv.Must(t, migrate(t.Context(), s.db, version))
	return s
}

func (s *site) exec(sql string) {
	s.Helper()
	testenv.Exec(s, s.db, sql)
}

func (s *site) expect(query, want string) {
	s.Helper()
	if got := testenv.Query(s, s.db, query); got != want {
		s.Errorf("%s gives %q, not %q", query, got, want)
	}
}

// newRole makes one that is no superuser, with a password that needs quoting everywhere.
func (s *site) newRole() (name string) {
	s.Helper()
	name = "role_" + strings.ToLower(rand.Text()[:8])
	s.exec("CREATE ROLE " + name + ` LOGIN PASSWORD 'hunter2 @?''\'`)
	return name
}

// ownedBy gives the database to a role, and returns the site as that role sees it.
func (s *site) ownedBy(role string) *site {
	s.Helper()
	address, err := url.Parse(s.URL)
	testenv.Must(s, err)
	s.exec("ALTER DATABASE " + address.Path[1:] + " OWNER TO " + role)
	address.User = url.UserPassword(role, `hunter2 @?'\`)
	return siteAt(s.T, address.String()+"&pool_max_conns=3")
}

func (s *site) save() (file string) {
	s.Helper()
	file, err := s.Save(s.Context(), s.dir)
	testenv.Must(s, err)
	return file
}

func (s *site) tryRestore(file string) (Result, error) {
	archive, err := Open(s.Context(), file, s.Folders)
	if err != nil {
		return Result{}, err
	}
	return s.Restore(s.Context(), archive, "")
}

func (s *site) restore(file string) Result {
	s.Helper()
	result, err := s.tryRestore(file)
	testenv.Must(s, err)
	return result
}

func (s *site) expectRefused(file, words string) {
	s.Helper()
	_, err := s.tryRestore(file)
	expectError(s.T, err, words)
}

func expectError(t *testing.T, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) || strings.Contains(err.Error(), "hunter2") {
		t.Errorf("got %v; want an error with %q", err, words)
	}
}

// pgDump runs it as an operator would.
func (s *site) pgDump(args ...string) []byte {
	s.Helper()
	output, err := exec.CommandContext(s.Context(), filepath.Join(installed(), "pg_dump"), append(args, s.URL)...).Output()
	testenv.Must(s, err)
	return output
}

// everything is the whole database as text: its objects, rows, sequences, owners and rights.
func (s *site) everything() string {
	s.Helper()
	random := regexp.MustCompile(`(?m)^\\(un)?restrict .*$`)
	// A view that has been restored labels the nameless columns of a UNION, and regroups its conditions.
	wording := regexp.MustCompile(`(?m) AS "?[\w?]+"?(,?)$|[()]`)
	return wording.ReplaceAllString(random.ReplaceAllString(string(s.pgDump()), ""), "$1")
}

func (s *site) expectEverything(want string) {
	s.Helper()
	wanted := strings.Split(want, "\n")
	for i, line := range strings.Split(s.everything(), "\n") {
		if i >= len(wanted) || line != wanted[i] {
			s.Fatalf("line %d of the database is now %q, not %q", i+1, line, wanted[min(i, len(wanted)-1)])
		}
	}
}

// replace has a script stand in for one of PostgreSQL's programs, which it can run as $real.
func (s *site) replace(program, script string) {
	s.Helper()
	bin := s.TempDir()
	for _, name := range []string{"pg_dump", "pg_restore", "psql"} {
		body := `exec "$real" "$@"`
		if name == program {
			body = script + "\n" + body
		}
		text := "#!/bin/sh\nreal='" + filepath.Join(installed(), name) + "'\n" + body + "\n"
		testenv.Must(s, os.WriteFile(filepath.Join(bin, name), []byte(text), 0o755))
	}
	s.Folders = []string{bin}
}

func namesIn(t *testing.T, dir string) (names []string) {
	t.Helper()
	entries, err := os.ReadDir(dir)
	testenv.Must(t, err)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}
