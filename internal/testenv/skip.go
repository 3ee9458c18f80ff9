// Package testenv gives tests real things to run against: worlds, PostgreSQL,
// servers, built programs and a display.
package testenv

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

// Missing skips a test that lacks something optional, or fails it when
// RIDGELINE_TEST_ALL=1.
func Missing(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("RIDGELINE_TEST_ALL") == "1" {
		t.Fatalf("this test needs %s, and RIDGELINE_TEST_ALL=1 forbids skipping", what)
	}
	t.Skipf("this test needs %s", what)
}

// Root returns the folder that holds go.mod.
func Root() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(file), "..", "..")
}
