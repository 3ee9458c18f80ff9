package testenv

import (
	"os"
	"testing"
)

// All reports whether every test is to run, as it is in CI.
func All() bool { return os.Getenv("RIDGELINE_TEST_ALL") == "1" }

// Long skips a slow test, unless every test is to run.
func Long(t testing.TB) {
	t.Helper()
	if !All() {
		t.Skip("this test is long; RIDGELINE_TEST_ALL=1 runs it")
	}
}
