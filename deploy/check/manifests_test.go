package check

import (
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	apps "k8s.io/api/apps/v1"
	batch "k8s.io/api/batch/v1"
	core "k8s.io/api/core/v1"
	networking "k8s.io/api/networking/v1"
	policy "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/kyaml/filesys"

	"ridgeline/internal/testenv"
)

// manifests renders the base as `kubectl apply -k` does, after an edit if there is one, and adds the
// example Secret. It decodes strictly: an unknown or misspelt field is an error.
func manifests(t *testing.T, edit *strings.Replacer) (objects []runtime.Object) {
	t.Helper()
	files := filesys.MakeFsInMemory()
	paths, err := filepath.Glob(filepath.Join(testenv.Root(), "deploy", "*.*"))
	testenv.Must(t, err)
	for _, path := range paths {
		name := filepath.Base(path)
		content := readFile(t, "deploy", name)
		if edit != nil {
			content = edit.Replace(content)
		}
		testenv.Must(t, files.WriteFile("/"+name, []byte(content)))
		isManifest := filepath.Ext(name) == ".yaml" && name != "kustomization.yaml"
		if isManifest && !strings.Contains(readFile(t, "deploy", "kustomization.yaml"), name) {
			t.Errorf("the base does not mention %s", name)
		}
	}
	base, err := krusty.MakeKustomizer(krusty.MakeDefaultOptions()).Run(files, "/")
	testenv.Must(t, err)
	rendered, err := base.AsYaml()
	testenv.Must(t, err)

	scheme := runtime.NewScheme()
	kinds := runtime.NewSchemeBuilder(apps.AddToScheme, batch.AddToScheme, core.AddToScheme, networking.AddToScheme, policy.AddToScheme)
	testenv.Must(t, kinds.AddToScheme(scheme))
	decoder := serializer.NewCodecFactory(scheme, serializer.EnableStrict).UniversalDeserializer()
	for document := range strings.SplitSeq(string(rendered)+"---\n"+readFile(t, "deploy", "secret.example.yaml"), "\n---\n") {
		object, _, err := decoder.Decode([]byte(document), nil, nil)
		if err != nil {
			t.Fatalf("%v, in:\n%s", err, document)
		}
		objects = append(objects, object)
	}
	return objects
}

func TestAnEditToTheSettingsReachesTheIngressAndReplacesTheServers(t *testing.T) {
	before := manifests(t, nil)
	after := manifests(t, strings.NewReplacer("=play.example.com", "=games.test", "INGRESS_CLASS=nginx", "INGRESS_CLASS=traefik"))

	ingress := all[*networking.Ingress](after)[0].Spec
	if *ingress.IngressClassName != "traefik" || ingress.Rules[0].Host != "games.test" || ingress.TLS[0].Hosts[0] != "games.test" {
		t.Errorf("the Ingress is %v", ingress.String())
	}
	if reflect.DeepEqual(all[*apps.Deployment](before)[0].Spec.Template, all[*apps.Deployment](after)[0].Spec.Template) {
		t.Error("the login servers would not restart")
	}
	games := func(objects []runtime.Object) core.PodTemplateSpec {
		return named[*apps.StatefulSet](t, objects, "ridgeline-game").Spec.Template
	}
	if reflect.DeepEqual(games(before), games(after)) {
		t.Error("the game servers would not restart")
	}
	if !reflect.DeepEqual(all[*batch.Job](before), all[*batch.Job](after)) {
		t.Error("the Job would change, which a cluster refuses")
	}
}
