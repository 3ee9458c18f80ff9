package e2e

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"

	"ridgeline/internal/testenv"
	"ridgeline/migrations"
)

const schemaVersion = "SELECT max(version_id) FROM goose_db_version"

// databaseOfTheLastRelease returns the URL of one that has an account.
func databaseOfTheLastRelease(t *testing.T) string {
	t.Helper()
	url := testenv.DatabaseURL(t)
	db := testenv.Connect(t, url)
	defer db.Close()
	provider, err := goose.NewProvider(goose.DialectPostgres, stdlib.OpenDBFromPool(db), migrations.Files())
	testenv.Must(t, err)
	defer provider.Close()
	_, err = provider.UpTo(t.Context(), 11)
	testenv.Must(t, err)
	testenv.Exec(t, db, "INSERT INTO accounts (name) VALUES ('Alice')")
	return url
}

func TestUpBacksUpBeforeItUpgradesAndThatUndoesTheUpgrade(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	outside := databaseOfTheLastRelease(t)
	dir := t.TempDir()
	elsewhere := t.TempDir()
	run := func(args ...string) *testenv.Process { return ridgelined(t, append(args, "--data-dir", dir)...) }
	runUp := func(flags ...string) *testenv.Process {
		return run(append([]string{"up", "--listen", "127.0.0.1:0", "--game-servers", "0", "--game", "none"}, flags...)...)
	}
	expectFailure(t, run("backup", elsewhere), "holds no database")
	moved := expectSuccess(t, run("backup", elsewhere, "--database-url", outside))
	expectSuccess(t, run("restore", moved))

	obstacle := testenv.Write(t, dir, "backups", nil)
	refused := runUp()
	refused.Await(t, "add --no-backup")
	if refused.Status(t) == 0 {
		t.Fatal("it upgraded its own database without a backup")
	}
	warned := runUp("--database-url", outside)
	warned.Await(t, "WITHOUT a backup")
	warned.Await(t, "Ridgeline is running")
	interrupt(t, warned)
	testenv.Must(t, os.Remove(obstacle))

	p := runUp()
	p.Await(t, "Ridgeline is running")
	files, _ := filepath.Glob(filepath.Join(dir, "backups", "before-upgrade-*-schema-11.dump"))
	if len(files) != 1 {
		t.Fatalf("the backups are %v", files)
	}
	expectSuccess(t, run("backup", elsewhere))
	expectFailure(t, run("restore", files[0]), "Ridgeline is running")
	interrupt(t, p)

	restore := run("restore", files[0], "--database-url", outside)
	expectSuccess(t, restore)
	restore.Await(t, "The schema is at version 11")
	if got := testenv.Query(t, testenv.Connect(t, outside), "SELECT name || ("+schemaVersion+") FROM accounts"); got != "Alice11" {
		t.Errorf("the account and the version are %q", got)
	}
}
