package gui

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
	"golang.org/x/text/unicode/norm"
)

// editor is a line of text being changed. Places in it are counted in characters
// as people see them, so an accent or an emoji is never cut in half.
type editor struct {
	text          string
	starts        []int // of each character in bytes, and then the text's end
	caret, anchor int   // the selection lies between them
	maxRunes      int
	secret        bool // its words must not show
	undo, redo    []edition
}

type edition struct {
	text  string
	caret int
}

const maxUndos = 100

func (e *editor) length() int { return len(e.starts) - 1 }

// reset takes a text from outside, with the caret at its end and nothing to undo.
func (e *editor) reset(text string) {
	e.undo, e.redo = nil, nil
	e.restore(edition{text, len(text)})
}

// restore takes a text and the caret's place in bytes.
func (e *editor) restore(to edition) {
	e.text, e.starts = to.text, append(e.starts[:0], 0)
	for rest, state := to.text, -1; rest != ""; {
		_, rest, _, state = uniseg.FirstGraphemeClusterInString(rest, state)
		e.starts = append(e.starts, len(to.text)-len(rest))
	}
	e.caret, _ = slices.BinarySearch(e.starts, to.caret)
	e.anchor = e.caret
}

func (e *editor) selection() (from, to int) { return min(e.caret, e.anchor), max(e.caret, e.anchor) }

func (e *editor) slice(from, to int) string { return e.text[e.starts[from]:e.starts[to]] }

func (e *editor) moveTo(place int, selecting bool) {
	if e.caret = min(max(place, 0), e.length()); !selecting {
		e.anchor = e.caret
	}
}

// insert replaces the selection with as much of a text as there is room for.
func (e *editor) insert(text string) {
	from, to := e.selection()
	before, after := e.slice(0, from), e.slice(to, e.length())
	room := e.maxRunes - utf8.RuneCountInString(before+after)
	text = strings.Join(strings.FieldsFunc(strings.ToValidUTF8(text, "\uFFFD"), unicode.IsControl), " ")
	for rest, state := norm.NFC.String(text), -1; rest != ""; {
		var character string
		character, rest, _, state = uniseg.FirstGraphemeClusterInString(rest, state)
		if room -= utf8.RuneCountInString(character); room < 0 {
			break
		}
		before += character
	}
	if before = norm.NFC.String(before); before+after != e.text {
		e.undo, e.redo = append(e.undo[max(len(e.undo)-maxUndos, 0):], edition{e.text, e.starts[e.caret]}), nil
	}
	e.restore(edition{before + after, len(before)})
}

// erase removes the selection or, with none, what lies up to a place.
func (e *editor) erase(upTo int) {
	if e.caret == e.anchor {
		e.anchor = min(max(upTo, 0), e.length())
	}
	e.insert("")
}

// travel goes back through one history, and leaves the way there in the other.
func (e *editor) travel(from, to *[]edition) {
	if last := len(*from) - 1; last >= 0 {
		*to = append(*to, edition{e.text, e.starts[e.caret]})
		e.restore((*from)[last])
		*from = (*from)[:last]
	}
}

func (e *editor) inWord(place int) bool {
	r, _ := utf8.DecodeRuneInString(e.text[e.starts[place]:])
	return e.secret || unicode.In(r, unicode.Letter, unicode.Digit) || r == '_' || r == '\''
}

// past returns the place beyond a run, of word or of anything else, going one way.
func (e *editor) past(place, step int, word bool) int {
	for next := place + min(step, 0); next >= 0 && next < e.length() && e.inWord(next) == word; next += step {
		place += step
	}
	return place
}

// next returns the place a character or a word away from the caret.
func (e *editor) next(step int, word bool) int {
	if !word {
		return e.caret + step
	}
	return e.past(e.past(e.caret, step, false), step, true)
}

func (e *editor) selectWord() {
	if e.length() > 0 {
		at := min(e.caret, e.length()-1)
		e.anchor, e.caret = e.past(at, -1, e.inWord(at)), e.past(at, 1, e.inWord(at))
	}
}

func (e *editor) selectAll() { e.anchor, e.caret = 0, e.length() }
