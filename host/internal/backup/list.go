package backup

import (
	"regexp"
	"slices"
	"strings"
)

// entry is one object in an archive, as `pg_restore --list --verbose` shows it.
type entry struct {
	id     string
	kind   string
	schema string   // "-" for none
	name   string   // for a constraint, a trigger or the like, that of its table
	needs  []string // the ids of other entries
}

// entryLine matches the kinds of entry that can be Ridgeline's. A longer kind stands before one that it starts with.
var entryLine = regexp.MustCompile(`^(\d+); \d+ \d+ (ACL|CHECK CONSTRAINT|COMMENT|CONSTRAINT|DEFAULT|FK CONSTRAINT|FUNCTION|INDEX|` +
	`MATERIALIZED VIEW DATA|MATERIALIZED VIEW|POLICY|PROCEDURE|ROW SECURITY|RULE|SCHEMA|SEQUENCE OWNED BY|SEQUENCE SET|SEQUENCE|` +
	`TABLE DATA|TABLE|TRIGGER|VIEW) (\S+) ([^\s(]+)`)

func parseList(list string) (entries []entry) {
	follows := false // whether the line before was an entry's
	for line := range strings.Lines(list) {
		if needs, ok := strings.CutPrefix(line, ";\tdepends on:"); ok && follows {
			entries[len(entries)-1].needs = strings.Fields(needs)
		}
		match := entryLine.FindStringSubmatch(line)
		follows = match != nil
		if follows {
			entries = append(entries, entry{id: match[1], kind: match[2], schema: match[3], name: match[4]})
		}
	}
	return entries
}

// homeOf returns the schema of Ridgeline's tables. Another program may have a table of versions too, but hardly of keys.
func homeOf(entries []entry) string {
	for _, e := range entries {
		if e.kind == "TABLE" && e.name == "server_keys" && lists(entries, e.schema, versionTable, "TABLE") {
			return e.schema
		}
	}
	return "public"
}

func lists(entries []entry, home, name string, kinds ...string) bool {
	return slices.ContainsFunc(entries, func(e entry) bool { return e.schema == home && e.name == name && slices.Contains(kinds, e.kind) })
}

// firstMissing names something that an archive should have and does not, or returns "".
func firstMissing(entries []entry, home string, made objects) string {
	for _, name := range made.relations {
		if !lists(entries, home, name, "TABLE", "VIEW", "SEQUENCE") {
			return name
		}
		if lists(entries, home, name, "TABLE") && !lists(entries, home, name, "TABLE DATA") {
			return "the rows of " + name
		}
	}
	if !lists(entries, "-", "admin", "SCHEMA") {
		return "the schema admin"
	}
	return ""
}

// onlyOurs keeps Ridgeline's objects and their parts. An archive lists each entry after those that it needs.
func onlyOurs(entries []entry, home string, made objects) (kept []entry) {
	ours := map[string]bool{}
	for _, e := range entries {
		switch {
		case e.schema == "admin" || (e.kind == "SCHEMA" && e.name == "admin"):
			ours[e.id] = true
		case e.kind == "FUNCTION":
			ours[e.id] = e.schema == home && slices.Contains(made.functions, e.name)
		case e.schema == home && slices.Contains(made.relations, e.name) && e.kind != "PROCEDURE":
			ours[e.id] = true
		case slices.Contains(parts, e.kind):
			ours[e.id] = slices.ContainsFunc(e.needs, func(id string) bool { return ours[id] }) && !needsOthers(e, entries, ours)
		}
		if ours[e.id] {
			kept = append(kept, e)
		}
	}
	return kept
}

// parts are the kinds of entry whose names do not say whose they are.
var parts = []string{"ACL", "COMMENT", "INDEX", "SEQUENCE", "SEQUENCE OWNED BY", "SEQUENCE SET"}

// needsOthers reports whether an entry belongs to someone else's table, as their index may that calls our function.
func needsOthers(e entry, entries []entry, ours map[string]bool) bool {
	return slices.ContainsFunc(entries, func(other entry) bool {
		isTable := other.kind == "TABLE" || other.kind == "MATERIALIZED VIEW"
		return isTable && !ours[other.id] && slices.Contains(e.needs, other.id)
	})
}
