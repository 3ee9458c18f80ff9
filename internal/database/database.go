// Package database opens PostgreSQL for the programs.
package database

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
)

// SchemaLock is the advisory lock of whoever upgrades or restores the schema. It is "ridgelin" in ASCII.
const SchemaLock int64 = 0x72696467656c696e

const connectTimeout = 5 * time.Second

const encodingAdvice = "percent-encode any of @ / ? # % and space in the user's name and password, as in p%40ss for p@ss"

// errStrayAt says nothing of where the URL led, since that may have been read out of the password.
var errStrayAt = errors.New("cannot connect to the database, whose URL has an @ in an odd place; " + encodingAdvice)

// Open returns a pool that has been seen to connect. No error shows any part of the password.
func Open(ctx context.Context, url string) (*pgxpool.Pool, error) {
	return OpenSized(ctx, url, 0)
}

// OpenSized is Open for a pool of at most so many connections. With 0, the URL or pgx decides.
func OpenSized(ctx context.Context, url string, size int32) (*pgxpool.Pool, error) {
	config, err := pgxpool.ParseConfig(url)
	if err != nil {
		return nil, errors.New("the database URL must look like postgres://user:password@host:5432/name; " + encodingAdvice)
	}
	hosts := hostsOf(config.ConnConfig)
	if slices.ContainsFunc(hosts, holdsPassword) {
		return nil, errStrayAt // before a name server is asked about it
	}
	// The first host that answers may be a standby.
	if len(hosts) > 1 && config.ConnConfig.ValidateConnect == nil {
		config.ConnConfig.ValidateConnect = pgconn.ValidateConnectTargetSessionAttrsReadWrite
	}
	if size > 0 {
		config.MaxConns = size
	}
	if config.ConnConfig.ConnectTimeout == 0 {
		config.ConnConfig.ConnectTimeout = connectTimeout
	}
	// Named prepared statements, the default, do not survive PgBouncer's transaction mode.
	if !strings.Contains(url, "default_query_exec_mode") {
		config.ConnConfig.DefaultQueryExecMode = pgx.QueryExecModeCacheDescribe
	}
	params := config.ConnConfig.RuntimeParams
	params["application_name"] = cmp.Or(params["application_name"], "ridgeline") // for the audit log
	pool, err := pgxpool.NewWithConfig(ctx, config)
	if err != nil {
		return nil, err
	}
	if err := pool.Ping(ctx); err != nil {
		pool.Close()
		if hasStrayAt(url) {
			return nil, errStrayAt
		}
		return nil, fmt.Errorf("cannot connect to the database at %s: %w; check --database-url and that PostgreSQL is running",
			strings.Join(hosts, ", "), cause(err))
	}
	return pool, nil
}

// hostsOf lists the addresses that will be tried, as host:port.
func hostsOf(config *pgx.ConnConfig) []string {
	hosts := []string{net.JoinHostPort(config.Host, strconv.Itoa(int(config.Port)))}
	for _, other := range config.Fallbacks {
		hosts = append(hosts, net.JoinHostPort(other.Host, strconv.Itoa(int(other.Port))))
	}
	return slices.Compact(hosts) // each is tried with and without TLS
}

// holdsPassword reports whether a host starts with the rest of a password. A socket's folder may have an @.
func holdsPassword(host string) bool {
	return strings.Contains(host, "@") && !strings.Contains(host, "/")
}

// hasStrayAt reports whether a URL has an @ besides the one that ends its password. As in libpq, that
// is the first @, unless a / comes before it.
func hasStrayAt(url string) bool {
	_, rest, isURL := strings.Cut(url, "://")
	last := strings.LastIndex(rest, "@")
	return isURL && last >= 0 && last != strings.IndexAny(rest, "@/")
}

// cause picks one reason from pgx's list of every attempt.
func cause(err error) error {
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok {
		return refusal
	}
	if failure, ok := errors.AsType[*net.OpError](err); ok {
		return failure.Err
	}
	return err
}
