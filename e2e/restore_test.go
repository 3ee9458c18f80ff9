package e2e

import (
	"crypto/rand"
	"net/url"
	"strings"
	"testing"

	"ridgeline/internal/testenv"
	"ridgeline/migrations"
)

// managedDatabase returns an empty database as a provider makes one: its owner is no superuser, and pgcrypto is not the owner's.
func managedDatabase(t *testing.T, owner, setUp string) string {
	t.Helper()
	address, err := url.Parse(testenv.DatabaseURL(t))
	testenv.Must(t, err)
	testenv.Exec(t, testenv.Connect(t, address.String()), "ALTER DATABASE "+address.Path[1:]+" OWNER TO "+owner+"; "+setUp)
	address.User = url.UserPassword(owner, "x")
	return address.String()
}

func TestTheManualsRestoreWorksWhereSomeoneElseInstalledPgcrypto(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	testenv.Need(t, "pg_restore")
	owner := "owner_" + strings.ToLower(rand.Text()[:8])
	testenv.Exec(t, testenv.Connect(t, testenv.DatabaseURL(t)), "CREATE ROLE "+owner+" LOGIN PASSWORD 'x'")
	steps := examples(t, "docs/backups.md", "sh")
	dir := t.TempDir()
	shell := func(step, address string) {
		expectSuccess(t, testenv.Start(t, []string{"DATABASE_URL=" + address, "FOLDER=" + dir}, "sh", "-ec", `cd "$FOLDER"; `+step))
	}
	for _, setUp := range []string{
		"CREATE EXTENSION pgcrypto",
		"CREATE SCHEMA extensions; GRANT USAGE ON SCHEMA extensions TO PUBLIC; CREATE EXTENSION pgcrypto SCHEMA extensions",
	} {
		original := managedDatabase(t, owner, setUp)
		db := testenv.Connect(t, original)
		_, err := migrations.Apply(t.Context(), db)
		testenv.Must(t, err)
		testenv.Exec(t, db, "INSERT INTO accounts (name) VALUES ('Əli')")
		shell(steps[0], original)
		testenv.Exec(t, db, "DELETE FROM accounts")
		for _, address := range []string{original, managedDatabase(t, owner, setUp)} {
			shell(steps[1], address)
			testenv.Exec(t, testenv.Connect(t, address), "SELECT admin.set_password('əli', '"+password+"')")
		}
	}
}
