package content

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"ridgeline/internal/spelling"
	"ridgeline/internal/tomlfile"
	"ridgeline/shared/protocol"
)

// table is a place in a TOML file, for checking the keys that are there.
type table struct {
	loader   *loader
	document *tomlfile.Document
	file     string
	key      string // such as kind.wood, or "" for the whole file
}

// path returns the whole key of one of its own, or for "" that of the table.
func (t table) path(key string) string {
	if t.key == "" || key == "" {
		return t.key + key
	}
	return t.key + "." + key
}

func (t table) within(key string) table {
	t.key = t.path(key)
	return t
}

func (t table) line(key string) int { return t.document.Line(t.path(key)) }

func (t table) has(key string) bool { return t.line(key) > 0 }

func (t table) fail(key, format string, args ...any) {
	path := t.path(key)
	t.document.Complain(tomlfile.At(path, fmt.Errorf("%s: %s", printable(path), fmt.Sprintf(format, args...))))
}

// printable keeps a key that someone made up to one short line.
func printable(key string) string {
	const longest = 120
	if len(key) > longest || strings.ContainsFunc(key, unicode.IsControl) {
		return fmt.Sprintf("%.*q", longest, key)
	}
	return key
}

// number checks that a value is from least to most, or sets it to the usual one if it was not given.
func number[N int | float32 | float64](t table, key string, value *N, usual, least, most N) {
	if !t.has(key) {
		*value = usual
		return
	}
	inRange := *value >= least && *value <= most // and so not NaN
	if !inRange {
		t.fail(key, "must be from %.9g to %.9g, not %v", asTyped(least), asTyped(most), *value)
		*value = usual
	}
}

// asTyped drops the digits that a float32 gains when it is widened.
func asTyped[N int | float32 | float64](n N) (wide float64) {
	_, _ = fmt.Sscan(fmt.Sprint(n), &wide)
	return wide
}

var validName = regexp.MustCompile(`^[a-z0-9][a-z0-9_-]*$`)

// name checks a name that the author has chosen.
func (t table) name(key, name string) {
	if problem := nameProblem(name); problem != "" {
		t.fail(key, "%s", problem)
	}
}

func nameProblem(name string) string {
	if len(name) <= maxNameBytes && validName.MatchString(name) {
		return ""
	}
	problem := fmt.Sprintf("the name %.60q must be 1 to %d lower-case letters, digits, - and _", name, maxNameBytes)
	mended := strings.ToLower(strings.Join(strings.Fields(strings.ReplaceAll(name, ".", " ")), "-"))
	if len(mended) <= maxNameBytes && validName.MatchString(mended) {
		problem += fmt.Sprintf("; try %q", mended)
	}
	return problem
}

// title checks a short text of one line, or makes one from a name if there is none.
func (t table) title(title *string, name string) {
	if strings.TrimSpace(*title) == "" && name != "" {
		words := strings.NewReplacer("-", " ", "_", " ").Replace(name)
		*title = strings.ToUpper(words[:1]) + words[1:]
		return
	}
	if len(*title) > maxTitleBytes || strings.ContainsFunc(*title, unicode.IsControl) {
		t.fail("title", "must be one line of at most %d bytes", maxTitleBytes)
	}
}

// text checks a longer text, and gives it the same line endings however the file was saved.
func (t table) text(key string, text *string) {
	*text = strings.ReplaceAll(*text, "\r\n", "\n")
	if len(*text) > maxTextBytes {
		t.fail(key, "is %d bytes long, over the limit of %d", len(*text), maxTextBytes)
	}
	if strings.ContainsFunc(*text, func(r rune) bool { return r != '\n' && r != '\t' && unicode.IsControl(r) }) {
		t.fail(key, `has a control character; between "double quotes", type \\ for a backslash`)
	}
}

// oneOf checks that a name is among the valid ones.
func (t table) oneOf(key, what, name string, valid []string) {
	if !slices.Contains(valid, name) {
		t.fail(key, "%s", t.loader.unknown(what, name, valid))
	}
}

// unknown words a complaint about a name. Only the first few suggest another, since the search is slow in a large game.
func (l *loader) unknown(what, name string, valid []string) string {
	if len(valid) == 0 {
		return fmt.Sprintf("unknown %s %.60q; the content defines none", what, name)
	}
	if l.suggestions == 0 {
		return fmt.Sprintf("unknown %s %.60q", what, name)
	}
	l.suggestions--
	return spelling.Unknown(what, name, valid)
}

// lookUp returns what a name leads to, and complains if that is nothing.
func lookUp[T any](t table, key, what, name string, defined map[string]T) (found T, ok bool) {
	found, ok = defined[name]
	if !ok {
		t.oneOf(key, what, name, slices.Collect(maps.Keys(defined)))
	}
	return found, ok
}

// item checks that a name is that of a kind which can be carried.
func (t table) item(key, name string) {
	kind, ok := lookUp(t, key, "kind", name, t.loader.Kinds)
	if ok && kind.Creature != nil {
		t.fail(key, "%s is a creature, and so cannot be an item", name)
	}
}

// amounts checks a list of at most so many kinds of item.
func (t table) amounts(key string, amounts Amounts, most int) {
	if len(amounts) > most {
		t.fail(key, "names %d kinds, over the limit of %d", len(amounts), most)
		return
	}
	for _, name := range slices.Sorted(maps.Keys(amounts)) {
		t.item(key+"."+name, name)
		if amounts[name] < 1 || amounts[name] > protocol.MaxCount {
			t.fail(key+"."+name, "must be from 1 to %d, not %d", protocol.MaxCount, amounts[name])
		}
	}
}

// list checks that a list has at most so many names, and none twice. It returns those that are worth checking further.
func (t table) list(key string, names []string, most int) []string {
	if len(names) > most {
		t.fail(key, "has %d names, over the limit of %d", len(names), most)
		return nil
	}
	for i, name := range names {
		if slices.Contains(names[:i], name) {
			t.fail(key, "has %.60q twice", name)
		}
	}
	return names
}

// needs complains of a key that would do nothing without another.
func (t table) needs(key string, met bool, what string) {
	if t.has(key) && !met {
		t.fail(key, "does nothing without %s", what)
	}
}
