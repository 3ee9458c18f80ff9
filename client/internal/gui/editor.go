package gui

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
	"golang.org/x/text/unicode/norm"
)

// editor is a line of text being changed. Positions in it are counted in characters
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
	e.undo = nil
	e.redo = nil
	e.restore(edition{text, len(text)})
}

// restore takes a text and the caret's position in bytes.
func (e *editor) restore(to edition) {
	e.text = to.text
	e.starts = append(e.starts[:0], 0)
	rest := to.text
	state := -1
	for rest != "" {
		_, rest, _, state = uniseg.FirstGraphemeClusterInString(rest, state)
		e.starts = append(e.starts, len(to.text)-len(rest))
	}
	e.caret, _ = slices.BinarySearch(e.starts, to.caret)
	e.anchor = e.caret
}

func (e *editor) selection() (from, to int) { return min(e.caret, e.anchor), max(e.caret, e.anchor) }

func (e *editor) slice(from, to int) string { return e.text[e.starts[from]:e.starts[to]] }

func (e *editor) moveTo(position int, selecting bool) {
	e.caret = min(max(position, 0), e.length())
	if !selecting {
		e.anchor = e.caret
	}
}

// insert replaces the selection with as much of a text as there is room for.
func (e *editor) insert(text string) {
	from, to := e.selection()
	before := e.slice(0, from)
	after := e.slice(to, e.length())
	room := e.maxRunes - utf8.RuneCountInString(before+after)

	text = strings.ToValidUTF8(text, "\uFFFD")
	text = strings.Join(strings.FieldsFunc(text, unicode.IsControl), " ")
	rest := norm.NFC.String(text)
	state := -1
	for rest != "" {
		var character string
		character, rest, _, state = uniseg.FirstGraphemeClusterInString(rest, state)
		room -= utf8.RuneCountInString(character)
		if room < 0 {
			break
		}
		before += character
	}
	before = norm.NFC.String(before)

	if before+after != e.text {
		dropped := max(len(e.undo)-maxUndos, 0)
		e.undo = append(e.undo[dropped:], edition{e.text, e.starts[e.caret]})
		e.redo = nil
	}
	e.restore(edition{before + after, len(before)})
}

// erase removes the selection or, with none, what lies up to a position.
func (e *editor) erase(upTo int) {
	if e.caret == e.anchor {
		e.anchor = min(max(upTo, 0), e.length())
	}
	e.insert("")
}

// travel restores the last edition in one history, undo or redo, and adds the present one to the other.
func (e *editor) travel(from, to *[]edition) {
	if last := len(*from) - 1; last >= 0 {
		*to = append(*to, edition{e.text, e.starts[e.caret]})
		e.restore((*from)[last])
		*from = (*from)[:last]
	}
}

func (e *editor) inWord(position int) bool {
	r, _ := utf8.DecodeRuneInString(e.text[e.starts[position]:])
	return e.secret || unicode.In(r, unicode.Letter, unicode.Digit) || r == '_' || r == '\''
}

// past moves from a position, one way, over all the characters that are in a word or,
// if word is false, over all that are not. It returns where it stops.
func (e *editor) past(position, step int, word bool) int {
	for {
		ahead := position + min(step, 0) // the character that the next step would cross
		if ahead < 0 || ahead >= e.length() || e.inWord(ahead) != word {
			return position
		}
		position += step
	}
}

// next returns the position a character or a word away from the caret.
func (e *editor) next(step int, word bool) int {
	if !word {
		return e.caret + step
	}
	atWord := e.past(e.caret, step, false)
	return e.past(atWord, step, true)
}

func (e *editor) selectWord() {
	if e.length() > 0 {
		at := min(e.caret, e.length()-1)
		e.anchor = e.past(at, -1, e.inWord(at))
		e.caret = e.past(at, 1, e.inWord(at))
	}
}

func (e *editor) selectAll() {
	e.anchor = 0
	e.caret = e.length()
}
