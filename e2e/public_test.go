//go:build unix

package e2e

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"ridgeline/internal/testenv"
	"ridgeline/shared/loginapi"
)

// freePort returns a port on loopback, for a program that cannot pick its own.
func freePort(t *testing.T) uint16 {
	t.Helper()
	listener := testenv.Listen(t)
	defer listener.Close()
	return listener.Addr().(*net.TCPAddr).AddrPort().Port()
}

// nginx serves a configuration's http section, and returns once the port answers.
func nginx(t *testing.T, port uint16, servers string) {
	t.Helper()
	dir := t.TempDir()
	const config = `daemon off; master_process off; pid nginx.pid; events {}
		http { access_log off; client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .; %s }`
	file := testenv.Write(t, dir, "nginx.conf", fmt.Appendf(nil, config, servers))
	testenv.Start(t, nil, testenv.Need(t, "nginx"), "-p", dir, "-c", file, "-e", "stderr")
	awaitPort(t, port)
}

func awaitPort(t *testing.T, port uint16) {
	t.Helper()
	testenv.Eventually(t, "the port answers", func() bool {
		conn, err := net.Dial("tcp", fmt.Sprint("127.0.0.1:", port))
		return err == nil && conn.Close() == nil
	})
}

// shippedNginx runs deploy/nginx.conf in front of a login server, and returns its URL.
func shippedNginx(t *testing.T, loginURL, cert, key string) string {
	t.Helper()
	port := freePort(t)
	nginx(t, port, strings.NewReplacer(
		"listen 443", fmt.Sprint("listen 127.0.0.1:", port),
		"/etc/letsencrypt/live/play.example.com/fullchain.pem", cert,
		"/etc/letsencrypt/live/play.example.com/privkey.pem", key,
		"http://127.0.0.1:7770", loginURL,
	).Replace(readFile(t, "deploy/nginx.conf")))
	return fmt.Sprint("https://127.0.0.1:", port)
}

// expectBotsPlay has the status and the load test go through a login server that has this certificate.
func expectBotsPlay(t *testing.T, r *realm, loginURL, cert string) {
	t.Helper()
	run := func(args ...string) string {
		env := []string{"SSL_CERT_FILE=" + cert, "DATABASE_URL=" + r.DatabaseURL, "RIDGELINE_LOGIN=" + loginURL}
		return expectSuccess(t, testenv.Start(t, env, testenv.Program(t, "ridgelined"), args...))
	}
	if list := run("status"); !strings.Contains(list, " ms  wss"+strings.TrimPrefix(loginURL, "https")+"/game/local-1") {
		t.Errorf("%s lists\n%s", loginURL, list)
	}
	if result := run("loadtest", "--bots", "3", "--duration", "1s"); !strings.Contains(result, "3 connected") {
		t.Error(result)
	}
}

func TestUpServesEverythingThroughOnePortWithTLS(t *testing.T) {
	t.Parallel()
	cert, key := certificate(t)
	p, r := up(t, []string{"RIDGELINE_TLS_CERT=" + cert, "RIDGELINE_TLS_KEY=" + key}, "--game-servers", "2")
	expectBotsPlay(t, r, strings.TrimSpace(printedURL(p.Process, "Login server:")), cert)
	r.join("Alice", r.serverID("local-2")).walkEast(1) // by local.json, which needs no certificate
}

func TestUpOffersItsPublicURLAndRefusesWhatCannotWork(t *testing.T) {
	t.Parallel()
	_, r := up(t, nil, "--public-url", "HTTPS://Play.Example/")
	servers, err := loginapi.Client{URL: r.LoginURL}.Servers(t.Context())
	if err != nil || servers[0].URL != "wss://play.example/game/local-1" {
		t.Errorf("the list is %v, %v", servers, err)
	}
	cert, key := certificate(t)
	for words, flags := range map[string][]string{
		"--public-url must be like":  {"--public-url", "play.example"},
		"with no path":               {"--public-url", "https://example.com/game"},
		"needs the name to certify":  {"--autocert"},
		"needs a public domain name": {"--autocert", "--public-url", "https://192.0.2.1"},
		"choose one":                 {"--autocert", "--tls-cert", cert, "--tls-key", key},
		"--trusted-proxies must be":  {"--trusted-proxies", "nginx"},
	} {
		expectFailure(t, ridgelined(t, append([]string{"up"}, flags...)...), words)
	}
}

func TestTheShippedNginxConfigurationCarriesPlayAndAddresses(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	cert, key := certificate(t)
	p, r := up(t, nil, "--trusted-proxies", "127.0.0.1")
	front := shippedNginx(t, r.LoginURL, cert, key)
	expectBotsPlay(t, r, front, cert)

	visitor := trusting(t, cert)
	visitor.Transport.(*http.Transport).DialContext = (&net.Dialer{LocalAddr: &net.TCPAddr{IP: net.IPv4(127, 0, 0, 9)}}).DialContext
	if status := registerThrough(t, visitor, front, "X-Forwarded-For", "192.0.2.1"); status != http.StatusCreated {
		t.Errorf("registering gave %d", status)
	}
	r.await("the visitor's own address is counted", "SELECT key = 'register 127.0.0.9/32 ' FROM throttles")
	if strings.Contains(p.Stderr.String(), "level=WARN") {
		t.Error("there were warnings")
	}
}

