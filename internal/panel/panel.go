// Package panel checks the layouts that a game sends to its players. It needs no window, so a server can use it too.
// It leaves to the client what only that knows: the range of each number.
package panel

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"ridgeline/internal/markup"
	"ridgeline/internal/spelling"
)

// Close is the handler that shuts a panel.
const Close = "close"

// Names are what a game's panels may name.
type Names struct {
	// Numbers and Texts are values as a layout writes them: self.FIELD, thing.FIELD, thing.name and bag.KIND.
	Numbers, Texts []string
	// Actions are the game's own.
	Actions []string
}

// Check returns a panel's mistakes, one to a line, each with the file's name and its line there.
func Check(file string, content []byte, valid Names) error {
	_, err := read(file, content, &valid)
	return err
}

// Used returns what a panel names, for when its game is not at hand. A value that could be either is among the texts.
func Used(file string, content []byte) (Names, error) { return read(file, content, nil) }

// Click splits what a button names into an action and that action's text.
func Click(written string) (action, text string) {
	action, text, _ = strings.Cut(strings.TrimSpace(written), ":")
	return strings.ToLower(strings.TrimSpace(action)), text
}

type reader struct {
	valid *Names // nil to allow any
	used  Names
}

func read(file string, content []byte, valid *Names) (Names, error) {
	f, err := markup.Parse(file, content, "layout")
	if err != nil {
		return Names{}, err
	}
	r := reader{valid: valid}
	f.Root.Text("layer") // allowed, though the client chooses
	f.Root.Finish()
	for _, e := range f.Root.Children {
		r.element(e, f.Root.Name)
	}
	return r.used, f.Err()
}

func (r *reader) element(e *markup.Element, parent string) {
	own, known := Elements[e.Name]
	switch {
	case !known:
		e.Unknown("element of a panel", e.Name, slices.Collect(maps.Keys(Elements)))
		return
	case e.Name == "window" && parent != "layout":
		e.Fail("a <window> must be directly within <layout>")
	case (e.Name == "tab") != (parent == "tabs"):
		e.Fail("<tabs> holds <tab> elements, and nothing else does")
	case len(e.Children) > 0 && !slices.Contains(containers, e.Name):
		e.Fail("<" + e.Name + "> holds no other elements")
	}
	e.Require(required[e.Name]...)
	for _, attribute := range slices.Concat(Common, own) {
		r.attribute(e, attribute)
	}
	e.Finish()
	for _, child := range e.Children {
		r.element(child, e.Name)
	}
}

func (r *reader) attribute(e *markup.Element, attribute string) {
	word := e.Word(attribute)
	if word == "" {
		return
	}
	if words := Words[attribute]; words != nil && !slices.Contains(words, word) {
		e.FailAt(attribute, attribute+": "+spelling.Unknown("value", word, words))
	}
	switch attribute {
	case "width", "height":
		number(e, attribute, strings.TrimSpace(strings.TrimSuffix(word, "%")))
	case "grow", "x", "y", "padding", "padding-x", "padding-y", "gap", "min-width", "min-height", "lines":
		number(e, attribute, word)
	case "text", "title", "tooltip", "kind":
		r.template(e, attribute)
	case "colour":
		if strings.Contains(word, "{") {
			r.template(e, attribute)
		} else {
			checkColour(e)
		}
	case "font":
		checkSkinName(e, attribute, "font", Fonts)
	case "part", "background":
		checkSkinName(e, attribute, "part", Parts)
	case "visible", "enabled", "focus":
		if word != "true" && word != "false" {
			r.value(e, attribute, strings.TrimPrefix(word, "!"), true)
		}
	case "value", "max", "opacity", "to-x", "to-z":
		if word[0] >= 'a' {
			r.value(e, attribute, word, false)
		}
	case "on-click", "on-close", "on-submit", "on-cancel":
		r.handler(e, attribute)
	}
}

func number(e *markup.Element, attribute, digits string) {
	if _, err := strconv.ParseFloat(digits, 32); err != nil {
		e.FailAt(attribute, fmt.Sprintf("%s must be a number with no unit, such as 12 or 0.5, not %.30q", attribute, e.Word(attribute)))
	}
}

func (r *reader) template(e *markup.Element, attribute string) {
	rest := e.Word(attribute)
	for {
		_, after, found := strings.Cut(rest, "{")
		name, tail, closed := strings.Cut(after, "}")
		switch {
		case !found:
			return
		case strings.HasPrefix(after, "{"):
			rest = after[1:]
		case !closed:
			e.FailAt(attribute, attribute+": a { is never closed; write {{ for the character itself")
			return
		default:
			r.value(e, attribute, strings.TrimSpace(name), true)
			rest = tail
		}
	}
}

func (r *reader) value(e *markup.Element, attribute, name string, mayBeText bool) {
	if mayBeText {
		r.used.Texts = append(r.used.Texts, name)
	} else {
		r.used.Numbers = append(r.used.Numbers, name)
	}
	if r.valid == nil {
		owner, field, _ := strings.Cut(name, ".")
		if field == "" || !slices.Contains([]string{"self", "thing", "bag"}, owner) {
			e.FailAt(attribute, attribute+": "+spelling.Unknown("value", name, []string{"self.FIELD", "thing.FIELD", "bag.KIND"}))
		}
		return
	}
	kind := "number"
	valid := r.valid.Numbers
	if mayBeText {
		kind = "value"
		valid = slices.Concat(valid, r.valid.Texts)
	}
	if !slices.Contains(valid, name) {
		e.FailAt(attribute, attribute+": "+spelling.Unknown(kind, name, valid))
	}
}

func (r *reader) handler(e *markup.Element, attribute string) {
	action, _ := Click(e.Text(attribute))
	if action == Close {
		return
	}
	r.used.Actions = append(r.used.Actions, action)
	if r.valid != nil && !slices.Contains(r.valid.Actions, action) {
		valid := append([]string{Close}, r.valid.Actions...)
		e.FailAt(attribute, attribute+": "+spelling.Unknown("action", action, valid))
	}
}
