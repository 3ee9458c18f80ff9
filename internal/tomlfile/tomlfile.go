// Package tomlfile reads TOML that people wrote, and words its errors for them.
package tomlfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"ridgeline/internal/spelling"
)

// MaxBytes is the largest file.
const MaxBytes = 1 << 20

// mostTold is the most unknown keys, and the most unreadable lines, that are named.
const mostTold = 30

// Decode fills a struct. Every unknown key is an error, with its line.
func Decode[T any](r io.Reader, into *T) error {
	d, err := Read(r, "", into)
	if err != nil {
		return err
	}
	return d.Err()
}

// Read fills what it can of a struct, and returns a document with the problems so far, each of
// which will start with name. It fails only if it could not get to the end.
func Read[T any](r io.Reader, name string, into *T) (*Document, error) {
	content, err := io.ReadAll(io.LimitReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), MaxBytes+1))
	if err != nil {
		return nil, err
	}
	if len(content) > MaxBytes {
		return nil, fmt.Errorf("%sover the limit of %d bytes; is it a TOML file?", name, MaxBytes)
	}
	d := &Document{name: name, lines: map[string]int{}, mentions: map[string]int{}, lengths: map[string][]int{}}

	// Each line that cannot be read is noted and blanked, and the file is then read again from the start.
	defaults := *into
	for {
		err := toml.NewDecoder(bytes.NewReader(content)).DisallowUnknownFields().Decode(into)
		unknown, hasUnknown := errors.AsType[*toml.StrictMissingError](err)
		if err == nil || hasUnknown {
			d.index(content)
			if hasUnknown {
				d.noteUnknown(unknown.Errors, reflect.TypeFor[T]())
			}
			return d, nil
		}
		bad, ok := errors.AsType[*toml.DecodeError](err)
		if !ok {
			return nil, fmt.Errorf("%s%s", name, plainWords(err.Error()))
		}
		line, _ := bad.Position()
		complaint := explain(content, line, reflect.TypeFor[T](), bad.Error())
		d.problems = append(d.problems, problem{line, errors.New(complaint)})
		if len(d.skipped) == mostTold || !blank(content, line) {
			return nil, d.Err()
		}
		d.skipped = append(d.skipped, line)
		*into = defaults
	}
}

func (d *Document) noteUnknown(unknown []toml.DecodeError, schema reflect.Type) {
	for _, e := range unknown[:min(len(unknown), mostTold)] {
		line, _ := e.Position()
		key := d.whole(e.Key(), line)
		complaint := spelling.Unknown("key", strings.Join(key, "."), keysAlong(schema, key))
		d.problems = append(d.problems, problem{line, errors.New(complaint)})
	}
}

// whole returns a key on a line with all the tables that it is in. The library leaves out those in { braces }.
func (d *Document) whole(key []string, line int) []string {
	last := key[len(key)-1]
	found := ""
	for mentioned, at := range d.mentions {
		if at == line && strings.HasSuffix(mentioned, "."+strings.ToLower(last)) {
			found = max(found, mentioned)
		}
	}
	isNumber := func(part string) bool { return strings.Trim(part, "0123456789") == "" }
	tables := slices.DeleteFunc(strings.Split(table(found), "."), isNumber)
	if len(tables) < len(key) {
		return key
	}
	return append(tables, last)
}

// oneLineValue is a key whose value cannot go on to the next line.
var oneLineValue = regexp.MustCompile(`^\s*[\w.-]+\s*=\s*(?:[^\s\['"{]|['"][^'"]|\[.*\]\s*(?:#|$)|$)`)

// blank rubs out a line, if the rest can be read without it.
func blank(content []byte, line int) bool {
	for text := range bytes.Lines(content) {
		line--
		if line == 0 && oneLineValue.Match(text) {
			copy(text, bytes.Repeat([]byte{' '}, len(bytes.TrimRight(text, "\r\n"))))
			return true
		}
	}
	return false
}
