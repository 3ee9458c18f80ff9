package migrations

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

// PostgreSQL's error codes.
const (
	readOnly         = "25006"
	noSchemaToUse    = "3F000"
	deadlock         = "40P01"
	notAllowed       = "42501"
	lockNotAvailable = "55P03"
)

func codeOf(err error) string {
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok {
		return refusal.Code
	}
	return ""
}

func metLock(err error) bool {
	code := codeOf(err)
	return code == lockNotAvailable || code == deadlock
}

// explain adds the remedy to a failure to migrate.
func explain(err error, config *pgx.ConnConfig) error {
	refusal, ok := errors.AsType[*pgconn.PgError](err)
	if !ok {
		return fmt.Errorf("cannot migrate the database: %w", err)
	}
	remedy := "it must be PostgreSQL 14 or newer in UTF-8, with pgcrypto, which some systems keep in the package postgresql-contrib"
	switch refusal.Code {
	case notAllowed, noSchemaToUse:
		database := pgx.Identifier{cmp.Or(config.Database, config.User)}.Sanitize()
		role := pgx.Identifier{config.User}.Sanitize()
		remedy = fmt.Sprintf("connect as the role that owns it and its tables; for a new one, have a superuser run: "+
			"ALTER DATABASE %s OWNER TO %s", database, role)
	case lockNotAvailable, deadlock:
		remedy = "an open transaction is using its tables; find it in pg_stat_activity, end it, and try again"
	case readOnly:
		remedy = "its address must lead to the primary, not to a standby"
	}
	return fmt.Errorf("cannot migrate the database: %w; %s", refusal, remedy)
}
