package things

import (
	"fmt"
	"maps"
	"strings"

	"ridgeline/gameserver/internal/content"
	"ridgeline/shared/loginapi"
	"ridgeline/shared/protocol"
)

const maxTextBytes = 800

// Number implements rules.Fields.
func (h *holder) Number(name string) int64 {
	return numberIn(h.fields, field(h.declared(), name, false))
}

// Text implements rules.Fields.
func (h *holder) Text(name string) string { return textIn(h.fields, field(h.declared(), name, true)) }

// SetNumber implements rules.Fields.
func (h *holder) SetNumber(name string, value int64) {
	if h.Number(name) != value && h.mayChange() {
		h.touchField(name)
		h.fields.Numbers = with(h.fields.Numbers, name, value)
	}
}

// SetText implements rules.Fields.
func (h *holder) SetText(name, value string) {
	value = storable(value)
	if h.Text(name) != value && h.mayChange() {
		h.touchField(name)
		h.fields.Texts = with(h.fields.Texts, name, value)
	}
}

func (h *holder) touchField(name string) {
	if h.declared()[name].Stored {
		h.touch()
	} else {
		h.touchUnstored()
	}
}

// itemFields are the fields of the item in a slot.
type itemFields struct {
	holder *holder
	slot   int
}

func (f itemFields) stack() *stack { return &f.holder.slots[f.slot] }

func (f itemFields) Number(name string) int64 {
	return numberIn(f.stack().fields, field(f.stack().kind.Fields, name, false))
}

func (f itemFields) Text(name string) string {
	return textIn(f.stack().fields, field(f.stack().kind.Fields, name, true))
}

func (f itemFields) SetNumber(name string, value int64) {
	if f.Number(name) != value && f.holder.mayChange() {
		f.holder.touch()
		f.stack().fields.Numbers = with(f.stack().fields.Numbers, name, value)
	}
}

func (f itemFields) SetText(name, value string) {
	value = storable(value)
	if f.Text(name) != value && f.holder.mayChange() {
		f.holder.touch()
		f.stack().fields.Texts = with(f.stack().fields.Texts, name, value)
	}
}

func field(declared map[string]*content.Field, name string, isText bool) *content.Field {
	f := declared[name]
	switch {
	case f == nil:
		panic(unknown("field", name, declared))
	case isText && f.Text == nil:
		panic(fmt.Sprintf("the field %q is a number, not a text", name))
	case !isText && f.Text != nil:
		panic(fmt.Sprintf("the field %q is a text, not a number", name))
	}
	return f
}

func numberIn(fields loginapi.Fields, f *content.Field) int64 {
	if value, set := fields.Numbers[f.Name]; set {
		return value
	}
	return f.Number
}

func textIn(fields loginapi.Fields, f *content.Field) string {
	if value, set := fields.Texts[f.Name]; set {
		return value
	}
	return *f.Text
}

// with returns a copy of a map, with one entry set.
func with[T int64 | string](old map[string]T, name string, value T) map[string]T {
	changed := make(map[string]T, len(old)+1)
	maps.Copy(changed, old)
	changed[name] = value
	return changed
}

// storable cuts a text to the limit, and leaves out what PostgreSQL refuses.
func storable(text string) string {
	cut := text[:min(len(text), maxTextBytes)]
	return strings.ReplaceAll(strings.ToValidUTF8(cut, ""), "\x00", "")
}

// storedOf leaves out the fields that are declared not to be stored. Those that are not declared at all stay.
func storedOf(fields loginapi.Fields, declared map[string]*content.Field) loginapi.Fields {
	return loginapi.Fields{Numbers: withoutUnstored(fields.Numbers, declared), Texts: withoutUnstored(fields.Texts, declared)}
}

func withoutUnstored[T int64 | string](values map[string]T, declared map[string]*content.Field) map[string]T {
	kept := maps.Clone(values)
	maps.DeleteFunc(kept, func(name string, _ T) bool { return declared[name] != nil && !declared[name].Stored })
	return kept
}

func noneSet(fields loginapi.Fields) bool { return len(fields.Numbers)+len(fields.Texts) == 0 }

// told returns the fields that anyone may be told or, for their owner, those that it may.
func told(fields loginapi.Fields, listed []*content.Field, toOwner bool) (values []protocol.Value) {
	for _, f := range listed {
		allowed := f.Told == content.ToldAll || (toOwner && f.Told == content.ToldOwner)
		switch {
		case !allowed:
		case f.Text != nil:
			values = append(values, protocol.Value{Field: uint8(f.Index), Text: textIn(fields, f)})
		default:
			values = append(values, protocol.Value{Field: uint8(f.Index), Number: numberIn(fields, f)})
		}
	}
	return values
}
