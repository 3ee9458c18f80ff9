package localpg

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"runtime"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
)

func (s *Server) launch(ctx context.Context) error {
	port, err := freePort(ctx)
	if err != nil {
		return err
	}
	log, err := os.OpenFile(s.LogFile(), os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	defer log.Close()
	s.URL = s.urlAt(port)
	spawn := s.spawnChild
	if runtime.GOOS == "windows" {
		spawn = s.spawnThroughPgCtl
	}

	var process *os.Process
	started := make(chan error)
	go func() {
		runtime.LockOSThread() // Linux ties the child's life to the thread that started it
		defer close(s.exited)
		var err error
		process, err = spawn(ctx, log, listenOptions(port))
		started <- err
		if err == nil {
			_, _ = process.Wait() // the log has the reason
		}
	}()
	if err := <-started; err != nil {
		return err
	}
	return s.awaitReady(ctx, process)
}

func listenOptions(port string) []string {
	return []string{"-p", port, "-c", "listen_addresses=127.0.0.1", "-c", "unix_socket_directories="}
}

func (s *Server) spawnChild(ctx context.Context, log *os.File, options []string) (*os.Process, error) {
	cmd := s.command(context.WithoutCancel(ctx), "postgres", append([]string{"-D", s.runner.path("data")}, options...)...)
	cmd.Stdout = log
	cmd.Stderr = log
	if err := cmd.Start(); err != nil {
		return nil, fmt.Errorf("cannot start PostgreSQL: %w", err)
	}
	return cmd.Process, nil
}

// spawnThroughPgCtl is for Windows, where postgres refuses an administrator's rights and pg_ctl
// gives them up for it. There, unlike on Unix, a process that is not a child can be waited for.
func (s *Server) spawnThroughPgCtl(ctx context.Context, log *os.File, options []string) (*os.Process, error) {
	cmd := s.command(ctx, "pg_ctl", "start", "-D", s.runner.path("data"), "--silent", "--wait",
		"--timeout", fmt.Sprint(startTimeout.Seconds()), "-o", strings.Join(options, " "))
	cmd.Stdout = log // which the server inherits
	cmd.Stderr = log
	if err := cmd.Run(); err != nil {
		return nil, fmt.Errorf("PostgreSQL stopped while starting (%w): %s", err, s.logged())
	}
	h, err := s.readHolder()
	if err != nil {
		return nil, err
	}
	return os.FindProcess(h.pid)
}

func (s *Server) awaitReady(ctx context.Context, process *os.Process) error {
	const wrongPassword = "28P01"
	for {
		err := ping(ctx, s.URL)
		if err == nil {
			return nil
		}
		if refusal, ok := errors.AsType[*pgconn.PgError](err); ok && refusal.Code == wrongPassword {
			err := fmt.Errorf("%s does not hold the password of the data beside it; copy it from where that came", s.passwordPath())
			return errors.Join(err, s.shutDown())
		}
		select {
		case <-s.exited:
			return fmt.Errorf("PostgreSQL stopped while starting: %s", s.logged())
		case <-ctx.Done():
			_ = process.Kill() // it recovers from this at its next start
			<-s.exited
			return fmt.Errorf("PostgreSQL did not become ready (see %s): %w", s.LogFile(), ctx.Err())
		case <-time.After(pollInterval):
		}
	}
}

func ping(ctx context.Context, url string) error {
	ctx, cancel := context.WithTimeout(ctx, 2*time.Second)
	defer cancel()
	conn, err := pgconn.Connect(ctx, url)
	if err != nil {
		return err
	}
	return conn.Close(ctx)
}

func freePort(ctx context.Context) (string, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	return strconv.Itoa(listener.Addr().(*net.TCPAddr).Port), listener.Close()
}
