package migrations_test

import (
	"crypto/rand"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	"golang.org/x/sync/errgroup"

	"ridgeline/internal/testenv"
	"ridgeline/migrations"
)

func TestMain(m *testing.M) { testenv.Main(m) }

func TestSeveralProgramsCanMigrateAtOnce(t *testing.T) {
	address := testenv.DatabaseURL(t)
	var group errgroup.Group
	for range 3 {
		pool := testenv.Connect(t, address)
		group.Go(func() error {
			_, err := migrations.Apply(t.Context(), pool)
			return err
		})
	}
	testenv.Must(t, group.Wait())
	const eachOnce = "SELECT count(*) = count(DISTINCT version_id) AND count(*) > 1 FROM goose_db_version"
	if testenv.Query(t, testenv.Connect(t, address), eachOnce) != "true" {
		t.Error("a migration was skipped or ran twice")
	}
}

func TestNoFunctionWithItsOwnersRightsFindsTemporaryTablesFirst(t *testing.T) {
	pool := testenv.Connect(t, testenv.DatabaseURL(t))
	_, err := migrations.Apply(t.Context(), pool)
	testenv.Must(t, err)
	unsafe := testenv.Query(t, pool, `
		SELECT string_agg(proname, ', ') FROM pg_proc
		WHERE prosecdef AND NOT EXISTS (SELECT FROM unnest(proconfig) setting WHERE setting LIKE 'search_path=%pg_temp')`)
	if unsafe != "" {
		t.Errorf("these do: %s", unsafe)
	}
}

func TestANewerDatabaseIsRefused(t *testing.T) {
	pool := testenv.Connect(t, testenv.DatabaseURL(t))
	_, err := migrations.Apply(t.Context(), pool)
	testenv.Must(t, err)
	testenv.Exec(t, pool, "INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, true)")
	if _, err := migrations.Apply(t.Context(), pool); err == nil || !strings.Contains(err.Error(), "version 9999") {
		t.Errorf("got %v", err)
	}
}

func TestARoleThatDoesNotOwnTheDatabaseIsToldWhatToDo(t *testing.T) {
	address, err := url.Parse(testenv.DatabaseURL(t))
	testenv.Must(t, err)
	superuser := testenv.Connect(t, address.String())
	role := "guest_" + strings.ToLower(rand.Text()[:8])
	testenv.Exec(t, superuser, "CREATE ROLE "+role+" LOGIN PASSWORD 'x'")
	address.User = url.UserPassword(role, "x")
	pool := testenv.Connect(t, address.String())
	_, err = migrations.Apply(t.Context(), pool)
	if err == nil || !strings.Contains(err.Error(), "run: ") {
		t.Fatalf("got %v", err)
	}
	_, advice, _ := strings.Cut(err.Error(), "run: ")
	testenv.Exec(t, superuser, advice)
	_, err = migrations.Apply(t.Context(), pool)
	testenv.Must(t, err)
}

func TestAnUpgradeThatMeetsAnOpenTransactionLetsOthersPass(t *testing.T) {
	address := testenv.DatabaseURL(t)
	pool := testenv.Connect(t, address)
	files := os.DirFS(filepath.Join(testenv.Root(), "migrations"))
	provider, err := goose.NewProvider(goose.DialectPostgres, stdlib.OpenDBFromPool(pool), files)
	testenv.Must(t, err)
	defer provider.Close()
	_, err = provider.UpTo(t.Context(), 6)
	testenv.Must(t, err)
	open, err := testenv.Connect(t, address).Begin(t.Context())
	testenv.Must(t, err)
	defer func() { _ = open.Rollback(t.Context()) }()
	_, err = open.Exec(t.Context(), "TABLE admin.online")
	testenv.Must(t, err)

	var upgrade errgroup.Group
	upgrade.Go(func() error {
		_, err := migrations.Apply(t.Context(), pool)
		return err
	})
	testenv.Eventually(t, "the upgrade waits", func() bool {
		return testenv.Query(t, pool, "SELECT count(*) > 0 FROM pg_locks WHERE NOT granted AND relation = 'servers'::regclass") == "true"
	})
	testenv.Exec(t, pool, "SET LOCAL statement_timeout = '1min'; TABLE servers")
	testenv.Must(t, open.Commit(t.Context()))
	testenv.Must(t, upgrade.Wait())
}
