// Package testenv gives tests real things to run against: worlds, PostgreSQL,
// servers, built programs and a display.
package testenv

import (
	"os"
	"path/filepath"
	"testing"
)

// Missing skips a test that lacks something optional, or fails it when
// RIDGELINE_TEST_ALL=1.
func Missing(t testing.TB, what string) {
	t.Helper()
	if All() {
		t.Fatalf("this test needs %s, and RIDGELINE_TEST_ALL=1 forbids skipping", what)
	}
	t.Skipf("this test needs %s", what)
}

// Root returns the checkout's top folder.
func Root() string {
	dir, err := os.Getwd()
	for err == nil && dir != filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "cmd", "ridgelined")); err == nil {
			return dir
		}
		dir = filepath.Dir(dir)
	}
	panic("tests must run inside the checkout")
}
