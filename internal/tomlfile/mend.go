package tomlfile

import (
	"reflect"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// What is mended here is only ever shown as advice. A file is read as TOML, or not at all.

var (
	quotedValue = regexp.MustCompile("^[\"'`“”„‘’«](.*?)[\"'`“”‘’»]\\s*[;,]?\\s*(?:(?:#|//).*)?$")
	hexColour   = regexp.MustCompile(`^#[[:xdigit:]]{3,8}\b`)
	lineEnding  = regexp.MustCompile(`\s*[;,]?\s*(?:(?:#|\s//|;\s).*)?$`)
)

// bare returns a value without its quotes, or the comment or punctuation after it.
func bare(value string) string {
	if found := quotedValue.FindStringSubmatch(value); found != nil {
		return found[1]
	}
	if colour := hexColour.FindString(value); colour != "" {
		return colour
	}
	return strings.Trim(lineEnding.ReplaceAllString(value, ""), `"'“”‘’`)
}

// mend returns the ways to write what a value may have meant: none if it cannot tell, and two if it is ambiguous.
func mend(key, value string, t reflect.Type) (ways []string) {
	if fits(value, t) {
		return []string{value}
	}
	value = bare(value)
	if value == "" {
		return nil
	}
	var guesses []string
	switch formOf(t) {
	case formText:
		guesses = []string{quote(value)}
	case formFlag:
		guesses = []string{flagWords[strings.ToLower(value)]}
	case formWhole, formNumber:
		guesses = mendNumber(key, value, formOf(t) == formWhole)
	case formList:
		guesses = []string{mendList(key, value, pointee(t.Elem()))}
	case formTable:
		guesses = []string{mendTable(value, t)}
	}
	for _, guess := range guesses {
		if fits(guess, t) {
			ways = append(ways, guess)
		}
	}
	return ways
}

var flagWords = map[string]string{
	"true":  "true",
	"yes":   "true",
	"on":    "true",
	"1":     "true",
	"false": "false",
	"no":    "false",
	"off":   "false",
	"0":     "false",
}

// quote prefers single quotes where double ones would change the text.
func quote(text string) string {
	if strings.ContainsAny(text, `\"`) && !strings.Contains(text, "'") {
		return "'" + text + "'"
	}
	return strconv.Quote(text)
}

var (
	// numberAndUnit has the sign, the digits with whatever marks are among them, and the unit.
	numberAndUnit = regexp.MustCompile(`^([-+−–]?)\s*([\d.,' ]*\d[.,]?)\s*([\pL%°]*)$`)
	// spellings have the whole part, with any marks for thousands, and the fraction.
	spellings = []*regexp.Regexp{
		regexp.MustCompile(`^([1-9]\d{0,2}(?:[,' ]\d{3})+)(?:\.(\d*))?$`), // 1,200.5
		regexp.MustCompile(`^([1-9]\d{0,2}(?:[.' ]\d{3})+),(\d*)$`),       // 1.200,5
		regexp.MustCompile(`^([1-9]\d{0,2}(?:\.\d{3})+)()$`),              // 1.200
		regexp.MustCompile(`^(\d*)(?:[.,](\d*))?$`),                       // 12,5
	}
	thousandsMarks = strings.NewReplacer(",", "", ".", "", "'", "", " ", "")
)

func mendNumber(key, value string, whole bool) (ways []string) {
	found := numberAndUnit.FindStringSubmatch(norm.NFKC.String(value))
	if found == nil || !unitGoesWithoutSaying(key, found[3]) {
		return nil
	}
	sign := ""
	if found[1] != "" && found[1] != "+" {
		sign = "-"
	}
	for _, spelling := range spellings {
		parts := spelling.FindStringSubmatch(found[2])
		if parts == nil {
			continue
		}
		way := strings.TrimLeft(thousandsMarks.Replace(parts[1]), "0")
		if way == "" {
			way = "0"
		}
		if fraction := strings.TrimRight(parts[2], "0"); fraction != "" {
			way += "." + fraction
		}
		if !whole || !strings.Contains(way, ".") {
			ways = append(ways, sign+way)
		}
	}
	return ways
}

// unitGoesWithoutSaying reports whether leaving a unit out keeps a number's meaning. It would not for 120ft.
func unitGoesWithoutSaying(key, unit string) bool {
	key = strings.ToLower(key)
	inSeconds := strings.HasSuffix(key, "seconds")
	inTicks := strings.HasSuffix(key, "ticks")
	switch strings.ToLower(unit) {
	case "", "°", "deg", "degrees":
		return true
	case "m", "metre", "metres", "meter", "meters":
		return !inSeconds && !inTicks
	case "s", "sec", "secs", "second", "seconds":
		return inSeconds
	}
	return false
}

var (
	listOfNumbers = regexp.MustCompile(`^[-+\d.]+(?:\s*[x×;\s]\s*[-+\d.]+)+$`)
	betweenItems  = regexp.MustCompile(`\s*[x×;\s]\s*`)
	brackets      = strings.NewReplacer("(", "[", ")", "]")
)

// mendList returns "" if it cannot.
func mendList(key, value string, item reflect.Type) string {
	if formOf(item) != formTable {
		value = brackets.Replace(value)
	}
	if inner, opened := strings.CutPrefix(value, "["); opened {
		if strings.Count(value, "[") != strings.Count(value, "]") {
			return ""
		}
		value = strings.TrimSpace(strings.TrimSuffix(inner, "]"))
	}
	items := split(value)
	if listOfNumbers.MatchString(value) {
		items = betweenItems.Split(value, -1)
	}
	if formOf(item) == formList && !strings.Contains(value, "[") { // one item that lacks its own brackets
		items = []string{value}
	}
	for i, text := range items {
		ways := mend(key, text, item)
		if len(ways) != 1 {
			return ""
		}
		items[i] = ways[0]
	}
	return "[" + strings.Join(items, ", ") + "]"
}

// mendTable is for a table in { braces }. It returns "" if it cannot.
func mendTable(value string, t reflect.Type) string {
	if !strings.HasPrefix(value, "{") {
		return ""
	}
	items := split(strings.Trim(value, "{} "))
	for i, text := range items {
		s, ok := parseSetting(text, t)
		if !ok {
			return ""
		}
		ways := mend(s.key, s.value, s.want)
		if len(ways) != 1 {
			return ""
		}
		items[i] = s.key + " = " + ways[0]
	}
	return "{ " + strings.Join(items, ", ") + " }"
}

// split cuts text at the commas that are outside all brackets.
func split(text string) (items []string) {
	depth, start := 0, 0
	for i, c := range text + "," {
		switch {
		case c == '[' || c == '{':
			depth++
		case c == ']' || c == '}':
			depth--
		case c == ',' && (depth == 0 || i == len(text)):
			if item := strings.TrimSpace(text[start:i]); item != "" {
				items = append(items, item)
			}
			start = i + 1
		}
	}
	return items
}
