package testenv

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"ridgeline/internal/database"
)

// shared is what a package's tests have in common.
var shared struct {
	dir      string
	postgres *Cluster
}

// Main is the TestMain of a package that uses DatabaseURL or Program.
func Main(m *testing.M) {
	if err := runTests(m); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func runTests(m *testing.M) (err error) {
	shared.dir, err = os.MkdirTemp("", "ridgeline-test-")
	if err != nil {
		return err
	}
	m.Run()
	if shared.postgres != nil {
		err = shared.postgres.Stop()
	}
	return errors.Join(err, os.RemoveAll(shared.dir))
}

var startPostgres = sync.OnceValue(func() (err error) {
	shared.postgres, err = StartCluster(shared.dir)
	return err
})

// DatabaseURL returns an empty database of the test's own, on a real PostgreSQL.
func DatabaseURL(t testing.TB) string {
	t.Helper()
	return createDatabase(t, "template1")
}

// Template is a database that is prepared once, and then copied for each test, which is much quicker.
type Template struct {
	Prepare func(context.Context, *pgxpool.Pool) error

	mu   sync.Mutex
	name string // "" until it is prepared
}

// Copy returns the URL of a database of the test's own, as Prepare left it.
func (template *Template) Copy(t testing.TB) string {
	t.Helper()
	return createDatabase(t, template.prepared(t))
}

func (template *Template) prepared(t testing.TB) (name string) {
	t.Helper()
	template.mu.Lock()
	defer template.mu.Unlock()
	if template.name == "" {
		pool := Connect(t, DatabaseURL(t))
		defer pool.Close() // PostgreSQL copies only a database that nobody is using
		Must(t, template.Prepare(t.Context(), pool))
		template.name = pool.Config().ConnConfig.Database
	}
	return template.name
}

func createDatabase(t testing.TB, template string) (url string) {
	t.Helper()
	Must(t, startPostgres())
	name := "test_" + strings.ToLower(rand.Text())
	admin, err := database.Open(t.Context(), shared.postgres.URL)
	Must(t, err)
	defer admin.Close()
	_, err = admin.Exec(t.Context(), "CREATE DATABASE "+name+" TEMPLATE "+template)
	Must(t, err)
	return strings.Replace(shared.postgres.URL, "/postgres?", "/"+name+"?", 1)
}

// Connect opens a pool for the length of a test.
func Connect(t testing.TB, url string) *pgxpool.Pool {
	t.Helper()
	pool, err := database.Open(t.Context(), url)
	Must(t, err)
	t.Cleanup(pool.Close)
	return pool
}

// Exec runs SQL that must succeed.
func Exec(t testing.TB, pool *pgxpool.Pool, sql string) {
	t.Helper()
	_, err := pool.Exec(t.Context(), sql)
	Must(t, err)
}

// Query returns the one value of a query, as text.
func Query(t testing.TB, pool *pgxpool.Pool, sql string) (value string) {
	t.Helper()
	Must(t, pool.QueryRow(t.Context(), "SELECT coalesce(("+sql+")::text, '')").Scan(&value))
	return value
}

// Must ends the test on an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Eventually waits for something to happen. Its patience is no measure of speed.
func Eventually(t testing.TB, what string, happened func() bool) {
	t.Helper()
	giveUp := time.Now().Add(60 * time.Second)
	for !happened() {
		if time.Now().After(giveUp) {
			t.Fatalf("gave up waiting until %s", what)
		}
		time.Sleep(10 * time.Millisecond)
	}
}
