package localpg_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"ridgeline/host/internal/localpg"
	"ridgeline/internal/testenv"
)

func start(t *testing.T, dir string) *localpg.Server {
	t.Helper()
	server, err := localpg.Start(t.Context(), localpg.Config{Dir: dir})
	testenv.Must(t, err)
	t.Cleanup(func() { testenv.Must(t, server.Stop()) })
	return server
}

func expectRefusal(t *testing.T, c localpg.Config, words ...string) {
	t.Helper()
	server, err := localpg.Start(t.Context(), c)
	if err == nil {
		testenv.Must(t, server.Stop())
		t.Fatalf("it started; want %q", words)
	}
	for _, want := range words {
		if !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "/proc/") {
			t.Errorf("got %v; want %q", err, want)
		}
	}
}

func shell(t *testing.T, script string, args ...string) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "sh", append([]string{"-ec", script, "sh"}, args...)...)
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v: %s", script, err, output)
	}
}

func expectTreasure(t *testing.T, server *localpg.Server) {
	t.Helper()
	if got := testenv.Query(t, testenv.Connect(t, server.URL), "SELECT coins FROM treasure"); got != "7" {
		t.Errorf("the data has %s coins", got)
	}
}

func TestAClusterSurvivesWhatBefallsItsFolder(t *testing.T) {
	testenv.Long(t)
	dir := t.TempDir()
	data := filepath.Join(dir, "postgres", "data")
	first := start(t, dir)
	testenv.Exec(t, testenv.Connect(t, first.URL), "CREATE TABLE treasure AS SELECT 7 AS coins")
	testenv.Must(t, first.Stop())

	stranger := exec.CommandContext(t.Context(), "sleep", "600")
	if os.Geteuid() == 0 { // PostgreSQL heeds only its own account's processes
		info, err := os.Stat(data)
		testenv.Must(t, err)
		owner := info.Sys().(*syscall.Stat_t)
		stranger.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: owner.Uid, Gid: owner.Gid}}
	}
	testenv.Must(t, stranger.Start())
	t.Cleanup(func() { _ = stranger.Wait() }) // the test's end kills it

	for name, content := range map[string]string{
		"an empty pid file":              "",
		"a zeroed pid file":              strings.Repeat("\x00", 90),
		"an id that another program has": fmt.Sprintf("%d\n%s\n1700000000\n", stranger.Process.Pid, data),
	} {
		t.Run(name, func(t *testing.T) {
			testenv.Write(t, data, "postmaster.pid", []byte(content))
			expectTreasure(t, start(t, dir))
		})
	}

	t.Run("a copy that lost its owner, modes and empty folders", func(t *testing.T) {
		copied := t.TempDir()
		shell(t, `cp -r "$1/postgres" "$2"; chmod -R a+rwX "$2"; find "$2" -type d -empty -delete`, dir, copied)
		outside := testenv.Write(t, t.TempDir(), "outside", nil)
		shell(t, `ln -s "$1" "$2/postgres/soft"; ln "$1" "$2/postgres/hard"`, outside, copied)
		expectTreasure(t, start(t, copied))
		if info, _ := os.Stat(outside); int(info.Sys().(*syscall.Stat_t).Uid) != os.Geteuid() {
			t.Error("a file outside the folder was given away")
		}
	})

	t.Run("a copy of one that is running", func(t *testing.T) {
		original := start(t, dir)
		copied := t.TempDir()
		shell(t, `cp -a "$1/postgres" "$2"`, dir, copied)
		for folder, want := range map[string]bool{dir: true, copied: false} {
			if got, err := original.ServesFolderOf(t.Context(), folder); got != want || err != nil {
				t.Errorf("asked whether it serves %s, it says %v, %v", folder, got, err)
			}
		}
		expectTreasure(t, start(t, copied))
		expectTreasure(t, original)
	})

	t.Run("an orphan", func(t *testing.T) {
		orphan := start(t, dir)
		expectTreasure(t, start(t, dir))
		<-orphan.Exited()
	})

	t.Run("started as on Windows", func(t *testing.T) {
		server := start(t, dir)
		pid, stop, err := server.RestartAsOnWindows(t.Context())
		testenv.Must(t, err)
		defer func() { testenv.Must(t, stop()) }()
		expectTreasure(t, server)
		if name, _ := os.ReadFile(fmt.Sprintf("/proc/%d/comm", pid)); string(name) != "postgres\n" {
			t.Errorf("the process to wait for is %q", name)
		}
	})

	for file, want := range map[string]string{
		"password":             "does not hold the password",
		"data/PG_VERSION":      "PG_VERSION is missing or damaged",
		"data/postgresql.conf": filepath.Join(data, "postgresql.conf"),
	} {
		t.Run("a damaged "+filepath.Base(file), func(t *testing.T) {
			path := filepath.Join(dir, "postgres", file)
			sound, err := os.ReadFile(path)
			testenv.Must(t, err)
			testenv.Must(t, os.WriteFile(path, []byte("???"), 0))
			expectRefusal(t, localpg.Config{Dir: dir}, want)
			testenv.Must(t, os.WriteFile(path, sound, 0))
			expectTreasure(t, start(t, dir))
		})
	}
}

// inSmallDisk runs the test again where it has mounts of its own, and there returns a folder on a tmpfs.
func inSmallDisk(t *testing.T) (dir string, inside bool) {
	t.Helper()
	const variable = "RIDGELINE_TEST_SMALL_DISK"
	if dir := os.Getenv(variable); dir != "" {
		testenv.Must(t, syscall.Mount("tmpfs", dir, "tmpfs", 0, "size=20m"))
		return dir, true
	}
	if exec.CommandContext(t.Context(), "unshare", "--mount", "true").Run() != nil {
		t.Skip("only root can mount a small disk")
	}
	again := exec.CommandContext(t.Context(), "unshare", "--mount", os.Args[0], "-test.run=^"+t.Name()+"$")
	again.Env = append(os.Environ(), variable+"="+t.TempDir())
	if output, err := again.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	return "", false
}

func TestAFullDiskIsNamedAndNothingIsLost(t *testing.T) {
	testenv.Long(t)
	dir, inside := inSmallDisk(t)
	if !inside {
		return
	}
	full := "the disk that holds " + dir + " is full"
	resize := func(size string) {
		testenv.Must(t, syscall.Mount("tmpfs", dir, "tmpfs", syscall.MS_REMOUNT, "size="+size))
	}
	expectRefusal(t, localpg.Config{Dir: dir}, full)

	resize("60m")
	server := start(t, dir)
	db := testenv.Connect(t, server.URL)
	testenv.Exec(t, db, "CREATE TABLE treasure AS SELECT 7 AS coins")
	// It crashes once it cannot write its write-ahead log, and then has no room to recover.
	_ = os.WriteFile(filepath.Join(dir, "filler"), make([]byte, 60<<20), 0o600) // as much as fits
	_, _ = db.Exec(t.Context(), "SELECT pg_logical_emit_message(true, 'filler', repeat('x', 50000000))")
	_ = server.Stop() // if it is still there
	<-server.Exited()
	if err := server.Failure(); !strings.Contains(err.Error(), full) {
		t.Error(err)
	}
	testenv.Must(t, os.Truncate(server.LogFile(), 0))
	_ = os.WriteFile(filepath.Join(dir, "more"), make([]byte, 60<<20), 0o600)
	expectRefusal(t, localpg.Config{Dir: dir}, full)

	resize("300m")
	expectTreasure(t, start(t, dir))
}
