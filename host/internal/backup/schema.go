package backup

import (
	"io/fs"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"ridgeline/migrations"
)

// versionTable records which migrations have been applied.
const versionTable = "goose_db_version"

// objects names what Ridgeline keeps outside the admin schema, where other people's objects may lie among its own.
type objects struct {
	relations []string // tables, views and sequences, but not the sequences of columns
	functions []string // including any that have been dropped since
}

// A test checks that these find all that the migrations make.
var (
	relationLine = regexp.MustCompile(`(?m)^(CREATE|DROP) (?:OR REPLACE |UNLOGGED )?(?:TABLE|VIEW|SEQUENCE) (\w+)[\s;(]`)
	functionLine = regexp.MustCompile(`(?m)^(?:CREATE (?:OR REPLACE )?FUNCTION|ALTER FUNCTION \w+(?:\(.*\))? RENAME TO) (\w+)[\s;(]`)
)

// Latest returns the schema version to which this program brings a database.
func Latest() int64 {
	names := migrationNames()
	return versionOf(names[len(names)-1])
}

// objectsAt returns what a database holds at a version.
func objectsAt(version int64) objects {
	made := objects{relations: []string{versionTable}}
	for _, name := range migrationNames() {
		if versionOf(name) <= version {
			sql, _ := fs.ReadFile(migrations.Files(), name) // it is embedded
			made.follow(string(sql))
		}
	}
	return made
}

func (o *objects) follow(migration string) {
	for _, match := range relationLine.FindAllStringSubmatch(migration, -1) {
		verb := match[1]
		name := match[2]
		o.relations = slices.DeleteFunc(o.relations, func(known string) bool { return known == name })
		if verb == "CREATE" {
			o.relations = append(o.relations, name)
		}
	}
	for _, match := range functionLine.FindAllStringSubmatch(migration, -1) {
		o.functions = append(o.functions, match[1])
	}
}

// migrationNames are in the order of their versions.
func migrationNames() []string {
	names, _ := fs.Glob(migrations.Files(), "*.sql") // the pattern is valid
	return names
}

func versionOf(migration string) int64 {
	number, _, _ := strings.Cut(migration, "_")
	version, _ := strconv.ParseInt(number, 10, 64) // goose refuses any other name
	return version
}
