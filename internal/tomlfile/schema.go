package tomlfile

import (
	"encoding"
	"fmt"
	"math"
	"reflect"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

// form is how a value of some Go type is written.
type form int

const (
	formText form = iota
	formFlag
	formWhole
	formNumber
	formList
	formTable
)

func pointee(t reflect.Type) reflect.Type {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	return t
}

func formOf(t reflect.Type) form {
	zero := reflect.Zero(t)
	switch {
	case t.Kind() == reflect.String || reflect.PointerTo(t).Implements(reflect.TypeFor[encoding.TextUnmarshaler]()):
		return formText
	case t.Kind() == reflect.Bool:
		return formFlag
	case zero.CanInt() || zero.CanUint():
		return formWhole
	case zero.CanFloat():
		return formNumber
	case t.Kind() == reflect.Slice || t.Kind() == reflect.Array:
		return formList
	}
	return formTable
}

// describe finishes the sentence "this must be".
func describe(t reflect.Type) string {
	switch formOf(t) {
	case formText:
		return `text in "quotes"`
	case formFlag:
		return "true or false"
	case formWhole:
		if t.Kind() == reflect.Uint8 {
			return fmt.Sprint("a whole number from 0 to ", math.MaxUint8)
		}
		if reflect.Zero(t).CanUint() {
			return "a whole number from 0 up"
		}
		return "a whole number"
	case formNumber:
		return "a number"
	case formList:
		return "a list in [brackets], with commas between its items"
	}
	return "a [table]"
}

// typeAt returns the type of the value at the end of a path of keys, or nil if there is none.
func typeAt(t reflect.Type, path []string) reflect.Type {
	t = pointee(t)
	switch {
	case len(path) == 0:
		return t
	case formOf(t) == formList:
		return typeAt(t.Elem(), path)
	case formOf(t) != formTable:
		return nil
	case t.Kind() == reflect.Map:
		return typeAt(t.Elem(), path[1:])
	}
	for _, field := range reflect.VisibleFields(t) {
		name, _, _ := strings.Cut(field.Tag.Get("toml"), ",")
		if strings.EqualFold(name, path[0]) {
			return typeAt(field.Type, path[1:])
		}
	}
	return nil
}

// fits reports whether a value, as it would be typed, can be read as a type.
func fits(value string, t reflect.Type) bool {
	into := reflect.New(reflect.MapOf(reflect.TypeFor[string](), t))
	return toml.Unmarshal([]byte("key = "+value), into.Interface()) == nil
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
