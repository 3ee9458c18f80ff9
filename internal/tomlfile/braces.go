package tomlfile

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

// explainBraces says which value of a table in { braces } is of the wrong type. It returns "" if the table cannot be read at all.
func explainBraces(s setting) string {
	var line map[string]map[string]any
	if toml.Unmarshal([]byte("key = "+s.value), &line) != nil {
		return ""
	}
	return wrongWithin(line["key"], s.want, []string{s.key})
}

func wrongWithin(values map[string]any, table reflect.Type, path []string) string {
	for _, key := range slices.Sorted(maps.Keys(values)) {
		want := typeAt(table, []string{key})
		if want == nil || holds(want, values[key]) {
			continue
		}
		path = append(path, key)
		if inner, isTable := values[key].(map[string]any); isTable && formOf(want) == formTable {
			return wrongWithin(inner, want, path)
		}
		if formOf(want) == formTable {
			return strings.Join(path, ".") + " must be a table, such as { key = value }"
		}
		return strings.Join(path, ".") + " must be " + describe(want)
	}
	return ""
}

// holds reports whether a value that has been read with no type can be read as one.
func holds(t reflect.Type, value any) bool {
	written, err := toml.Marshal(map[string]any{"key": value})
	into := reflect.New(reflect.MapOf(reflect.TypeFor[string](), t))
	return err == nil && toml.Unmarshal(written, into.Interface()) == nil
}
