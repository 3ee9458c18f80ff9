package store

import (
	"context"
	"fmt"
	"net/http"

	"ridgeline/internal/staff"
	"ridgeline/shared/loginapi"
)

// reportsBelow are those about accounts whose role is lower than $1, each with a line that sums it up.
const reportsBelow = `
	WITH visible AS NOT MATERIALIZED (
		SELECT *,
			format('Report %s, %s ago: %s on %s: %s', id, in_words(now() - at), reporter, coalesce("character", account), reason) AS heading
		FROM admin.reports
		WHERE account_id NOT IN (SELECT id FROM admin.accounts WHERE role IS NOT NULL AND role_rank(role) >= role_rank($1))
	)`

// OpenReports words the oldest few that one of this role may read, and how many there are.
func (s *Store) OpenReports(ctx context.Context, role staff.Role, most int) (lines []string, err error) {
	err = s.db.QueryRow(ctx, reportsBelow+`
		SELECT format('Open reports: %s.', (SELECT count(*) FROM visible WHERE closed_at IS NULL))
			|| ARRAY(SELECT heading FROM visible WHERE closed_at IS NULL ORDER BY id LIMIT $2)`, string(role), most).Scan(&lines)
	return lines, err
}

// ReadReport words one that one of this role may read, with its last few lines of chat.
func (s *Store) ReadReport(ctx context.Context, role staff.Role, number int64, most int) (lines []string, err error) {
	err = s.db.QueryRow(ctx, reportsBelow+`
		SELECT heading || ARRAY(
			SELECT format('[%s] %s: %s', line->>'channel', line->>'from', line->>'text')
			FROM jsonb_array_elements(lines) WITH ORDINALITY l (line, place) WHERE place > jsonb_array_length(lines) - $3 ORDER BY place)
		FROM visible WHERE id = $2`, string(role), number, most).Scan(&lines)
	missing := refuse(http.StatusNotFound, loginapi.CodeNotFound, fmt.Sprintf("there is no report %d that you may read", number))
	return lines, ifNoRows(err, missing)
}
