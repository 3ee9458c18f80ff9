package lan

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"os"
	"os/signal"
	"slices"
	"testing"
	"time"

	"github.com/miekg/dns"

	"ridgeline/internal/testenv"
	"ridgeline/shared/loginapi"
)

// Whatever touches the network runs as a copy of the test program on a testenv.Machine, so
// that no multicast reaches a real one. roleVariable tells the copy what to do.
const roleVariable = "LAN_TEST_ROLE"

var roles = map[string]func(argument string) error{
	"announce": announceRole,
	"find":     findRole,
	"abandon":  abandonRole,
	"ask":      askRole,
	"visit":    visitRole,
}

func TestMain(m *testing.M) {
	role, isCopy := roles[os.Getenv(roleVariable)]
	if !isCopy {
		testenv.Main(m)
		return
	}
	if err := role(os.Args[1]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// announceRole announces until it is interrupted.
func announceRole(argument string) error {
	var a Announcement
	if err := json.Unmarshal([]byte(argument), &a); err != nil {
		return err
	}
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt)
	stop, err := Announce(a)
	if err != nil {
		return err
	}
	fmt.Println("announcing")
	<-interrupts
	if err := stop(); err != nil {
		return err
	}
	fmt.Println("stopped")
	return nil
}

func findRole(string) error {
	servers, err := Find(context.Background())
	if err != nil {
		return err
	}
	return json.NewEncoder(os.Stdout).Encode(servers)
}

func abandonRole(string) error {
	ctx, cancel := context.WithTimeout(context.Background(), 50*time.Millisecond)
	defer cancel()
	_, err := Find(ctx)
	fmt.Print(err)
	return nil
}

// askRole sends one machine some rubbish, then the same question fifty times in one packet.
// It prints how many records come back.
func askRole(host string) error {
	conn, err := net.Dial("udp4", host+":5353")
	if err != nil {
		return err
	}
	defer conn.Close()
	query := new(dns.Msg).SetQuestion(serviceName, dns.TypePTR)
	query.Question = slices.Repeat(query.Question, 50)
	query.Compress = true
	question, err := query.Pack()
	if err != nil {
		return err
	}
	for _, packet := range [][]byte{[]byte("rubbish"), question} {
		if _, err := conn.Write(packet); err != nil {
			return err
		}
	}
	if err := conn.SetReadDeadline(time.Now().Add(time.Second)); err != nil {
		return err
	}
	packet := make([]byte, 65536)
	size, err := conn.Read(packet)
	if errors.Is(err, os.ErrDeadlineExceeded) {
		fmt.Print("no answer")
		return nil
	}
	var reply dns.Msg
	if err := errors.Join(err, reply.Unpack(packet[:size])); err != nil {
		return err
	}
	fmt.Print(len(reply.Answer), " records")
	return nil
}

// visitRole asks a login server for its list, as a client would.
func visitRole(url string) error {
	_, err := loginapi.Client{URL: url}.Servers(context.Background())
	return err
}

func startRole(t *testing.T, m *testenv.Machine, role, argument string) *testenv.Process {
	t.Helper()
	self, err := os.Executable()
	testenv.Must(t, err)
	// The race detector otherwise sleeps for a second as a program ends.
	return m.Start(t, []string{roleVariable + "=" + role, "GORACE=atexit_sleep_ms=0"}, self, argument)
}

// runRole returns what a role prints. It must succeed, and log nothing.
func runRole(t *testing.T, m *testenv.Machine, role, argument string) string {
	t.Helper()
	p := startRole(t, m, role, argument)
	if p.Status(t) != 0 || p.Stderr.String() != "" {
		t.Fatalf("%s failed: %s", role, &p.Stderr)
	}
	return p.Stdout.String()
}

func announce(t *testing.T, m *testenv.Machine, a Announcement) *testenv.Process {
	t.Helper()
	argument, err := json.Marshal(a)
	testenv.Must(t, err)
	p := startRole(t, m, "announce", string(argument))
	p.Await(t, "announcing")
	return p
}

// expect looks until it finds every URL, since a busy machine may answer one look late. It fails
// on finding anything else.
func expect(t *testing.T, m *testenv.Machine, urls ...string) {
	t.Helper()
	testenv.Eventually(t, fmt.Sprint("a look finds ", urls), func() bool {
		var servers []Server
		testenv.Must(t, json.Unmarshal([]byte(runRole(t, m, "find", "")), &servers))
		for _, server := range servers {
			if !slices.Contains(urls, server.URL) || server.Name != machineName() {
				t.Fatalf("found %v, want %v named %s", servers, urls, machineName())
			}
		}
		return len(servers) == len(urls)
	})
}
