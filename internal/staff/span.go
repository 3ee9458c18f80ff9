package staff

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// Span is a length of time that PostgreSQL and its writer are sure to read alike. PostgreSQL takes
// almost anything: to it 1M and 60 are both a minute, and 1,5h is a day and five hours. The zero Span is for good.
type Span string

// timeUnit has a small m for minutes, but no capital one, which may have been meant for months.
const timeUnit = `(m|(?i:s|secs?|seconds?|mins?|minutes?|h|hrs?|hours?|d|days?|w|weeks?|mons?|months?|y|yrs?|years?))`

var spanForms = []*regexp.Regexp{
	regexp.MustCompile(`^(\d+(\.\d{1,2})? *` + timeUnit + `,? *)+$`),
	regexp.MustCompile(`^(\d+ days? )?\d+:\d\d:\d\d$`),
	regexp.MustCompile(`^P(\d+[YMWD])*(T(\d+[HMS])+)?$`), // ISO 8601
}

// unitEnd finds where a unit runs into the next number, as in 1d12h.
var unitEnd = regexp.MustCompile(`([a-zA-Z]),?(\d)`)

// UnmarshalText reads a span as a person types it.
func (s *Span) UnmarshalText(typed []byte) error {
	text := strings.TrimSpace(string(typed))
	if !slices.ContainsFunc(spanForms, func(form *regexp.Regexp) bool { return form.MatchString(text) }) {
		return fmt.Errorf("%q is not a clear length of time; give a number and a unit, such as 30m (minutes), 1.5h, 7d or '1 month'", text)
	}
	if !strings.HasPrefix(text, "P") {
		text = unitEnd.ReplaceAllString(text, "$1 $2")
	}
	*s = Span(text)
	return nil
}
