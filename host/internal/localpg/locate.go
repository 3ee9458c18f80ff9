package localpg

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
)

// oldestMajor is the first version with the SQL that the migrations use.
const oldestMajor = 14

// usualFolders are where packages put the server, which is often not on PATH.
var usualFolders = []string{
	"/usr/lib/postgresql/*/bin",
	"/usr/pgsql-*/bin",
	"/usr/local/pgsql/bin",
	"/usr/libexec/postgresql*",
	"/opt/homebrew/opt/postgresql*/bin",
	"/usr/local/opt/postgresql*/bin",
	"/Applications/Postgres.app/Contents/Versions/*/bin",
	`C:\Program Files\PostgreSQL\*\bin`,
}

type installation struct {
	bin     string
	release func() error // nil unless downloaded
}

// locate finds the given major version, or the newest if major is 0. Even if it fails, what it returns must be released.
func (s *Server) locate(ctx context.Context, major int, c Config) (installation, error) {
	missing := fmt.Sprintf("PostgreSQL %d or newer is not installed; install it (on Debian: apt install postgresql; "+
		"on Fedora: dnf install postgresql-server postgresql-contrib) or pass --database-url", oldestMajor)
	if major != 0 {
		missing = fmt.Sprintf("the data in %s needs PostgreSQL %d, which is not installed; "+
			"install that version or use another --data-dir", c.Dir, major)
	}
	folders := c.folders
	if folders == nil {
		folders = candidates()
	}
	var best string
	newest := oldestMajor - 1
	for _, bin := range folders {
		found := majorOf(ctx, bin)
		if found <= newest || (major != 0 && found != major) {
			continue
		}
		if s.lacksPgcrypto(ctx, bin) {
			missing = fmt.Sprintf("the PostgreSQL in %s lacks the extension pgcrypto; "+
				"install the package that has it, which is usually postgresql-contrib, or pass --database-url", bin)
			continue
		}
		best = bin
		newest = found
	}
	if best != "" {
		return installation{bin: best}, nil
	}

	version, offered := downloads[major]
	if !c.Download || !offered {
		return installation{}, errors.New(missing)
	}
	install, err := s.download(ctx, version, c.provider)
	if err != nil {
		return install, fmt.Errorf("%s (%w)", missing, err)
	}
	return install, nil
}

var sharePattern = regexp.MustCompile(`(?m)^share_path=([^\r\n]+)`)

// lacksPgcrypto is false if it cannot tell. The migrations need that extension, and some systems package it apart.
func (s *Server) lacksPgcrypto(ctx context.Context, bin string) bool {
	settings, _ := s.commandIn(ctx, bin, "initdb", "--show", "--pgdata", s.runner.path("data")).CombinedOutput()
	share := sharePattern.FindSubmatch(settings)
	if share == nil {
		return false
	}
	// plpgsql is always there, and so shows that this is where extensions are kept.
	_, usualErr := os.Stat(filepath.Join(string(share[1]), "extension", "plpgsql.control"))
	_, err := os.Stat(filepath.Join(string(share[1]), "extension", "pgcrypto.control"))
	return usualErr == nil && errors.Is(err, os.ErrNotExist)
}

// Folders returns where PostgreSQL's programs may be, including any that were downloaded for the cluster in dir.
func Folders(dir string) []string {
	cache := filepath.Join(dir, downloadsFolder)
	folders := candidates()
	downloaded, _ := fs.Glob(os.DirFS(cache), "postgresql-*/*/bin")
	for _, bin := range downloaded {
		folders = append(folders, filepath.Join(cache, bin))
	}
	return folders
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
