package check

import (
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"ridgeline/internal/testenv"
)

type service struct {
	Image                               string
	Entrypoint, Command, Volumes, Ports []string
	Environment                         map[string]string
	DependsOn                           map[string]struct{ Condition string } `json:"depends_on"`
	Healthcheck                         *struct{ Test []string }
}

func TestComposeAcceptsItsFile(t *testing.T) {
	file := filepath.Join(testenv.Root(), "docker-compose.yml")
	succeed(t, testenv.Start(t, nil, testenv.Need(t, "docker-compose"), "-f", file, "config", "--quiet"))
}

// composition runs services as processes. Each port of a container becomes a free one on loopback,
// and each volume a folder.
type composition struct {
	*testing.T
	services  map[string]service
	volumes   string
	network   []string          // pairs of a service's address and what stands for it
	published map[string]string // likewise for the host's ports
	started   map[string]bool
}

func (c *composition) up(name string) {
	s := c.services[name]
	if c.started[name] {
		return
	}
	c.started[name] = true
	for _, needed := range slices.Sorted(maps.Keys(s.DependsOn)) {
		waitsForHealth := s.DependsOn[needed].Condition == "service_healthy"
		hasHealthcheck := c.services[needed].Healthcheck != nil
		if waitsForHealth != hasHealthcheck {
			c.Fatalf("%s waits for %s to be %v", name, needed, s.DependsOn[needed])
		}
		c.up(needed)
	}
	view := c.viewOf(name)
	if strings.HasPrefix(s.Image, "postgres:") {
		password, err := os.ReadFile(view.Replace(s.Environment["POSTGRES_PASSWORD_FILE"]))
		testenv.Must(c, err)
		if len(password) < 32 {
			c.Fatalf("the password is %q", password)
		}
		host := ownedDatabase(c.T, s.Environment["POSTGRES_DB"], s.Environment["POSTGRES_USER"], string(password))
		c.network = append(c.network, name+":5432", host)
		return
	}
	var env []string
	for key, value := range s.Environment {
		env = append(env, key+"="+view.Replace(value))
	}
	if s.Entrypoint == nil {
		s.Entrypoint = []string{testenv.Program(c, "ridgelined")}
	}
	p := testenv.Start(c, env, s.Entrypoint[0], append(s.Entrypoint[1:], replaced(view, s.Command)...)...)
	if s.Healthcheck == nil {
		succeed(c.T, p)
		return
	}
	p.Await(c, "server ")
	testenv.Eventually(c, name+" is healthy", func() bool {
		return testenv.Start(c, nil, testenv.Need(c, s.Healthcheck.Test[1]), replaced(view, s.Healthcheck.Test[2:])...).Status(c) == 0
	})
}

// viewOf returns how a service sees the world: only its own volumes, and others by their names.
func (c *composition) viewOf(name string) *strings.Replacer {
	s := c.services[name]
	view := slices.Concat(c.network, []string{"0.0.0.0:9100", "127.0.0.1:0"})
	for _, volume := range s.Volumes {
		parts := strings.Split(volume, ":")
		testenv.Must(c, os.MkdirAll(filepath.Join(c.volumes, parts[0]), 0o700))
		view = append(view, parts[1], filepath.Join(c.volumes, parts[0]))
	}
	for _, port := range s.Ports {
		parts := strings.Split(port, ":")
		address := freeAddress(c.T)
		view = append(view, "0.0.0.0:"+parts[2], address, "127.0.0.1:"+parts[2], address, "localhost:"+parts[1], address)
		c.network = append(c.network, name+":"+parts[2], address)
		c.published[parts[1]] = address
	}
	return strings.NewReplacer(view...)
}

func TestComposesCommandsMakeAGameThatTheHostCanPlay(t *testing.T) {
	t.Parallel()
	text := regexp.MustCompile(`\$\{\w+:-(.*?)\}`).ReplaceAllString(readFile(t, "docker-compose.yml"), "$1")
	var file struct{ Services map[string]service }
	testenv.Must(t, yaml.Unmarshal([]byte(strings.ReplaceAll(text, "$$", "$")), &file))
	c := &composition{T: t, services: file.Services, volumes: t.TempDir(), published: map[string]string{}, started: map[string]bool{}}
	for _, name := range slices.Sorted(maps.Keys(c.services)) {
		c.up(name)
	}
	for _, name := range []string{"secrets", "add-key"} { // as on a second `docker compose up`
		c.started[name] = false
		c.up(name)
	}
	alice, servers := player(t, "http://"+c.published["7770"], 3)
	for _, server := range servers {
		if !slices.Contains(slices.Collect(maps.Values(c.published)), strings.TrimPrefix(server.URL, "ws://")) {
			t.Fatalf("%s is not at the port that it publishes", server.URL)
		}
		walk(t, alice, server)
	}
}
