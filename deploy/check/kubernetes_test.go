package check

import (
	"crypto/rand"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"slices"
	"strings"
	"testing"

	apps "k8s.io/api/apps/v1"
	batch "k8s.io/api/batch/v1"
	core "k8s.io/api/core/v1"
	networking "k8s.io/api/networking/v1"
	policy "k8s.io/api/policy/v1"
	meta "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/intstr"

	"ridgeline/internal/testenv"
)

func all[T runtime.Object](objects []runtime.Object) (found []T) {
	for _, object := range objects {
		if wanted, ok := object.(T); ok {
			found = append(found, wanted)
		}
	}
	return found
}

// named returns the object whose name starts so, since a generated one ends in a hash.
func named[T interface {
	runtime.Object
	GetName() string
}](t *testing.T, objects []runtime.Object, name string) T {
	t.Helper()
	found := all[T](objects)
	i := slices.IndexFunc(found, func(object T) bool { return strings.HasPrefix(object.GetName(), name) })
	if i < 0 {
		t.Fatalf("there is no %s", name)
	}
	return found[i]
}

// cluster runs pods as processes.
type cluster struct {
	*testing.T
	objects  []runtime.Object
	settings *core.ConfigMap
	secret   *core.Secret
	network  []string // pairs of an address and what stands for it
	pods     []pod
}

type pod struct {
	labels labels.Set
	ports  map[string]string // addresses, by the port's name
}

func (c *cluster) environment(name string, container core.Container) map[string]string {
	env := map[string]string{}
	for _, from := range container.EnvFrom {
		if from.ConfigMapRef.Name == c.settings.Name {
			maps.Copy(env, c.settings.Data)
		}
	}
	for _, v := range container.Env {
		from := v.ValueFrom
		switch {
		case from == nil:
			env[v.Name] = expanding(env).Replace(v.Value)
		case from.FieldRef != nil && from.FieldRef.FieldPath == "metadata.name":
			env[v.Name] = name
		case from.SecretKeyRef != nil && from.SecretKeyRef.Name == c.secret.Name:
			env[v.Name] = c.secret.StringData[from.SecretKeyRef.Key]
		}
	}
	return env
}

// expanding replaces each $(NAME).
func expanding(env map[string]string) *strings.Replacer {
	var pairs []string
	for key, value := range env {
		pairs = append(pairs, "$("+key+")", value)
	}
	return strings.NewReplacer(pairs...)
}

// mount writes out a container's ConfigMaps, and returns pairs of a path in it and what stands for that.
func (c *cluster) mount(spec core.PodSpec, container core.Container, network *strings.Replacer) (view []string) {
	for _, mount := range container.VolumeMounts {
		i := slices.IndexFunc(spec.Volumes, func(v core.Volume) bool { return v.Name == mount.Name })
		dir := c.TempDir()
		for file, content := range named[*core.ConfigMap](c.T, c.objects, spec.Volumes[i].ConfigMap.Name).Data {
			testenv.Write(c, dir, file, []byte(network.Replace(content)))
		}
		view = append(view, mount.MountPath, dir)
	}
	return view
}

// run waits until each container has finished or, if it has ports, answers its probes.
func (c *cluster) run(name string, template core.PodTemplateSpec) {
	p := pod{labels.Merge(template.Labels, labels.Set{apps.StatefulSetPodNameLabel: name}), map[string]string{}}
	for _, container := range slices.Concat(template.Spec.InitContainers, template.Spec.Containers) {
		var view, env []string
		for _, port := range container.Ports {
			p.ports[port.Name] = freeAddress(c.T)
			view = append(view, fmt.Sprint("0.0.0.0:", port.ContainerPort), p.ports[port.Name])
		}
		network := strings.NewReplacer(append(view, c.network...)...)
		variables := c.environment(name, container)
		for key, value := range variables {
			env = append(env, key+"="+network.Replace(value))
		}
		hasResources := !container.Resources.Requests.Cpu().IsZero() && !container.Resources.Limits.Memory().IsZero()
		if !hasResources || !*template.Spec.SecurityContext.RunAsNonRoot {
			c.Errorf("%s needs resources, and a user other than root", container.Name)
		}
		args := replaced(network, replaced(expanding(variables), container.Args))
		args = replaced(strings.NewReplacer(c.mount(template.Spec, container, network)...), args)
		program := testenv.Program(c, "ridgelined")
		if container.Command != nil {
			program = testenv.Need(c, container.Command[0])
		}
		process := testenv.Start(c, env, program, args...)
		if container.Ports == nil {
			succeed(c.T, process)
			continue
		}
		process.Await(c, "erver ") // NATS has a capital
		c.probe(name, p, container)
	}
	c.pods = append(c.pods, p)
}

