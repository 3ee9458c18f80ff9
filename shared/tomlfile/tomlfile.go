// Package tomlfile reads TOML that people wrote, and words its errors for them.
package tomlfile

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"ridgeline/shared/spelling"
)

// MaxBytes is the largest file.
const MaxBytes = 1 << 20

// Decode fills a struct. Every unknown key is an error, with its line.
func Decode[T any](r io.Reader, into *T) error {
	limited := &io.LimitedReader{R: r, N: MaxBytes + 1}
	err := toml.NewDecoder(transform.NewReader(limited, unicode.BOMOverride(transform.Nop))).DisallowUnknownFields().Decode(into)
	if limited.N == 0 {
		return fmt.Errorf("over the limit of %d bytes; is it a TOML file?", MaxBytes)
	}
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		const mostTold = 10
		var all []error
		for _, e := range unknown.Errors[:min(len(unknown.Errors), mostTold)] {
			line, _ := e.Position()
			all = append(all, fmt.Errorf("line %d: %s", line, spelling.Unknown("key", strings.Join(e.Key(), "."), keysAlong(reflect.TypeFor[T](), e.Key()))))
		}
		return errors.Join(all...)
	}
	if bad, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := bad.Position()
		return fmt.Errorf("line %d: %s", line, plainWords(bad.Error()))
	}
	return err
}

// keysAlong returns the valid keys of the deepest table that a path reaches.
func keysAlong(t reflect.Type, path []string) (valid []string) {
	for t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice {
		t = t.Elem()
	}
	if len(path) == 0 || (t.Kind() != reflect.Map && t.Kind() != reflect.Struct) {
		return nil
	}
	within := func(inner reflect.Type) (keys []string) {
		for _, key := range keysAlong(inner, path[1:]) {
			keys = append(keys, path[0]+"."+key)
		}
		return keys
	}
	if t.Kind() == reflect.Map {
		return within(t.Elem())
	}
	for _, field := range reflect.VisibleFields(t) {
		name, _, _ := strings.Cut(field.Tag.Get("toml"), ",")
		if keys := within(field.Type); strings.EqualFold(name, path[0]) && keys != nil {
			return keys
		}
		if name != "" && name != "-" {
			valid = append(valid, name)
		}
	}
	return valid
}

var wrongType = regexp.MustCompile(`cannot decode TOML (.+?) into .* of type \*?(\[|string|bool|u?int|float)?`)

// plainWords takes Go's types out of the library's message.
func plainWords(message string) string {
	found := wrongType.FindStringSubmatch(message)
	if found == nil {
		return strings.TrimPrefix(message, "toml: ")
	}
	wanted := map[string]string{
		"[": "a list in [brackets]", "string": `text in "quotes"`, "bool": "true or false",
		"int": "a whole number", "uint": "a whole number", "float": "a number", "": "a [table]",
	}
	return fmt.Sprintf("this must be %s, not a TOML %s", wanted[found[2]], found[1])
}

// Path returns where a path in a file leads, whichever slashes it was written with.
func Path(dir, written string) string {
	path := filepath.FromSlash(strings.ReplaceAll(written, `\`, "/"))
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(dir, path)
}
