package markup

import (
	"encoding/xml"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"ridgeline/internal/spelling"
)

// Element is read attribute by attribute. An attribute is valid if the code asks for it,
// so there is no schema to keep in step. Problems are recorded in the element's File.
type Element struct {
	Name     string // in lower case
	Children []*Element

	file           *File
	line, lastLine int // of its opening tag
	attributes     []xml.Attr
	asked          []string
}

// Text returns an attribute as it was written, or "".
func (e *Element) Text(attribute string) string {
	e.asked = append(e.asked, attribute)
	for _, a := range e.attributes {
		if strings.EqualFold(a.Name.Local, attribute) {
			return a.Value
		}
	}
	return ""
}

// Word returns an attribute that is a name or a number: trimmed, and in lower case.
func (e *Element) Word(attribute string) string {
	return strings.ToLower(strings.TrimSpace(e.Text(attribute)))
}

// Number returns an attribute that must lie from least to most.
func (e *Element) Number(attribute string, absent, least, most float32) float32 {
	word := e.Word(attribute)
	if word == "" {
		return absent
	}
	n, err := strconv.ParseFloat(word, 32)
	inRange := float32(n) >= least && float32(n) <= most // and so not NaN
	if err != nil || !inRange {
		const problem = "%s must be a number from %g to %g, with a point for decimals, not %.30q"
		e.FailAt(attribute, fmt.Sprintf(problem, attribute, least, most, word))
		return absent
	}
	return float32(n)
}

// Flag returns an attribute that is true or false.
func (e *Element) Flag(attribute string, absent bool) bool {
	return Pick(e, attribute, "value", map[string]bool{"true": true, "false": false}, absent)
}

// Pick returns the option that an attribute names.
func Pick[T any](e *Element, attribute, kind string, options map[string]T, absent T) T {
	if word := e.Word(attribute); word != "" {
		if option, ok := options[word]; ok {
			return option
		}
		e.FailAt(attribute, attribute+": "+spelling.Unknown(kind, word, slices.Collect(maps.Keys(options))))
	}
	return absent
}

// Require reports attributes that are missing.
func (e *Element) Require(attributes ...string) {
	for _, attribute := range attributes {
		if e.Word(attribute) == "" {
			e.Fail(fmt.Sprintf("<%s> needs the attribute %q", e.Name, attribute))
		}
	}
}

// Finish reports the attributes that nobody asked for, and those given twice.
func (e *Element) Finish() {
	seen := map[string]bool{}
	for _, a := range e.attributes {
		name := strings.ToLower(a.Name.Local)
		switch {
		case len(e.file.problems) == maxProblems:
			return
		case name == "xmlns" || a.Name.Space != "": // editors add these
		case seen[name]:
			e.FailAt(name, fmt.Sprintf("<%s> has the attribute %q twice", e.Name, name))
		case !slices.Contains(e.asked, name):
			e.FailAt(name, "<"+e.Name+">: "+spelling.Unknown("attribute", a.Name.Local, e.asked))
		default:
			seen[name] = true
		}
	}
}

// Unknown reports a name that is not among the valid ones.
func (e *Element) Unknown(kind, name string, valid []string) {
	e.Fail(spelling.Unknown(kind, name, valid))
}

// Fail reports a problem at the element's line.
func (e *Element) Fail(problem string) { e.file.fail(e.line, problem) }

// FailAt reports a problem at an attribute's own line.
func (e *Element) FailAt(attribute, problem string) {
	written := regexp.MustCompile(`(?i)(^|\s)` + regexp.QuoteMeta(attribute) + `\s*=`)
	lines := e.file.lines
	tag := lines[min(e.line-1, len(lines)):min(e.lastLine, len(lines))]
	offset := max(slices.IndexFunc(tag, written.MatchString), 0)
	e.file.fail(e.line+offset, problem)
}

// Asked returns the attributes that have been read, in order of name.
func (e *Element) Asked() []string { return slices.Compact(slices.Sorted(slices.Values(e.asked))) }