func (c *cluster) probe(name string, p pod, container core.Container) {
	probes := []*core.Probe{container.LivenessProbe, container.ReadinessProbe}
	if container.Command == nil { // one of ours
		scrape := &core.HTTPGetAction{Path: "/metrics", Port: intstr.FromString("metrics")}
		probes = append(probes, container.StartupProbe, &core.Probe{ProbeHandler: core.ProbeHandler{HTTPGet: scrape}})
	}
	for _, probe := range probes {
		testenv.Eventually(c, name+" answers "+probe.HTTPGet.Path, func() bool {
			reply, err := http.Get("http://" + p.ports[probe.HTTPGet.Port.StrVal] + probe.HTTPGet.Path)
			return err == nil && reply.Body.Close() == nil && reply.StatusCode == http.StatusOK
		})
	}
}

// endpoints returns the pods' addresses behind a port of a Service.
func (c *cluster) endpoints(service, portName string) (addresses []string) {
	for _, s := range all[*core.Service](c.objects) {
		for _, port := range s.Spec.Ports {
			for _, p := range c.pods {
				if s.Name == service && port.Name == portName && labels.SelectorFromSet(s.Spec.Selector).Matches(p.labels) {
					addresses = append(addresses, p.ports[port.TargetPort.StrVal])
					c.network = append(c.network, fmt.Sprint(s.Name, ":", port.Port), addresses[0])
				}
			}
		}
	}
	if len(addresses) == 0 {
		c.Fatalf("nothing is behind port %s of the Service %s", portName, service)
	}
	return addresses
}

func TestTheManifestsCommandsMakeAGameThatCanBePlayedThroughTheIngress(t *testing.T) {
	t.Parallel()
	playOnCluster(t, "matches", nil)
}

func TestARealmIsScaledByItsReplicasAlone(t *testing.T) {
	t.Parallel()
	c := playOnCluster(t, "realm", strings.NewReplacer(
		"#RIDGELINE_REALM", "RIDGELINE_REALM",
		"name: ridgeline-game\nspec:\n  replicas: 2", "name: ridgeline-game\nspec:\n  replicas: 3",
	))
	expectOnBus(t, c.pods[1].ports["health"], 3, 0) // the first pod was the Job's
}

// playOnCluster applies the manifests after an edit, and walks on each game server.
func playOnCluster(t *testing.T, database string, edit *strings.Replacer) *cluster {
	objects := manifests(t, edit)
	routes := http.NewServeMux()
	ingress := httptest.NewServer(routes)
	t.Cleanup(ingress.Close)
	c := &cluster{T: t, objects: objects, settings: named[*core.ConfigMap](t, objects, "ridgeline"), secret: all[*core.Secret](objects)[0]}
	for key := range c.secret.StringData {
		c.secret.StringData[key] = "1" + rand.Text() + rand.Text() // unquoted, NATS would take it for a number
	}
	address := ownedDatabase(t, database, database, "secret")
	c.secret.StringData["database-url"] = fmt.Sprintf("postgres://%s:secret@%s/%[1]s", database, address)

	job := all[*batch.Job](objects)[0]
	logins := all[*apps.Deployment](objects)[0]
	bus := named[*apps.StatefulSet](t, objects, "ridgeline-nats")
	games := named[*apps.StatefulSet](t, objects, "ridgeline-game")
	c.run(job.Name, job.Spec.Template)
	c.run(bus.Name+"-0", bus.Spec.Template)
	c.endpoints(bus.Name, "nats")
	for i := range *logins.Spec.Replicas {
		c.run(fmt.Sprint(logins.Name, "-", i), logins.Spec.Template)
	}
	c.endpoints(logins.Name, "http")
	for i := range *games.Spec.Replicas {
		c.run(fmt.Sprint(games.Name, "-", i), games.Spec.Template)
	}
	for _, path := range all[*networking.Ingress](objects)[0].Spec.Rules[0].HTTP.Paths {
		behind := c.endpoints(path.Backend.Service.Name, path.Backend.Service.Port.Name)
		routes.Handle(path.Path, httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: behind[len(behind)-1]}))
	}
	alice, servers := player(t, ingress.URL, int(*games.Spec.Replicas))
	for _, server := range servers {
		if !strings.HasPrefix(server.URL, strings.Replace(ingress.URL, "http", "ws", 1)+"/") {
			t.Fatalf("%s is not behind the ingress", server.URL)
		}
		walk(t, alice, server)
	}

	selectors := []*meta.LabelSelector{bus.Spec.Selector, logins.Spec.Selector, games.Spec.Selector}
	for _, budget := range all[*policy.PodDisruptionBudget](objects) {
		selectors = append(selectors, budget.Spec.Selector)
	}
	for _, selector := range selectors {
		matches := func(p pod) bool { return labels.SelectorFromSet(selector.MatchLabels).Matches(p.labels) }
		if len(selectors) != 5 || !slices.ContainsFunc(c.pods, matches) {
			t.Errorf("of %d selectors, %v matches no pod", len(selectors), selector)
		}
	}
	return c
}
