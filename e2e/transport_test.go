package e2e

import (
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"net/http/httptest"
	"net/url"
	"os"
	"strings"
	"testing"

	"ridgeline/internal/testenv"
	"ridgeline/shared/protocol"
)

// certificate writes net/http's certificate for loopback, and its key.
func certificate(t *testing.T) (cert, key string) {
	t.Helper()
	server := httptest.NewTLSServer(nil)
	defer server.Close()
	private, err := x509.MarshalPKCS8PrivateKey(server.TLS.Certificates[0].PrivateKey)
	testenv.Must(t, err)
	write := func(name, kind string, content []byte) string {
		return testenv.Write(t, t.TempDir(), name, pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: content}))
	}
	return write("cert.pem", "CERTIFICATE", server.Certificate().Raw), write("key.pem", "PRIVATE KEY", private)
}

func TestBothServersSpeakTLS(t *testing.T) {
	t.Parallel()
	cert, key := certificate(t)
	database := testenv.DatabaseURL(t)
	env := []string{"SSL_CERT_FILE=" + cert, "RIDGELINE_TLS_CERT=" + cert, "RIDGELINE_TLS_KEY=" + key, "DATABASE_URL=" + database}
	run := func(args ...string) *testenv.Process {
		return testenv.Start(t, env, testenv.Program(t, "ridgelined"), args...)
	}
	expectFailure(t, run("login", "--tls-key", cert), "cannot load --tls-cert")
	login := awaitURL(t, run("login", "--listen", "127.0.0.1:0"), "server is at")
	serverKey := expectSuccess(t, run("key", "create", "k"))
	run("game", "--name", "a", "--login", login, "--world", testenv.RidgeFile(t), "--key", serverKey).Await(t, "is running")
	list := expectSuccess(t, run("status", "--login", login))
	if !strings.HasPrefix(login, "https://") || !strings.Contains(list, " ms  wss://") {
		t.Errorf("%s lists %s", login, list)
	}
	result := expectSuccess(t, run("loadtest", "--login", login, "--bots", "3", "--duration", "1s"))
	if !strings.Contains(result, "3 connected") {
		t.Error(result)
	}
	expectFailure(t, ridgelined(t, "status", "--login", login), "certificate")
}

func TestEverythingWorksBehindPgBouncerInTransactionMode(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	database, err := url.Parse(testenv.DatabaseURL(t))
	testenv.Must(t, err)
	free := testenv.Listen(t)
	free.Close()
	secret, _ := database.User.Password()
	// Few connections, handed out in turn, so that nothing left in a session is found again.
	args := []string{testenv.Write(t, t.TempDir(), "pgbouncer.ini", fmt.Appendf(nil, `[databases]
* = host=127.0.0.1 port=%s user=%s password=%s
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = %s
unix_socket_dir =
auth_type = any
pool_mode = transaction
default_pool_size = 4
server_round_robin = 1
`, database.Port(), database.User.Username(), secret, strings.TrimPrefix(free.Addr().String(), "127.0.0.1:")))}
	if os.Geteuid() == 0 {
		args = append(args, "--user", "nobody")
	}
	testenv.Start(t, nil, testenv.Need(t, "pgbouncer"), args...).Await(t, "process up")
	database.Host = free.Addr().String()

	rival := ridgelined(t, "migrate", "--database-url", database.String())
	dir := t.TempDir()
	up := ridgelined(t, "up", "--data-dir", dir, "--listen", "127.0.0.1:0", "--world", testenv.RidgeFile(t),
		"--game-servers", "2", "--database-url", database.String())
	up.Await(t, "is running")
	expectSuccess(t, rival)
	expectFailure(t, ridgelined(t, "backup", dir, "--data-dir", dir), "a pooler in transaction mode")
	addresses := testenv.AddressesIn(t, dir)
	r := realmAt(t, addresses)
	expectSuccess(t, ridgelined(t, "loadtest", "--data-dir", dir, "--bots", "10", "--duration", "1s", "--behaviour", "crowd"))
	at := r.join("Alice", r.serverID("local-1")).walkEast(2)
	alice := r.join("Alice", r.serverID("local-2"))
	alice.expectAt(at)
	expectSuccess(t, ridgelined(t, "account", "ban", "Alice", "pooled", "--data-dir", dir))
	alice.expectEnd(protocol.CodeBanned, "pooled")
	interrupt(t, up)
	if strings.Contains(up.Stderr.String(), "error=") {
		t.Error("there were errors")
	}
}
