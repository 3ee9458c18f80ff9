package app

import (
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"ridgeline/client/internal/gui"
	"ridgeline/internal/testenv"
)

var bindingsFile = flag.String("write-bindings", "", "write what layouts can bind to this file, to record a release")

// releases returns the folders of what each release wrote.
func releases(t *testing.T) []string {
	t.Helper()
	folders, err := filepath.Glob(filepath.Join(testenv.Root(), "e2e", "internal", "released", "testdata", "v*"))
	if err != nil || len(folders) == 0 {
		t.Fatalf("there are no recordings: %v", err)
	}
	return folders
}

// bindings lists all that a layout can name, each with its kind.
func bindings(s *gui.Scope) []string {
	all := slices.Concat(
		labelled("text", s.Texts),
		labelled("number", s.Numbers),
		labelled("flag", s.Flags),
		labelled("table", s.Tables),
		labelled("drawing", s.Drawings),
		labelled("slots", s.Slots),
		labelled("handler", s.Handlers),
	)
	for name, table := range s.Tables {
		for _, field := range table.Fields {
			all = append(all, "field "+name+" "+field)
		}
	}
	for _, name := range screens {
		all = append(all, "screen "+name)
	}
	slices.Sort(all)
	return all
}

func labelled[T any](kind string, values map[string]T) (names []string) {
	for name := range values {
		names = append(names, kind+" "+name)
	}
	return names
}

// A player's layout may bind what no built-in one does.
func TestAllThatAReleaseLetLayoutsBindRemains(t *testing.T) {
	today := bindings(idleApp(t).Scope)
	if *bindingsFile != "" {
		testenv.Must(t, os.WriteFile(*bindingsFile, []byte(strings.Join(today, "\n")+"\n"), 0o644))
		return
	}
	for _, release := range releases(t) {
		recorded, err := os.ReadFile(filepath.Join(release, "bindings.txt"))
		testenv.Must(t, err)
		for line := range strings.Lines(string(recorded)) {
			if binding := strings.TrimSpace(line); !slices.Contains(today, binding) {
				t.Errorf("%s had the %s", filepath.Base(release), binding)
			}
		}
	}
}

func TestLayoutsThatAReleaseExportedLoad(t *testing.T) {
	problemsOf := func(folder string) error {
		a := idleApp(t)
		testenv.Must(t, a.StartGUI(t.Context(), folder, screens))
		return a.UI.Problems()
	}
	for _, release := range releases(t) {
		exported := filepath.Join(release, "gui")
		if err := problemsOf(exported); err != nil {
			t.Errorf("%s: %v", exported, err)
		}

		// Spoiling every file shows that each is really read, and none passed over for a built-in one.
		files, err := filepath.Glob(filepath.Join(exported, "*.xml"))
		testenv.Must(t, err)
		spoilt := t.TempDir()
		for _, file := range files {
			testenv.Write(t, spoilt, filepath.Base(file), []byte("<spoilt"))
		}
		problems := problemsOf(spoilt)
		for _, file := range files {
			if problems == nil || !strings.Contains(problems.Error(), filepath.Join(spoilt, filepath.Base(file))) {
				t.Errorf("%s is no longer read", file)
			}
		}
	}
}
