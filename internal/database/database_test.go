package database_test

import (
	"net/url"
	"strings"
	"testing"

	"ridgeline/internal/database"
	"ridgeline/internal/testenv"
)

func TestMain(m *testing.M) { testenv.Main(m) }

func TestNoPartOfABadlyWrittenPasswordIsShown(t *testing.T) {
	server, err := url.Parse(testenv.DatabaseURL(t))
	testenv.Must(t, err)
	// Whatever is taken for a host is either never looked up or is the test's own server.
	for _, login := range []string{
		"me:p@ssSECRET",
		"me:p@ss@SECRET",
		"me:SECRET%zz",
		"me:x@" + server.Host + "/SECRET",
		server.Host + "/SECRET",
	} {
		_, err := database.Open(t.Context(), "postgres://"+login+"@"+server.Host+"/name")
		if err == nil || strings.Contains(err.Error(), "SECRET") || !strings.Contains(err.Error(), "percent-encode") {
			t.Errorf("%s: got %v", login, err)
		}
	}
}

func TestAnAtSignInAParameterIsAllowed(t *testing.T) {
	pool, err := database.OpenSized(t.Context(), testenv.DatabaseURL(t)+"&application_name=me@home", 7)
	testenv.Must(t, err)
	defer pool.Close()
	if name := testenv.Query(t, pool, "current_setting('application_name')"); name != "me@home" || pool.Stat().MaxConns() != 7 {
		t.Errorf("got %q and a pool of %d", name, pool.Stat().MaxConns())
	}
}
