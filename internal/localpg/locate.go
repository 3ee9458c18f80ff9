package localpg

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"

	embedded "github.com/fergusstrange/embedded-postgres/v2"
)

// oldestMajor is the first version with the SQL that the migrations use.
const oldestMajor = 14

// usualFolders are where packages put the server, which is often not on PATH.
var usualFolders = []string{
	"/usr/lib/postgresql/*/bin", "/usr/pgsql-*/bin", "/usr/local/pgsql/bin", "/usr/libexec/postgresql*",
	"/opt/homebrew/opt/postgresql*/bin", "/usr/local/opt/postgresql*/bin",
	"/Applications/Postgres.app/Contents/Versions/*/bin", `C:\Program Files\PostgreSQL\*\bin`,
}

var downloads = map[int]embedded.PostgresVersion{0: embedded.V17, 15: embedded.V15, 16: embedded.V16, 17: embedded.V17, 18: embedded.V18}

type installation struct {
	bin     string
	release func() error // nil unless downloaded
}

// locate finds the given major version, or the newest if major is 0.
func locate(ctx context.Context, major int, c Config) (installation, error) {
	var best installation
	newest := oldestMajor - 1
	for _, bin := range candidates() {
		if found := majorOf(ctx, bin); found > newest && (major == 0 || found == major) {
			best.bin, newest = bin, found
		}
	}
	if best.bin != "" {
		return best, nil
	}
	missing := fmt.Sprintf("PostgreSQL %d or newer is not installed; install it (on Debian: apt install postgresql) or pass --database-url", oldestMajor)
	if major != 0 {
		missing = fmt.Sprintf("the data in %s needs PostgreSQL %d, which is not installed; install that version or use another --data-dir", c.Dir, major)
	}
	version, offered := downloads[major]
	if !c.Download || !offered {
		return best, errors.New(missing)
	}
	slog.Info("downloading PostgreSQL, since none is installed", "version", version)
	cache := filepath.Join(c.Dir, "downloads")
	got, err := embedded.DownloadProvider{CacheDir: cache}.
		Acquire(ctx, embedded.BinaryRequest{Version: version, GOOS: runtime.GOOS, GOARCH: runtime.GOARCH})
	if err != nil {
		return best, fmt.Errorf("%s (downloading it failed: %w)", missing, err)
	}
	// Under root, another account has to run these programs.
	err = errors.Join(os.Chmod(cache, 0o755), os.Chmod(filepath.Dir(got.Dir), 0o755))
	return installation{filepath.Join(got.Dir, "bin"), got.Release}, err
}

func candidates() []string {
	folders := filepath.SplitList(os.Getenv("PATH"))
	for _, pattern := range usualFolders {
		matches, _ := filepath.Glob(pattern)
		folders = append(folders, matches...)
	}
	return folders
}

var versionPattern = regexp.MustCompile(`\(PostgreSQL\) (\d+)`)

// majorOf returns the version of a whole server installation in bin, or 0.
func majorOf(ctx context.Context, bin string) int {
	for _, program := range []string{"initdb", "pg_ctl"} {
		if _, err := exec.LookPath(filepath.Join(bin, program)); err != nil || !filepath.IsAbs(bin) {
			return 0
		}
	}
	output, _ := exec.CommandContext(ctx, filepath.Join(bin, "postgres"), "--version").Output()
	match := versionPattern.FindSubmatch(output)
	if match == nil {
		return 0
	}
	major, _ := strconv.Atoi(string(match[1]))
	return major
}
