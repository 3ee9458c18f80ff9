// Package names decides what an account or a character may be called. Which
// names clash is the database's rule: see name_key in the migrations.
package names

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/secure/bidirule"
	"golang.org/x/text/secure/precis"
	"golang.org/x/text/unicode/bidi"
	"golang.org/x/text/unicode/norm"
)

const minLength, maxLength = 2, 24

// profile is RFC 8265's for user names, less the Bidi Rule. That is meant only for names with
// right-to-left characters, and the library would apply it to all that are not ASCII.
var profile = precis.NewIdentifier(precis.FoldWidth, precis.Norm(norm.NFC))

func hasRightToLeft(name string) bool {
	return bidirule.DirectionString(name) == bidi.RightToLeft
}

// Clean returns a name as it is stored, or says what is wrong with it.
func Clean(typed string) (string, error) {
	typed = strings.TrimSpace(typed)
	for _, r := range typed {
		if !unicode.In(r, unicode.Letter, unicode.Mark, unicode.Digit) && !strings.ContainsRune("_-.", r) {
			return "", fmt.Errorf("a name may hold letters, digits and _ - . but not %q", r)
		}
	}
	name, err := profile.String(typed)
	if err == nil && hasRightToLeft(name) && !bidirule.ValidString(name) {
		return "", errors.New("a name that is written from right to left must start with a letter, " +
			"end with a letter or a digit, and hold no letters that are written from left to right")
	}
	if err != nil {
		return "", fmt.Errorf("that name has letters that are invisible or do not go together: %w", err)
	}
	if n := utf8.RuneCountInString(name); n < minLength || n > maxLength {
		return "", fmt.Errorf("a name must have %d to %d characters", minLength, maxLength)
	}
	return name, nil
}
