package e2e

import (
	"bufio"
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"ridgeline/internal/testenv"
)

func ridgelined(t *testing.T, args ...string) *testenv.Process {
	t.Helper()
	return testenv.Start(t, nil, testenv.Program(t, "ridgelined"), args...)
}

// launch runs `ridgelined up` or `ridgeline local` until it is ready.
func launch(t *testing.T, program, command, dataDir, worldFile string) (*testenv.Process, *realm) {
	t.Helper()
	p := testenv.Start(t, nil, testenv.Program(t, program), command,
		"--data-dir", dataDir, "--listen", "127.0.0.1:0", "--world", worldFile)
	p.Await(t, "Ridgeline is running")
	addresses := testenv.AddressesIn(t, dataDir)
	return p, realmAt(t, addresses)
}

func expectSuccess(t *testing.T, p *testenv.Process) string {
	t.Helper()
	if status := p.Status(t); status != 0 {
		t.Fatalf("%s exited with %d", p.Args, status)
	}
	return strings.TrimSpace(p.Stdout.String())
}

func expectFailure(t *testing.T, p *testenv.Process, words string) {
	t.Helper()
	status := p.Status(t)
	said := p.Stderr.String()
	oneLine := strings.Count(said, "\n") == 1
	showsPassword := strings.Contains(said, "hunter2")
	if status == 0 || !oneLine || !strings.Contains(said, words) || showsPassword {
		t.Errorf("%s exited with %d and said %q; want one line with %q", p.Args[1:], status, said, words)
	}
}

// printedURL returns the URL that a program has printed after some words, or "".
func printedURL(p *testenv.Process, words string) string {
	_, rest, _ := strings.Cut(p.Stdout.String(), words+" ")
	url, _, _ := strings.Cut(rest, "\n")
	return url
}

func awaitURL(t *testing.T, p *testenv.Process, words string) string {
	t.Helper()
	p.Await(t, words)
	return printedURL(p, words)
}

func interrupt(t *testing.T, p *testenv.Process) {
	t.Helper()
	testenv.Must(t, p.Process.Signal(os.Interrupt))
	expectSuccess(t, p)
}

func TestOneCommandKeepsItsDataAndSurvivesBeingKilled(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(t.TempDir(), "my data")
	world := testenv.RidgeFile(t)
	first, r := launch(t, "ridgeline", "local", dir, world)
	first.Await(t, "no display")
	if info, err := os.Stat(filepath.Join(dir, "local.json")); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("local.json: %v, %v", info, err)
	}
	expectFailure(t, ridgelined(t, "up", "--data-dir", dir, "--listen", "127.0.0.1:0"), "another Ridgeline is running")
	at := r.join("Alice", r.serverID("local-1")).walkEast(2)
	interrupt(t, first)
	if _, err := os.Stat(filepath.Join(dir, "local.json")); !os.IsNotExist(err) || r.db.Ping(t.Context()) == nil {
		t.Error("Ctrl-C left local.json or PostgreSQL behind")
	}

	second, r := launch(t, "ridgelined", "up", dir, world)
	alice := r.join("Alice", r.serverID("local-1"))
	alice.expectAt(at)
	at = alice.walkEast(2)
	r.awaitSaved(at)
	testenv.Must(t, second.Process.Kill())
	second.Status(t)

	third, r := launch(t, "ridgelined", "up", dir, world)
	r.join("Alice", r.serverID("local-1")).expectAt(at)
	interrupt(t, third)

	testenv.Write(t, filepath.Join(dir, "postgres", "data"), "PG_VERSION", []byte("99\n"))
	expectFailure(t, ridgelined(t, "up", "--data-dir", dir, "--listen", "127.0.0.1:0"), "needs PostgreSQL 99")
}

func TestThePartsRunApartAndASecondServerJoinsTheList(t *testing.T) {
	t.Parallel()
	url := testenv.DatabaseURL(t)
	world := testenv.RidgeFile(t)
	expectFailure(t, ridgelined(t, "key", "create", "eu", "--database-url", url), "ridgelined migrate")
	expectSuccess(t, testenv.Start(t, []string{"DATABASE_URL=" + url}, testenv.Program(t, "ridgelined"), "migrate"))
	key := expectSuccess(t, ridgelined(t, "key", "create", "eu", "--database-url", url))
	if list := expectSuccess(t, ridgelined(t, "key", "list", "--database-url", url)); !strings.HasSuffix(list, " eu") {
		t.Errorf("the keys are %q", list)
	}
	login := ridgelined(t, "login", "--database-url", url, "--listen", "127.0.0.1:0")
	r := realmAt(t, testenv.Addresses{LoginURL: awaitURL(t, login, "server is at"), DatabaseURL: url})
	game := func(name string) *testenv.Process {
		p := testenv.Start(t, []string{"RIDGELINE_KEY=" + key}, testenv.Program(t, "ridgelined"),
			"game", "--login", r.LoginURL, "--name", name, "--world", world)
		p.Await(t, "is running")
		return p
	}
	expectFailure(t, ridgelined(t, "game", "--login", r.LoginURL, "--key", "wrong", "--name", "x", "--world", world), "key is unknown")

	one := game("one")
	alice := r.join("Alice", r.serverID("one"))
	two := game("two")
	at := alice.walkEast(2)
	table := expectSuccess(t, ridgelined(t, "status", "--login", r.LoginURL))
	if strings.Count(table, " ms ") != 2 || !strings.Contains(table, "Servers: 2.") {
		t.Errorf("the status is\n%s", table)
	}
	alice.leave()
	testenv.Must(t, one.Process.Signal(syscall.SIGTERM))
	expectSuccess(t, one)
	if r.serverID("one") != 0 {
		t.Error("a stopped server is still listed")
	}
	r.join("Alice", r.serverID("two")).expectAt(at)

	testenv.Must(t, two.Process.Kill())
	three := game("three")
	r.join("Alice", r.serverID("three")).expectAt(at)
	if r.serverID("two") != 0 {
		t.Error("a killed server is still listed")
	}
	expectSuccess(t, ridgelined(t, "key", "revoke", "eu", "--database-url", url))
	three.Await(t, "revoked")
}