func TestCarelessNginxConfigurationsWorkOrAreExplained(t *testing.T) {
	t.Parallel()
	p, r := up(t, nil)
	usual, bare := freePort(t), freePort(t)
	nginx(t, usual, fmt.Sprintf(`
		server { listen 127.0.0.1:%d; location / { proxy_pass %s; proxy_set_header Host $host; } }
		server { listen 127.0.0.1:%d; location / { proxy_pass %[2]s; } }`, usual, r.LoginURL, bare))
	page := fmt.Sprint("http://127.0.0.1:", usual)
	if status := registerThrough(t, http.DefaultClient, page, "Origin", page); status != http.StatusCreated {
		t.Errorf("with Host $host, the page got %d", status)
	}
	p.Await(t, "add it to --trusted-proxies")

	page = fmt.Sprint("http://127.0.0.1:", bare)
	if status := registerThrough(t, http.DefaultClient, page, "Origin", page); status != http.StatusForbidden {
		t.Errorf("with nginx's own Host, the page got %d", status)
	}
	p.Await(t, "have the proxy pass on the Host header")
	testenv.Exec(t, r.db, "UPDATE throttles SET full_at = now() + '2 hours'")
	if status := registerThrough(t, http.DefaultClient, page, "User-Agent", "a script"); status != http.StatusTooManyRequests {
		t.Errorf("past the limit, a script got %d", status)
	}
}

func registerThrough(t *testing.T, client *http.Client, url, header, value string) (status int) {
	t.Helper()
	body := strings.NewReader(`{"name": "Visitor", "password": "secret123"}`)
	request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, url+"/v1/accounts", body)
	testenv.Must(t, err)
	request.Header.Set(header, value)
	response, err := client.Do(request)
	testenv.Must(t, err)
	defer response.Body.Close()
	return response.StatusCode
}

// trusting returns a client that believes the certificates in a file.
func trusting(t *testing.T, file string) *http.Client {
	t.Helper()
	content, err := os.ReadFile(file)
	testenv.Must(t, err)
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(content)
	return &http.Client{Transport: &http.Transport{TLSClientConfig: &tls.Config{RootCAs: roots}}, Timeout: time.Minute}
}

func fetch(t *testing.T, client *http.Client, url string) []byte {
	t.Helper()
	response, err := client.Get(url)
	testenv.Must(t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	testenv.Must(t, err)
	return body
}

// Pebble is Let's Encrypt's authority for tests. It really connects to the port to check the name.
func TestUpGetsItsCertificateFromAnAuthority(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	cert, key := certificate(t)
	address := func(port uint16) string { return fmt.Sprint("127.0.0.1:", port) }
	port := freePort(t)
	dns := freePort(t)
	acme := freePort(t)
	management := freePort(t)
	testenv.Start(t, nil, testenv.Need(t, "pebble-challtestsrv"), "-dns01", address(dns), "-management", address(freePort(t)),
		"-defaultIPv6", "", "-http01", "", "-https01", "", "-tlsalpn01", "")
	config := fmt.Appendf(nil, `{"pebble": {
		"listenAddress": %q, "managementListenAddress": %q, "certificate": %q, "privateKey": %q, "tlsPort": %d}}`,
		address(acme), address(management), cert, key, port)
	testenv.Start(t, []string{"PEBBLE_VA_NOSLEEP=1", "PEBBLE_WFE_NONCEREJECT=0"}, testenv.Need(t, "pebble"),
		"-config", testenv.Write(t, t.TempDir(), "pebble.json", config), "-dnsserver", address(dns))
	awaitPort(t, acme)
	awaitPort(t, management)

	s, _ := up(t, []string{"SSL_CERT_FILE=" + cert}, "--listen", address(port), "--public-url", "https://play.test",
		"--autocert", "--autocert-directory", "https://"+address(acme)+"/dir")
	root := fetch(t, trusting(t, cert), "https://"+address(management)+"/roots/0")
	visitor := trusting(t, testenv.Write(t, t.TempDir(), "root.pem", root))
	visitor.Transport.(*http.Transport).DialContext = func(ctx context.Context, network, _ string) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, network, address(port))
	}
	var list loginapi.ServerList
	testenv.Must(t, json.Unmarshal(fetch(t, visitor, "https://play.test/v1/servers"), &list))
	if list.Servers[0].URL != "wss://play.test/game/local-1" {
		t.Errorf("the list is %v", list)
	}
	_, err := os.Stat(filepath.Join(s.DataDir, "certificates", "play.test"))
	testenv.Must(t, err)
}

func TestTheSystemdUnitsCommandRuns(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	unit := strings.ReplaceAll(readFile(t, "deploy/ridgeline.service"), "/var/lib/ridgeline", dir)
	setting := func(name string) string {
		return regexp.MustCompile(`(?m)^` + name + `=(.*)$`).FindStringSubmatch(unit)[1]
	}
	env := []string{
		setting("Environment"),
		"RIDGELINE_LISTEN=127.0.0.1:0",
		"RIDGELINE_WORLD=" + testenv.RidgeFile(t),
		"RIDGELINE_DATABASE_URL=" + testenv.DatabaseURL(t),
	}
	testenv.Start(t, env, testenv.Program(t, "ridgelined"), strings.Fields(setting("ExecStart"))[1:]...).Await(t, "is running")
	testenv.AddressesIn(t, dir)
}

func TestABrowserPlaysThroughNginxWithTLS(t *testing.T) {
	testenv.Long(t)
	b := openBrowser(t, chromedp.Flag("ignore-certificate-errors", true))
	cert, key := certificate(t)
	r := upFromSource(t)
	awaitClient(t, r.LoginURL)
	watcher := r.join("Watcher", r.serverID("local-1"))
	watcher.walkEast(4) // out of the way
	b.play(byName(shippedNginx(t, r.LoginURL, cert, key)), r, watcher, "Alice")
}
