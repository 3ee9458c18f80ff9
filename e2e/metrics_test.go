package e2e

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"ridgeline/gameserver"
	"ridgeline/internal/testenv"
)

func get(t *testing.T, url string) (status int, body string) {
	t.Helper()
	reply, err := http.Get(url)
	testenv.Must(t, err)
	defer reply.Body.Close()
	content, err := io.ReadAll(reply.Body)
	testenv.Must(t, err)
	return reply.StatusCode, string(content)
}

func TestMetricsAreThoseThatTheDashboardAlertsAndManualName(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	up := ridgelined(t, "up", "--data-dir", dir, "--listen", "127.0.0.1:0", "--world", testenv.RidgeFile(t),
		"--game-servers", "2", "--metrics-listen", "127.0.0.1:0", "--log-format", "json")
	up.Await(t, "is running")
	addresses := testenv.AddressesIn(t, dir)
	r := realmAt(t, addresses)
	url := printedURL(up, "Metrics are at")
	r.join("Alice", r.serverID("local-1"))
	r.join("Bob", r.serverID("local-1")).walkEast(30) // over the ridge
	_, scraped := get(t, url)
	for series, least := range map[string]float64{
		`ridgeline_players{server="local-1"}`:                                    2,
		`ridgeline_logins_total{outcome="ok"}`:                                   2,
		`ridgeline_sent_bytes_total{server="local-1"}`:                           2000,
		`ridgeline_characters_total{fate="hidden",server="local-1"}`:             1,
		`ridgeline_characters_total{fate="sent",server="local-1"}`:               10,
		`ridgeline_tick_phase_seconds_total{phase="replicate",server="local-1"}`: 1e-6,
		`ridgeline_save_lag_seconds{server="local-2"}`:                           1e-6,
	} {
		_, rest, _ := strings.Cut(scraped, "\n"+series+" ")
		if value, _ := strconv.ParseFloat(strings.SplitN(rest, "\n", 2)[0], 64); value < least {
			t.Errorf("%s is %g; want at least %g", series, value, least)
		}
	}

	inRealm := ridgelined(t, "game", "--data-dir", dir, "--realm", "home", "--game", "none", "--world", testenv.RidgeFile(t),
		"--listen", "127.0.0.1:0", "--metrics-listen", "127.0.0.1:0")
	inRealm.Await(t, "is running")
	_, withBus := get(t, printedURL(inRealm, "Metrics are at"))
	scraped += withBus

	dashboard := readFile(t, "deploy/monitoring/dashboard.json")
	manual := readFile(t, "docs/monitoring.md")
	if !json.Valid([]byte(dashboard)) {
		t.Error("the dashboard is not JSON")
	}
	alerts := readFile(t, "deploy/monitoring/alerts.yml")
	metricName := regexp.MustCompile(`\b(ridgeline|process|go)_[a-z_]+`)
	for _, name := range metricName.FindAllString(dashboard+manual+alerts, -1) {
		if !regexp.MustCompile(`(?m)^(# TYPE )?` + name + `[ {]`).MatchString(scraped) {
			t.Errorf("there is no metric %s", name)
		}
	}
	for _, name := range regexp.MustCompile(`TYPE (ridgeline_\w+)`).FindAllStringSubmatch(scraped, -1) {
		if !strings.Contains(manual, name[1]) || !strings.Contains(dashboard, name[1]) {
			t.Errorf("%s is missing from the manual or the dashboard", name[1])
		}
	}

	private, _ := get(t, strings.Replace(url, "metrics", "debug/pprof/heap", 1))
	public, _ := get(t, r.LoginURL+"/debug/pprof/heap")
	if private != http.StatusOK || public != http.StatusNotFound {
		t.Errorf("pprof answers %d in private and %d in public", private, public)
	}
	if first, _, _ := strings.Cut(up.Stderr.String(), "\n"); !json.Valid([]byte(first)) {
		t.Errorf("the log starts with %q", first)
	}
}

func TestAServerStartsAgainWithTheSameRegistry(t *testing.T) {
	r := startRealm(t)
	registry := prometheus.NewRegistry()
	_, stop := r.game(gameserver.Config{Name: "a", Capacity: 10, Metrics: registry})
	r.game(gameserver.Config{Name: "b", Capacity: 20, Metrics: registry})
	stop()
	r.game(gameserver.Config{Name: "a", Capacity: 30, Metrics: registry})

	served := httptest.NewServer(promhttp.HandlerFor(registry, promhttp.HandlerOpts{}))
	defer served.Close()
	_, scraped := get(t, served.URL)
	for _, want := range []string{`ridgeline_capacity{server="a"} 30`, `ridgeline_capacity{server="b"} 20`} {
		if !strings.Contains(scraped, want) {
			t.Errorf("there is no %s in:\n%s", want, scraped)
		}
	}
}
