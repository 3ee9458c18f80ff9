package check

import (
	"maps"
	"net/url"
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
	Image                                       string
	Entrypoint, Command, Volumes, Ports, Expose []string
	Deploy                                      struct{ Replicas int }
	Environment                                 map[string]string
	DependsOn                                   map[string]struct{ Condition string } `json:"depends_on"`
	Healthcheck                                 *struct{ Test []string }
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
	for range max(s.Deploy.Replicas, 1) {
		c.run(name)
	}
}

// run starts one container of a service.
func (c *composition) run(name string) {
	s := c.services[name]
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
	if strings.HasPrefix(s.Image, "nats:") {
		env = append(env, "PATH="+filepath.Dir(testenv.Need(c, "nats-server"))+":"+os.Getenv("PATH"))
	}
	if s.Entrypoint == nil {
		s.Entrypoint = []string{testenv.Program(c, "ridgelined")}
	}
	p := testenv.Start(c, env, s.Entrypoint[0], append(s.Entrypoint[1:], replaced(view, s.Command)...)...)
	if s.Healthcheck == nil {
		succeed(c.T, p)
		return
	}
	p.Await(c, "erver ") // NATS has a capital
	testenv.Eventually(c, name+" is healthy", func() bool {
		return testenv.Start(c, nil, testenv.Need(c, s.Healthcheck.Test[1]), replaced(view, s.Healthcheck.Test[2:])...).Status(c) == 0
	})
}

// viewOf returns how a service sees the world: only its own volumes, and others by their names.
func (c *composition) viewOf(name string) *strings.Replacer {
	s := c.services[name]
	view := slices.Concat(c.network, []string{"0.0.0.0:9100", "127.0.0.1:0"})
	for _, port := range s.Ports {
		parts := strings.Split(port, ":")
		address := freeAddress(c.T)
		view = append(view, "0.0.0.0:"+parts[2], address, "127.0.0.1:"+parts[2], address, "localhost:"+parts[1], address)
		c.network = append(c.network, name+":"+parts[2], address)
		c.published[parts[1]] = address
	}
	for _, port := range s.Expose {
		address := freeAddress(c.T)
		view = append(view, "0.0.0.0:"+port, address, "127.0.0.1:"+port, address)
		c.network = append(c.network, name+":"+port, address)
	}
	for _, volume := range s.Volumes {
		parts := strings.Split(volume, ":")
		source := filepath.Join(c.volumes, parts[0])
		if strings.HasPrefix(parts[0], "./") {
			content := strings.NewReplacer(view...).Replace(readFile(c.T, parts[0]))
			source = testenv.Write(c, c.TempDir(), "mounted", []byte(content))
		} else {
			testenv.Must(c, os.MkdirAll(source, 0o700))
		}
		view = append(view, parts[1], source)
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
	c.run("homestead") // as --scale does
	alice, servers := player(t, "http://"+c.published["7770"], 5)
	for _, server := range servers {
		u, err := url.Parse(server.URL)
		testenv.Must(t, err)
		if !slices.Contains(slices.Collect(maps.Values(c.published)), u.Host) {
			t.Fatalf("%s is not at a port that is published", server.URL)
		}
		walk(t, alice, server)
	}
	expectOnBus(t, c.viewOf("login").Replace("nats:8222"), 3, 2)
}
