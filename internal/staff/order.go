// Package staff lists what moderators and admins can do. Each order is one call of the database's admin schema.
// The command line, the console and the chat commands all give the same ones.
package staff

// Role is an account's role, as the database names it. An ordinary player's is "".
type Role string

// The roles.
const (
	Moderator Role = "moderator"
	Admin     Role = "admin"
)

// Covers reports whether one who has this role may do what needs another.
func (r Role) Covers(needed Role) bool { return needed == "" || r == needed || r == Admin }

// Given starts a query that reads its one argument, a list of texts, as given[1] and so on, from given.
const Given = `WITH given (given) AS (SELECT $1::text[]) `

// Order is something for the database to do. Its SQL goes after Given.
type Order struct {
	// Role is the least with which staff may give the order. A database login needs none.
	Role Role
	// Target is an SQL expression for the id of the account that is acted on, which must have a lower role than whoever acts.
	Target string
	// SQL is a query that carries it out, and returns a line that says what was done.
	SQL   string
	Given []string
}

// The targets of orders.
const (
	nobody       = `NULL`
	theAccount   = `account_named(given[1])`
	theCharacter = `(character_named(given[1])).account_id`
	theReported  = `(SELECT account_id FROM admin.reports WHERE id = given[1]::bigint)`
)

// order calls a function of the admin schema. What was done is an SQL expression, which can read the function's result.
func order(role Role, target, done, function string, given ...string) Order {
	return Order{Role: role, Target: target, SQL: `SELECT ` + done + ` FROM given, admin.` + function + ` result`, Given: given}
}

// lasting is for a function whose third given is a Span. It reads the end as until, and what was done says when that is.
func lasting(role Role, target, done, function string, given ...string) Order {
	sql := `SELECT ` + done + ` || coalesce(to_char(until AT TIME ZONE 'UTC', '" until "YYYY-MM-DD HH24:MI" UTC"'), ' for good')
		FROM given, LATERAL (SELECT now() + nullif(given[3], '')::interval AS until) ending, admin.` + function + ` result`
	return Order{Role: role, Target: target, SQL: sql, Given: given}
}
