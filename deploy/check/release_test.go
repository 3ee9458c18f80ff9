package check

import (
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"ridgeline/internal/testenv"
)

func TestAnUnpackedReleaseRunsTheGameWithNoCheckout(t *testing.T) {
	dir := t.TempDir()
	run := func(in, program string, args ...string) string {
		command := exec.CommandContext(t.Context(), program, args...)
		command.Dir = in
		output, err := command.CombinedOutput()
		if err != nil {
			t.Fatalf("%s: %v\n%s", command, err, output)
		}
		return string(output)
	}
	thisSystem := runtime.GOOS + "/" + runtime.GOARCH
	run(testenv.Root(), "go", "run", "./host/internal/release", "-version", "v9.9", "-out", dir, "-targets", thisSystem)
	archive, _, _ := strings.Cut(run(dir, testenv.Need(t, "sha256sum"), "--check", "SHA256SUMS"), ": OK")
	run(dir, "tar", "-xzf", archive)
	unpacked := filepath.Join(dir, strings.TrimSuffix(archive, ".tar.gz"))
	if version := run(unpacked, "./ridgelined", "version"); !strings.Contains(version, "v9.9") {
		t.Error(version)
	}
	licences, _ := os.ReadFile(filepath.Join(unpacked, "THIRD-PARTY.txt"))
	if !strings.Contains(string(licences), "ebiten") || !strings.Contains(string(licences), "== Go: ") {
		t.Error("the libraries' licences are missing")
	}

	data := t.TempDir()
	const script = `cd "$0" && exec ./ridgeline local --data-dir "$1" --listen 127.0.0.1:0`
	testenv.Start(t, nil, "sh", "-c", script, unpacked, data).Await(t, "is running")
	addresses := testenv.AddressesIn(t, data)
	alice, servers := player(t, addresses.LoginURL, 2) // one of each game
	walk(t, alice, servers[0])
	reply, err := http.Get(addresses.LoginURL)
	testenv.Must(t, err)
	defer reply.Body.Close()
	if page, _ := io.ReadAll(reply.Body); !strings.Contains(string(page), "ridgeline.wasm") {
		t.Errorf("the page has no browser client: %s", page)
	}
}