func TestFailuresNameTheirCauseInOneLine(t *testing.T) {
	t.Parallel()
	busy := testenv.Listen(t).Addr().String()
	world := testenv.RidgeFile(t)
	closed := "postgres://me:hunter2@" + startRelay(t, "127.0.0.1:0", 0, 0).address + "/db"
	lost := testenv.Write(t, t.TempDir(), "world.toml", []byte("name = 'x'\n[terrain]\nheightmap = 'gone.png'\nheight_range = 9\n"))
	for _, c := range []struct {
		words string
		args  []string
	}{
		{"address already in use", []string{"up", "--listen", busy, "--world", world}},
		{"address already in use", []string{"login", "--listen", busy}},
		{"address already in use", []string{"game", "--name", "x", "--listen", busy, "--world", world}},
		{
			"cannot connect to the database at 127.0.0.1:",
			[]string{"up", "--listen", "127.0.0.1:0", "--world", world, "--database-url", closed},
		},
		{"cannot connect to the database at 127.0.0.1:", []string{"migrate", "--database-url", closed}},
		{"must look like postgres://", []string{"migrate", "--database-url", "me:hunter2@nowhere"}},
		{"gone.png: no such file", []string{"up", "--listen", "127.0.0.1:0", "--world", lost}},
		{"cannot read the world file", []string{"game", "--name", "x", "--world", "absent.toml"}},
		{"--login is needed", []string{"game", "--name", "x", "--world", world}},
		{"unknown flag --bot", []string{"loadtest", "--bot", "3"}},
	} {
		expectFailure(t, ridgelined(t, c.args...), c.words)
	}
}

func TestLoadtestReportsAndTracesWhatBotsDecode(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	dir := t.TempDir()
	_, r := launch(t, "ridgelined", "up", dir, testenv.GeneratedFile(t, 2, 257, 60))
	expectFailure(t, ridgelined(t, "loadtest", "--data-dir", dir, "--server", "nowhere"), `there are ["local-1"]`)
	run := func(more ...string) (result loadResult) {
		args := append([]string{"loadtest", "--data-dir", dir, "--bots", "20", "--duration", "2s", "--json"}, more...)
		output := expectSuccess(t, ridgelined(t, args...))
		testenv.Must(t, json.Unmarshal([]byte(output), &result))
		allPlayed := result.Bots == 20 && result.Disconnects == 0
		measured := result.TickHz != 0 && result.InputAckP99Ms != 0
		if !allPlayed || !measured || result.BytesPerUpdate < 2 || result.BytesPerUpdate > 8 {
			t.Errorf("%v: got %s", more, output)
		}
		return result
	}
	tracePath := filepath.Join(dir, "trace")
	walk := run("--trace", tracePath)
	if crowd := run("--behaviour", "crowd", "--churn", "1", "--pumped"); crowd.KnownMean < 17 || walk.KnownMean > 12 {
		t.Errorf("a bot knows %g others in a crowd and %g when walking", crowd.KnownMean, walk.KnownMean)
	}
	if n := testenv.Query(t, r.db, "SELECT count(*) FROM accounts"); n != "0" {
		t.Errorf("%s bot accounts were left behind", n)
	}

	file, err := os.Open(tracePath)
	testenv.Must(t, err)
	defer file.Close()
	lines := 0
	known := 0
	positions := map[[3]float32]bool{}
	scanner := bufio.NewScanner(file)
	for scanner.Scan() {
		lines++
		var line traceLine
		testenv.Must(t, json.Unmarshal(scanner.Bytes(), &line))
		unknown := func(id int64) bool { return !slices.Contains(line.Knows, id) }
		if line.Knows == nil || slices.Contains(line.Knows, line.ID) || slices.ContainsFunc(line.Updated, unknown) {
			t.Fatalf("bad line: %s", scanner.Text())
		}
		known += len(line.Knows)
		positions[line.Pos] = true
	}
	mean := float64(known) / float64(lines)
	if math.Abs(mean-walk.KnownMean) > 0.001 || len(positions) < lines/2 {
		t.Errorf("the trace has %d lines at %d positions, knowing %g; the summary says %g", lines, len(positions), mean, walk.KnownMean)
	}
}
