package migrations_test

import (
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"ridgeline/internal/testenv"
	"ridgeline/migrations"
)

func TestMain(m *testing.M) { testenv.Main(m) }

func TestSeveralProgramsCanMigrateAtOnce(t *testing.T) {
	url := testenv.DatabaseURL(t)
	var group errgroup.Group
	for range 3 {
		pool := testenv.Connect(t, url)
		group.Go(func() error {
			_, err := migrations.Apply(t.Context(), pool)
			return err
		})
	}
	testenv.Must(t, group.Wait())
	if got := testenv.Query(t, testenv.Connect(t, url), "SELECT count(*) = count(DISTINCT version_id) AND count(*) > 1 FROM goose_db_version"); got != "true" {
		t.Error("a migration was skipped or ran twice")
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
