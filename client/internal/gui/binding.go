package gui

import (
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"ridgeline/client/internal/gui/paint"
	"ridgeline/internal/markup"
	"ridgeline/internal/spelling"
)

// watch is a bound value, and what it was when last looked at.
type watch[T comparable] struct {
	at   *T // nil for a constant
	seen T
}

func (w *watch[T]) sync() (changed bool) {
	changed = w.at != nil && *w.at != w.seen
	if changed {
		w.seen = *w.at
	}
	return changed
}

// bind reads the attribute that names a control's value.
func bind[T comparable](e element, kind string, values map[string]*T) watch[T] {
	e.Require("value")
	return watch[T]{at: markup.Pick(e.Element, "value", kind, values, new(T))}
}

// template is text with {names} in it. Only the layout is ever parsed, so what is
// bound stays text whatever it holds.
type template struct {
	pieces []piece
	text   string
}

type piece struct {
	text   watch[string]
	number watch[float64]
}

func (e element) template(attribute string) (t template) {
	rest := e.Text(attribute)
	for rest != "" {
		literal, after, found := strings.Cut(rest, "{")
		name, tail, closed := strings.Cut(after, "}")
		t.pieces = append(t.pieces, piece{text: watch[string]{seen: literal}})
		rest = tail
		name = strings.ToLower(strings.TrimSpace(name))
		switch {
		case !found:
		case strings.HasPrefix(after, "{"):
			t.pieces = append(t.pieces, piece{text: watch[string]{seen: "{"}})
			rest = after[1:]
		case !closed:
			e.FailAt(attribute, attribute+": a { is never closed; write {{ for the character itself")
		case e.scope.Texts[name] == nil && e.scope.Numbers[name] == nil:
			valid := slices.AppendSeq(slices.Collect(maps.Keys(e.scope.Texts)), maps.Keys(e.scope.Numbers))
			e.FailAt(attribute, attribute+": "+spelling.Unknown("value", name, valid))
		default:
			t.pieces = append(t.pieces, piece{
				text:   watch[string]{at: e.scope.Texts[name]},
				number: watch[float64]{at: e.scope.Numbers[name]},
			})
		}
	}
	t.format()
	return t
}

func (t *template) sync() (changed bool) {
	for i := range t.pieces {
		changed = either(changed, t.pieces[i].text.sync(), t.pieces[i].number.sync())
	}
	if changed {
		t.format()
	}
	return changed
}

func (t *template) format() {
	var text strings.Builder
	for _, p := range t.pieces {
		text.WriteString(p.text.seen)
		if p.number.at != nil {
			text.WriteString(strconv.FormatFloat(p.number.seen, 'f', -1, precision(p.number.seen)))
		}
	}
	t.text = text.String()
}

// precision keeps every digit of a whole number, such as a count of coins, and hides the noise at the end of others.
func precision(n float64) (bits int) {
	if n == math.Trunc(n) {
		return 64
	}
	return 32
}

// either is ||, but with every operand evaluated.
func either(changes ...bool) bool { return slices.Contains(changes, true) }

// condition is true, false, a flag, a text that counts as true unless it is
// empty, or a number that does unless it is 0. A ! before a name turns it round.
type condition struct {
	flag   *bool
	text   *string
	number *float64
	negate bool
}

func (e element) condition(attribute string, absent bool) (c condition) {
	word := e.Word(attribute)
	switch word {
	case "":
		return condition{negate: !absent}
	case "true", "false":
		return condition{negate: word == "false"}
	}

	word, c.negate = strings.CutPrefix(word, "!")
	c.flag = e.scope.Flags[word]
	c.text = e.scope.Texts[word]
	c.number = e.scope.Numbers[word]
	if c.flag == nil && c.text == nil && c.number == nil {
		valid := slices.AppendSeq(slices.Collect(maps.Keys(e.scope.Flags)), maps.Keys(e.scope.Texts))
		e.FailAt(attribute, attribute+": "+spelling.Unknown("flag", word, valid))
	}
	return c
}

func (c condition) holds() bool {
	flagHolds := c.flag == nil || *c.flag
	textHolds := c.text == nil || *c.text != ""
	numberHolds := c.number == nil || *c.number != 0
	return (flagHolds && textHolds && numberHolds) != c.negate
}

// tint is a colour, or a {text} that names one.
type tint struct {
	name   template
	colour paint.Colour
}

func (e element) tint(absent paint.Colour) tint {
	if strings.Contains(e.Text("colour"), "{") {
		return tint{e.template("colour"), absent}
	}
	return tint{colour: e.skin.ReadColour(e.Element, "colour", absent)}
}

func (t *tint) in(skin *paint.Skin) paint.Colour {
	if colour, ok := skin.Colours[t.name.text]; ok {
		return colour
	}
	return t.colour
}

// share reads a number from 0 to 1, or the name of one.
func (e element) share(attribute string, absent float32) watch[float64] {
	return e.number(attribute, absent, 1)
}

// number reads one from 0 to most, or the name of any.
func (e element) number(attribute string, absent, most float32) watch[float64] {
	word := e.Word(attribute)
	isName := word != "" && word[0] >= 'a'
	if isName {
		return watch[float64]{at: markup.Pick(e.Element, attribute, "number", e.scope.Numbers, nil)}
	}
	return watch[float64]{seen: float64(e.Number(attribute, absent, 0, most))}
}
