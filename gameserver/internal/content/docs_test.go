package content

import (
	"maps"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"ridgeline/internal/panel"
	"ridgeline/internal/stock"
)

// section returns what docs/content.md has under a heading.
func section(t *testing.T, heading string) string {
	t.Helper()
	page, err := os.ReadFile("../../../docs/content.md")
	if err != nil {
		t.Fatal(err)
	}
	_, after, found := strings.Cut(strings.ReplaceAll(string(page), "\r", ""), "\n## "+heading+"\n")
	if !found {
		t.Fatalf("there is no heading %s", heading)
	}
	text, _, _ := strings.Cut(after, "\n## ")
	return text
}

var quoted = regexp.MustCompile("`([a-z_-]+)`")

// quotedIn returns the names in one column of a section's tables, sorted.
func quotedIn(text string, column int) (names []string) {
	for line := range strings.Lines(text) {
		if !strings.HasPrefix(line, "|") {
			continue
		}
		for _, found := range quoted.FindAllStringSubmatch(strings.Split(line, "|")[column], -1) {
			names = append(names, found[1])
		}
	}
	slices.Sort(names)
	return names
}

func TestTheReferenceHasEveryKeyAndNoOther(t *testing.T) {
	for heading, table := range map[string]reflect.Type{
		"`[game]`":               reflect.TypeFor[Game](),
		"`[[game.column]]`":      reflect.TypeFor[Column](),
		"`[character]`":          reflect.TypeFor[Character](),
		"`[kind.NAME]`":          reflect.TypeFor[Kind](),
		"`[kind.NAME.gather]`":   reflect.TypeFor[Gather](),
		"`[kind.NAME.grows]`":    reflect.TypeFor[Grows](),
		"`[kind.NAME.creature]`": reflect.TypeFor[Creature](),
		"`[kind.NAME.shop]`":     reflect.TypeFor[Shop](),
		"`[recipe.NAME]`":        reflect.TypeFor[Recipe](),
		"`[action.NAME]`":        reflect.TypeFor[Action](),
		"`[model.NAME]`":         reflect.TypeFor[Model](),
		"`[look.NAME]`":          reflect.TypeFor[Look](),
		"Fields":                 reflect.TypeFor[Field](),
	} {
		var keys []string
		for _, field := range reflect.VisibleFields(table) {
			if key := field.Tag.Get("toml"); key != "" && key != "-" {
				keys = append(keys, key)
			}
		}
		slices.Sort(keys)
		if listed := quotedIn(section(t, heading), 1); !slices.Equal(listed, keys) {
			t.Errorf("%s lists %v; its keys are %v", heading, listed, keys)
		}
	}
}

func TestTheReferenceHasEveryModelAndElement(t *testing.T) {
	models := slices.Sorted(maps.Keys(stock.Models))
	if listed := quotedIn(section(t, "Models"), 2); !slices.Equal(listed, models) {
		t.Errorf("it lists %v; the models are %v", listed, models)
	}
	for element := range panel.Elements {
		if !strings.Contains(section(t, "Panels"), "`"+element+"`") {
			t.Errorf("it lacks <%s>", element)
		}
	}
}

func TestTheReferencesExamplesLoad(t *testing.T) {
	example := func(heading, language string) *fstest.MapFile {
		_, after, _ := strings.Cut(section(t, heading), "```"+language+"\n")
		text, _, _ := strings.Cut(after, "```")
		return &fstest.MapFile{Data: []byte(text)}
	}
	c := load(t, fstest.MapFS{
		"game.toml":    example("The folder", "toml"),
		"fields.toml":  example("Fields", "toml"),
		"actions.toml": {Data: []byte("[action.donate]")},
		"panels/p.xml": example("Panels", "xml"),
	})
	if len(c.Kinds) != 3 || len(c.Character.Fields) != 2 || len(c.Catalogue.Panels) != 1 {
		t.Errorf("got %+v", c.Catalogue)
	}
}
