package paint

import (
	"image"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

const (
	// maxWordLength, in characters, keeps a script that has no spaces from making glyphs
	// as long as its lines.
	maxWordLength = 16
	// maxShapedLines bounds each face's cache. It is more than a screen can show.
	maxShapedLines = 1024
)

// Character is where one character, as people count them, lies in a line.
type Character struct {
	Start       int // in bytes
	Left, Width float32
	RightToLeft bool
}

// shapedLine is a line that needs more than the built-in font's letters set side by
// side. Its sizes are in pixels.
type shapedLine struct {
	characters []Character // in the order of the text
	pieces     []piece     // from left to right
	width      float32
}

// piece is what one glyph draws: a character, or a word whose letters affect each other.
type piece struct {
	glyph      glyph
	characters []Character // a part of the line's
	level      uint8
}

type lineKey struct {
	text        string
	rightToLeft bool
}

// shape lays a line out, or remembers how it did.
func (a *atlas) shape(f *face, text string, rightToLeft bool) *shapedLine {
	key := lineKey{text, rightToLeft}
	if line := f.lines[key]; line != nil {
		return line
	}
	if len(f.lines) >= maxShapedLines {
		clear(f.lines)
	}
	line := &shapedLine{characters: splitCharacters(text)}
	levels := bidiLevels(text, rightToLeft)
	rest := line.characters
	for len(rest) > 0 {
		count := pieceLength(text, rest, levels)
		start, end := rest[0].Start, len(text)
		if count < len(rest) {
			end = rest[count].Start
		}
		line.pieces = append(line.pieces, piece{
			glyph:      a.pieceGlyph(f, text[start:end], levels[start]%2 == 1),
			characters: rest[:count],
			level:      levels[start],
		})
		rest = rest[count:]
	}

	reorder(line.pieces)
	for _, p := range line.pieces {
		p.placeCharacters(line.width)
		line.width += p.glyph.advance
	}
	f.lines[key] = line
	return line
}

func splitCharacters(text string) (characters []Character) {
	rest := text
	state := -1
	for rest != "" {
		characters = append(characters, Character{Start: len(text) - len(rest)})
		_, rest, _, state = uniseg.FirstGraphemeClusterInString(rest, state)
	}
	return characters
}

// pieceLength returns how many of the first characters must be drawn together.
func pieceLength(text string, characters []Character, levels []uint8) int {
	first := characters[0].Start
	if !joins(text[first:]) {
		return 1
	}
	count := 1
	for _, next := range characters[1:min(len(characters), maxWordLength)] {
		if !joins(text[next.Start:]) || levels[next.Start] != levels[first] {
			break
		}
		count++
	}
	return count
}

// standAlone are the scripts whose characters look the same whatever is beside them.
var standAlone = []*unicode.RangeTable{
	unicode.Latin,
	unicode.Greek,
	unicode.Cyrillic,
	unicode.Hebrew,
	unicode.Han,
	unicode.Hiragana,
	unicode.Katakana,
	unicode.Hangul,
}

// joins reports whether a text's first character may take its form from its neighbours.
func joins(text string) bool {
	const tatweel = 'ـ' // Arabic's joining stroke, which belongs to no one script
	r, _ := utf8.DecodeRuneInString(text)
	isLetter := unicode.In(r, unicode.Letter, unicode.Mark) && !unicode.Is(unicode.Common, r)
	return r == tatweel || (isLetter && !unicode.In(r, standAlone...))
}

// placeCharacters shares the piece's width equally, which within a word is only near
// the truth.
func (p piece) placeCharacters(left float32) {
	width := p.glyph.advance / float32(len(p.characters))
	rightToLeft := p.level%2 == 1
	for i := range p.characters {
		fromLeft := i
		if rightToLeft {
			fromLeft = len(p.characters) - 1 - i
		}
		p.characters[i].Left = left + float32(fromLeft)*width
		p.characters[i].Width = width
		p.characters[i].RightToLeft = rightToLeft
	}
}

// pieceGlyph takes a glyph from the built-in font if it can, and otherwise from the system's.
func (a *atlas) pieceGlyph(f *face, text string, rightToLeft bool) glyph {
	if !strings.ContainsFunc(text, isVisible) {
		return glyph{}
	}
	r, size := utf8.DecodeRuneInString(text)
	if size == len(text) && isBuiltIn(r) {
		if rightToLeft {
			r = mirrored(r)
		}
		return a.glyph(f, r)
	}
	key := lineKey{text, rightToLeft}
	g, ok := f.borrowed[key]
	if ok {
		return g
	}
	drawn, outcome := a.fonts.draw(text, f.faceKey, rightToLeft)
	switch outcome {
	case fontLoading:
		return glyph{advance: float32(f.pixels*uniseg.StringWidth(text)) / 2}
	case fontMissing:
		if isBuiltIn(r) { // the letter without its marks
			return a.glyph(f, r)
		}
		return f.box
	}
	g = a.stamp(drawn)
	if !drawn.pixels.Rect.Empty() { // so the atlas's size bounds the cache's
		f.borrowed[lineKey{strings.Clone(text), rightToLeft}] = g
	}
	return g
}

func isVisible(r rune) bool { return !unicode.In(r, unicode.Cf, unicode.Variation_Selector) }

// reorder puts pieces in the order in which they are shown, by rule L2 of Unicode's
// bidirectional algorithm.
func reorder(pieces []piece) {
	var highest uint8
	for _, p := range pieces {
		highest = max(highest, p.level)
	}
	for level := highest; level > 0; level-- {
		start := 0
		for end := range len(pieces) + 1 {
			if end == len(pieces) || pieces[end].level < level {
				slices.Reverse(pieces[start:end])
				start = end + 1
			}
		}
	}
}

// inkLimit is how far a borrowed glyph may reach from the pen. It keeps a tower of
// accents off other lines.
func inkLimit(pixels int) image.Rectangle {
	return image.Rect(-pixels, -pixels*13/10, min(2*maxWordLength*pixels, atlasSide/2), pixels*7/10)
}
