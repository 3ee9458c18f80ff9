package localpg

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strings"
)

var (
	// logPrefix is the time and process id that start each line of PostgreSQL's log, and what initdb put before them.
	logPrefix = regexp.MustCompile(`(?m)^.*?\d{4}-\d\d-\S+ \S+ \S+ \[\d+\] `)
	// graveLine says why a program stopped. Other lines after it tell of its clearing up.
	graveLine = regexp.MustCompile(`^(?:PANIC|FATAL|\w+: error):`)
	// aftermath is what clients are told while the server comes or goes.
	aftermath = regexp.MustCompile(`^FATAL:\s+(?:the database system is|terminating connection|connection to client|password auth)`)
)

// reason returns, as one line, the part of a program's output that says why it failed.
func (s *Server) reason(output []byte, exit error) string {
	text := logPrefix.ReplaceAllString(strings.TrimSpace(string(output)), "")
	text = strings.ReplaceAll(text, s.runner.path(""), s.runner.home)
	if text == "" {
		return fmt.Sprint(exit)
	}
	lines := strings.Split(text, "\n")
	start := max(len(lines)-3, 0)
	end := len(lines)
	for i, line := range lines {
		if !graveLine.MatchString(line) || aftermath.MatchString(line) {
			continue
		}
		start = i
		end = i + 1
		if saysDiskIsFull(line) { // whatever fails next fails because of that
			break
		}
	}
	for end < len(lines) && (strings.HasPrefix(lines[end], "DETAIL:") || strings.HasPrefix(lines[end], "HINT:")) {
		end++
	}
	return strings.Join(strings.Fields(strings.Join(lines[start:end], "; ")), " ")
}

// logged returns why the log says that PostgreSQL stopped.
func (s *Server) logged() string {
	const tail = 16 << 10
	var output []byte
	if log, err := os.Open(s.LogFile()); err == nil {
		defer log.Close()
		if info, err := log.Stat(); err == nil {
			output = make([]byte, min(info.Size(), tail))
			_, _ = log.ReadAt(output, info.Size()-int64(len(output))) // any part of it will do
		}
	}
	return s.reason(output, errors.New("it logged nothing"))
}

// Failure says why PostgreSQL stopped by itself, once [Server.Exited] is closed.
func (s *Server) Failure() error {
	return s.withRemedy(fmt.Errorf("the local PostgreSQL has stopped (see %s): %s", s.LogFile(), s.logged()))
}

// withRemedy adds what to do about an error, if it is of a known kind.
func (s *Server) withRemedy(err error) error {
	text := strings.ToLower(err.Error())
	unprivileged := runtime.GOOS != "windows" && os.Geteuid() != 0
	switch {
	case saysDiskIsFull(text) || !s.hasRoom(): // a full disk may not even take the log
		return fmt.Errorf("the disk that holds %s is full; free at least 100 MB on it, and start again (%w)", s.dir, err)
	case containsAny(text, "permission denied", "wrong ownership") && unprivileged:
		const advice = "if another account made or copied the data, take it over with: sudo chown -R"
		return fmt.Errorf("%w; %s %d %q", err, advice, os.Geteuid(), s.dir)
	case strings.Contains(text, pidFile+`" already exists`):
		return fmt.Errorf("%w; if that process is a PostgreSQL, stop it, and if it is not, delete %s", err, s.pidPath())
	}
	return err
}

func containsAny(text string, phrases ...string) bool {
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(text, phrase) })
}

func saysDiskIsFull(text string) bool {
	text = strings.ToLower(text)
	lacksMemory := containsAny(text, "shared memory", "semaphore") // for which the kernel has the same words
	return containsAny(text, "no space left", "wrote only", "quota exceeded", "not enough space") && !lacksMemory
}

// hasRoom is false only if the folder takes a new file but not its content.
func (s *Server) hasRoom() bool {
	probe, err := os.CreateTemp(s.dir, "probe-")
	if err != nil {
		return true
	}
	defer os.Remove(probe.Name())
	_, err = probe.Write(make([]byte, 1<<20))
	return errors.Join(err, probe.Close()) == nil
}
