package tomlfile

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// Document knows where a file's keys are, and gathers what is wrong with it.
type Document struct {
	name     string
	lines    map[string]int   // by key, as in terrain.seed or team.2.x
	mentions map[string]int   // the first line of every key, and of every table that a heading or a key implies
	lengths  map[string][]int // of the lists within each key's list
	tables   []int            // the lines on which they start
	skipped  []int            // lines that could not be read
	problems []problem
}

type problem struct {
	line int
	err  error
}

// keyed is an error about one key.
type keyed struct {
	key string
	error
}

// At says which key an error is about. A table in a list has its number, from 1, as in team.2.x.
// It returns nil for nil.
func At(key string, err error) error {
	if err == nil {
		return nil
	}
	return keyed{key, err}
}

// Complain notes each of the errors that are joined in err, at the line of its key or table. One in a
// table that was not read whole is dropped, since it may only follow from that.
func (d *Document) Complain(err error) {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		for _, err := range joined.Unwrap() {
			d.Complain(err)
		}
		return
	}
	about, _ := errors.AsType[keyed](err)
	line := 1
	for key := about.key; key != ""; key = table(key) {
		if at := d.Line(key); at > 0 {
			line = at
			break
		}
	}
	if err != nil && d.readWhole(d.tableAt(line)) {
		d.problems = append(d.problems, problem{line, err})
	}
}

// Line returns the line on which a key or a table is given, or 0 if it is not.
func (d *Document) Line(key string) int {
	key = strings.ToLower(key)
	return cmp.Or(d.lines[key], d.mentions[key])
}

func table(key string) string { return key[:max(strings.LastIndexByte(key, '.'), 0)] }

// tableAt returns the line on which a line's table starts.
func (d *Document) tableAt(line int) int {
	if i, _ := slices.BinarySearch(d.tables, line+1); i > 0 {
		return d.tables[i-1]
	}
	return 0
}

// Sound reports whether every line of a table was read.
func (d *Document) Sound(table string) bool { return d.readWhole(d.lines[table]) }

// readWhole reports whether no line was skipped in the table that starts on a line.
func (d *Document) readWhole(start int) bool {
	return !slices.ContainsFunc(d.skipped, func(at int) bool { return d.tableAt(at) == start })
}

// Err joins the problems, one a line, from the top of the file down.
func (d *Document) Err() error {
	slices.SortStableFunc(d.problems, func(a, b problem) int { return cmp.Compare(a.line, b.line) })
	var all []error
	for _, p := range d.problems {
		all = append(all, fmt.Errorf("%sline %d: %w", d.name, p.line, p.err))
	}
	return errors.Join(all...)
}

// Lengths returns how many items are in each of the lists within a key's list. Reading them into
// arrays hides that, since it drops those that are spare and adds zeros for those that are missing.
func (d *Document) Lengths(key string) []int { return d.lengths[key] }

func lengthsWithin(value *unstable.Node) (lengths []int) {
	for lists := value.Children(); lists.Next(); {
		if lists.Node().Kind != unstable.Array {
			continue
		}
		length := 0
		for items := lists.Node().Children(); items.Next(); {
			length++
		}
		lengths = append(lengths, length)
	}
	return lengths
}

func (d *Document) index(content []byte) {
	var parser unstable.Parser
	prefix := ""
	counts := map[string]int{}
	line := 1
	counted := 0
	parser.Reset(content)
	for parser.NextExpression() {
		e := parser.Expression()
		for key := e.Key(); key.Next(); {
			at := int(key.Node().Raw.Offset)
			line += bytes.Count(content[counted:at], []byte{'\n'})
			counted = at
		}
		key := strings.Join(keyOf(e), ".")
		if e.Kind == unstable.ArrayTable {
			counts[key]++
			key = fmt.Sprint(key, ".", counts[key])
		}
		if e.Kind == unstable.KeyValue {
			d.lines[prefix+key] = line
			d.lengths[prefix+key] = lengthsWithin(e.Value())
			d.mention(prefix+key, line)
			d.mentionWithin(prefix+key, e.Value(), content, counted, line)
		} else {
			d.mention(key, line)
			d.lines[key] = line
			d.tables = append(d.tables, line)
			prefix = key + "."
		}
	}
}

// mention notes a key, and the tables that it is in.
func (d *Document) mention(key string, line int) {
	for ; key != "" && d.mentions[key] == 0; key = table(key) {
		d.mentions[key] = line
	}
}

// mentionWithin notes the keys of the tables in { braces } within a value, whose own key is at an offset and on a line.
func (d *Document) mentionWithin(key string, value *unstable.Node, content []byte, offset, line int) {
	const deepest = 8 // no schema has more dots in a key
	if strings.Count(key, ".") > deepest {
		return
	}
	number := 0
	for children := value.Children(); children.Next(); {
		child := children.Node()
		number++
		if child.Kind == unstable.InlineTable {
			d.mentionWithin(fmt.Sprint(key, ".", number), child, content, offset, line)
		}
		if child.Kind != unstable.KeyValue {
			continue
		}
		parts := child.Key()
		parts.Next()
		at := int(parts.Node().Raw.Offset)
		line += bytes.Count(content[offset:at], []byte{'\n'})
		offset = at
		inner := key + "." + strings.Join(keyOf(child), ".")
		d.mention(inner, line)
		d.mentionWithin(inner, child.Value(), content, offset, line)
	}
}
