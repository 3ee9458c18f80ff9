package social

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// BareName takes off what people type round a name, as in @Ann or "Ann:". No name can hold any of it.
func BareName(typed string) string {
	return strings.Trim(typed, `@:,;!?"'<>`)
}

// NameKey is the same for a name in any letter case, and however a keyboard composes its accents or how wide its letters are.
// The database lets no two names have one key.
func NameKey(typed string) string {
	return strings.Map(func(r rune) rune { return unicode.ToLower(unicode.ToUpper(r)) }, norm.NFKC.String(BareName(typed)))
}
