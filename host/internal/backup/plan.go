package backup

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"
)

var (
	//go:embed objects.sql
	objectsSQL string
	//go:embed settle.sql
	settleSQL string
)

// plan is the SQL that a restore runs around the archive's own.
type plan struct {
	before, after string
	missingRoles  []string
}

func (s *session) plan(ctx context.Context, a *Archive, serverKey string) (p plan, err error) {
	if a.home != s.home {
		return p, fmt.Errorf("the backup's tables belong in the schema %q, and this connection uses %q; "+
			"create that schema, and put search_path=%[1]s in the database's URL", a.home, s.home)
	}
	drops, dropsErr := s.drops(ctx)
	owner, ownerErr := s.column(ctx, "SELECT format('SET LOCAL ROLE %s;', relowner::regrole) FROM pg_class WHERE oid = to_regclass($1)",
		versionTable)
	key, keyErr := s.keepKey(ctx, serverKey)
	grants, missingRoles, grantsErr := s.grants(ctx, a)
	if err := errors.Join(dropsErr, ownerErr, keyErr, grantsErr); err != nil {
		return p, err
	}

	searchPath := []string{"SET LOCAL search_path = " + pgx.Identifier{s.home}.Sanitize() + ";"}
	start := []string{
		"SET LOCAL client_min_messages = error;",
		"SET LOCAL lock_timeout = '20s';", // an open transaction may be using a table
		"SET LOCAL statement_timeout = 0;",
		"CREATE EXTENSION IF NOT EXISTS pgcrypto;",
	}
	// The new tables belong to whoever had the old ones, even if a superuser restores them.
	p.before = lines(searchPath, start, drops, owner)
	functions := "SET LOCAL ridgeline.functions = '{" + strings.Join(objectsAt(a.Version).functions, ",") + "}';"
	p.after = lines(grants, searchPath, []string{functions, settleSQL}, key)
	p.missingRoles = missingRoles
	return p, nil
}

func lines(statements ...[]string) string {
	return strings.Join(slices.Concat(statements...), "\n") + "\n"
}

// drops returns the statements that remove what Ridgeline has in the database. It fails if they would remove more.
func (s *session) drops(ctx context.Context) ([]string, error) {
	made := objectsAt(s.version)
	hasAdmin := s.version >= firstWithServers
	var drops, dependants []string
	err := s.conn.QueryRow(ctx, objectsSQL, s.home, made.relations, made.functions, hasAdmin).Scan(&drops, &dependants)
	if len(dependants) > 0 {
		return nil, fmt.Errorf("restoring would destroy what is not Ridgeline's but depends on it: %s; "+
			"drop those first, and make them again afterwards", strings.Join(dependants, ", "))
	}
	return drops, err
}

// keepKey returns a statement that puts a key back, if it is in force now.
func (s *session) keepKey(ctx context.Context, key string) ([]string, error) {
	if s.version < firstWithServers {
		return nil, nil
	}
	return s.column(ctx, `
		SELECT format('INSERT INTO server_keys (name, key_hash) VALUES (%L, %L) ON CONFLICT DO NOTHING;', name, key_hash)
		FROM server_keys WHERE key_hash = secret_hash($1) AND revoked_at IS NULL`, key)
}

// grantLine is a statement as pg_dump writes it. Its group is the role, quoted if need be.
var grantLine = regexp.MustCompile(`(?m)^(?:GRANT|REVOKE) .*? (?:TO|FROM) (".*"|[^\s";]+)(?: WITH GRANT OPTION)?;`)

// grants returns the archive's statements about rights, except those for roles that this server lacks.
func (s *session) grants(ctx context.Context, a *Archive) (statements, missingRoles []string, err error) {
	roles, err := s.column(ctx, "SELECT quote_ident(rolname) FROM pg_roles UNION SELECT 'PUBLIC'")
	if err != nil {
		return nil, nil, err
	}
	var script strings.Builder
	if err := a.script(ctx, &script, true); err != nil {
		return nil, nil, err
	}
	for _, match := range grantLine.FindAllStringSubmatch(script.String(), -1) {
		role := match[1]
		if slices.Contains(roles, role) {
			statements = append(statements, match[0])
		} else if !slices.Contains(missingRoles, role) {
			missingRoles = append(missingRoles, role)
		}
	}
	return statements, missingRoles, nil
}
