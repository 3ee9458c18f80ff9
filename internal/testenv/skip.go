// Package testenv gives tests real things to run against: worlds, PostgreSQL,
// servers, built programs and a display.
package testenv

import (
	"context"
	"log"
	"os"
	"os/exec"
	"strings"
	"sync"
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

// Root returns the checkout's top folder.
func Root() string { return root() }

var root = sync.OnceValue(func() string {
	dir, err := exec.CommandContext(context.Background(), "go", "list", "-m", "-f", "{{.Dir}}", "ridgeline").Output()
	if err != nil {
		log.Fatalf("cannot find the checkout: %v", err)
	}
	return strings.TrimSpace(string(dir))
})
