// Package names decides what an account or a character may be called. Which
// names clash is the database's rule: see name_key in the migrations.
package names

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/secure/precis"
)

const minLength, maxLength = 2, 24

// Clean returns a name as it is stored, or says what is wrong with it.
func Clean(typed string) (string, error) {
	typed = strings.TrimSpace(typed)
	for _, r := range typed {
		if !unicode.In(r, unicode.Letter, unicode.Mark, unicode.Digit) && !strings.ContainsRune("_-.", r) {
			return "", fmt.Errorf("a name may hold letters, digits and _ - . but not %q", r)
		}
	}
	name, err := precis.UsernameCasePreserved.String(typed)
	if err != nil {
		return "", fmt.Errorf("that name has letters that are invisible or do not go together: %w", err)
	}
	if n := utf8.RuneCountInString(name); n < minLength || n > maxLength {
		return "", fmt.Errorf("a name must have %d to %d characters", minLength, maxLength)
	}
	return name, nil
}
