package paint

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/go-text/typesetting/bidi"
	classes "golang.org/x/text/unicode/bidi"
)

func classOf(r rune) classes.Class {
	properties, _ := classes.LookupRune(r)
	return properties.Class()
}

// StartsRightToLeft reports whether a text's first letter is of a script, such as Arabic
// or Hebrew, that is read from the right.
func StartsRightToLeft(text string) bool {
	for _, r := range text {
		switch classOf(r) {
		case classes.L:
			return false
		case classes.R, classes.AL:
			return true
		}
	}
	return false
}

// bidiLevels returns the level, in Unicode's bidirectional algorithm, of each rune of a
// line, indexed by its first byte. An odd level runs from right to left.
func bidiLevels(text string, rightToLeft bool) []uint8 {
	var runes []rune
	var starts []int
	for start, r := range text {
		// The characters that force a direction would let a name turn round what follows it.
		if unicode.Is(unicode.Bidi_Control, r) || classOf(r) == classes.B {
			r = '\u200b'
		}
		runes = append(runes, r)
		starts = append(starts, start)
	}
	direction := bidi.LeftToRight
	if rightToLeft {
		direction = bidi.RightToLeft
	}
	levels := make([]uint8, len(text))
	runs := new(bidi.Paragraph).Segment(runes, direction)
	for i := range runs.NumRuns() {
		run := runs.Run(i)
		// The library makes one run of a number that ends a right-to-left passage and the
		// left-to-right text after it, which is at level 0.
		if !rightToLeft && run.Level == 2 {
			run.End = run.Start + numberLength(runes[run.Start:run.End])
		}
		for _, start := range starts[run.Start:run.End] {
			levels[start] = uint8(run.Level)
		}
	}
	return levels
}

// numberLength returns how many of the first runes make a number, with its signs.
func numberLength(runes []rune) (length int) {
	for i, r := range runes {
		switch classOf(r) {
		case classes.EN, classes.AN, classes.ET:
			length = i + 1
		case classes.CS, classes.ES, classes.NSM, classes.BN:
		default:
			return length
		}
	}
	return length
}

// mirrored returns the built-in font's character that faces the other way, if there is one.
func mirrored(r rune) rune {
	const forwards = "()[]{}<>«»‹›≤≥"
	const backwards = ")(][}{><»«›‹≥≤"
	if i := strings.IndexRune(forwards, r); i >= 0 {
		r, _ = utf8.DecodeRuneInString(backwards[i:])
	}
	return r
}
