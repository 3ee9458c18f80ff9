package store

import (
	"context"
	"errors"
	"io"
	"net"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/puddle/v2"
)

var errReadOnly = errors.New("the database is read-only; its address must lead to the primary, not to a standby")

// PostgreSQL's error codes.
const (
	uniqueViolation  = "23505"
	checkViolation   = "23514"
	objectInUse      = "55006"
	lockNotAvailable = "55P03"
	queryCancelled   = "57014"
	noDataFound      = "P0002"
)

// passingCodes are the codes, and classes of codes, of troubles that are no fault of the request or the data.
var passingCodes = []string{
	"08",    // the connection failed
	"25006", // the transaction is read-only
	"25P",   // the transaction timed out
	"40",    // a deadlock, or another conflict
	"53",    // out of disk, memory or connections
	"57",    // cancelled, or shutting down
	"58030", // input or output failed
	lockNotAvailable,
}

var passingErrors = []error{
	errReadOnly,
	context.Canceled,
	context.DeadlineExceeded,
	io.EOF,
	io.ErrUnexpectedEOF,
	pgconn.ErrConnClosed,
	puddle.ErrClosedPool,
}

// codeOf returns PostgreSQL's code for an error, or "" if the error is not PostgreSQL's.
func codeOf(err error) string {
	if failure, ok := errors.AsType[*pgconn.PgError](err); ok {
		return failure.Code
	}
	return ""
}

// isLocked reports whether a statement gave up waiting for a lock. If the lock comes free just
// as the time runs out, PostgreSQL can report that as a cancellation.
func isLocked(err error) bool {
	code := codeOf(err)
	return code == lockNotAvailable || code == queryCancelled
}

// isBadData reports whether the database objects to the values that it was given, as it would each time.
func isBadData(err error) bool {
	classes := []string{
		"21", // one row is given twice
		"22", // a value is out of range
		"23", // a constraint is broken
		"54", // too large
	}
	return slices.ContainsFunc(classes, func(class string) bool { return strings.HasPrefix(codeOf(err), class) })
}

// Locked reports whether an error means that another transaction holds a row that was needed.
func Locked(err error) bool { return codeOf(err) == lockNotAvailable }

// Transient reports whether trying again may mend an error that is not a refusal.
func Transient(err error) bool {
	if _, ok := errors.AsType[*pgconn.ConnectError](err); ok {
		return true
	}
	if code := codeOf(err); code != "" {
		return slices.ContainsFunc(passingCodes, func(prefix string) bool { return strings.HasPrefix(code, prefix) })
	}
	if _, ok := errors.AsType[net.Error](err); ok {
		return true
	}
	return slices.ContainsFunc(passingErrors, func(kind error) bool { return errors.Is(err, kind) })
}
