package tomlfile

import (
	"cmp"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// longestAdvised is the most bytes of a line that are worth typing again.
const longestAdvised = 300

// explain says what is wrong with a line, counting from 1, and what to type instead.
func explain(content []byte, line int, schema reflect.Type, parserSays string) string {
	lines := strings.Split(string(content), "\n")
	if line < 1 || line > len(lines) || len(lines[line-1]) > longestAdvised {
		return plainWords(parserSays)
	}
	text := strings.TrimSpace(lines[line-1])
	start, tablePath := startOf(lines, line)
	table := typeAt(schema, tablePath)
	var advice string
	switch {
	case strings.Contains(parserSays, "already"):
		advice = plainWords(parserSays) + "; keep only one"
	case table == nil:
	case start < line:
		advice = explainContinued(text, strings.TrimSpace(lines[start-1]), start, table, parserSays)
	case strings.HasPrefix(text, "["):
		advice = explainHeading(text, schema)
	case strings.HasPrefix(text, "//") || strings.HasPrefix(text, ";"):
		advice = "a comment must start with #"
	default:
		advice = explainSetting(text, line, tablePath, table, parserSays)
	}
	if advice == "" {
		return plainWords(parserSays)
	}
	return advice
}

// opensValue is a key whose value may go on to the next line.
var opensValue = regexp.MustCompile(`^\s*[\w.-]+\s*=\s*(?:\[|\{|"""|''')`)

// startOf returns the line on which the setting that covers a line starts, and the table that it is in.
func startOf(lines []string, line int) (start int, table []string) {
	const mostTried = 10 // each try reads the file again
	tried := 0
	for start := line; start > 0 && tried < mostTried; start-- {
		if start < line && !opensValue.MatchString(lines[start-1]) {
			continue
		}
		if table, whole := tableAfter(lines[:start-1]); whole {
			return start, table
		}
		tried++
	}
	return line, nil
}

// tableAfter returns the table in which some lines end, and whether they end between settings.
func tableAfter(lines []string) (table []string, whole bool) {
	var parser unstable.Parser
	parser.Reset([]byte(strings.Join(lines, "\n") + "\n"))
	for parser.NextExpression() {
		if e := parser.Expression(); e.Kind != unstable.KeyValue {
			table = keyOf(e)
		}
	}
	return table, parser.Error() == nil
}

func keyOf(e *unstable.Node) (parts []string) {
	for key := e.Key(); key.Next(); {
		parts = append(parts, strings.ToLower(string(key.Node().Data)))
	}
	return parts
}

// setting is a line that was meant to be key = value.
type setting struct {
	key, value string
	want       reflect.Type
}

func (s setting) isLongText() bool {
	return strings.HasPrefix(s.value, `'''`) || strings.HasPrefix(s.value, `"""`)
}

var settingForms = []*regexp.Regexp{
	regexp.MustCompile(`^([\w. -]+?)[\pZ\s]*(?:==?|:=?)[\pZ\s]*(.*)$`),
	regexp.MustCompile(`^([\w.-]+)[\pZ\s]+(.*)$`),
}

// parseSetting fails unless the key is one of the table's.
func parseSetting(text string, table reflect.Type) (setting, bool) {
	for _, form := range settingForms {
		found := form.FindStringSubmatch(text)
		if found == nil {
			continue
		}
		key := strings.ReplaceAll(found[1], " ", "_")
		if want := typeAt(table, strings.Split(key, ".")); want != nil {
			return setting{key, found[2], want}, true
		}
	}
	return setting{}, false
}

var wellFormed = regexp.MustCompile(`^[\w.-]+[ \t]*=[ \t]*[^=\pZ]`)

func explainSetting(text string, line int, tablePath []string, table reflect.Type, parserSays string) string {
	s, ok := parseSetting(text, table)
	if !ok {
		if strings.Contains(text, "=") {
			return ""
		}
		return "a line must be key = value, a [table], or a comment that starts with #"
	}
	if s.isLongText() {
		return explainLongText(s.value[:3], line, parserSays)
	}
	complaint := "this must be " + describe(s.want)
	isText := formOf(s.want) == formText
	readable := fits(s.value, s.want) || (isText && fits(s.value, reflect.TypeFor[string]()))
	switch {
	case readable && wellFormed.MatchString(text):
		return "" // the fault is not in how it is written
	case readable:
		complaint = "a setting must be key = value, with ordinary spaces"
	case isText && strings.HasPrefix(s.value, `"`) && strings.Contains(s.value, `\`):
		complaint = backslashComplaint
	}
	ways := mend(s.key, s.value, s.want)
	if ways == nil && formOf(s.want) == formTable && strings.HasPrefix(s.value, "{") {
		return cmp.Or(explainBraces(s), "a table in { braces } must be key = value, with commas between, and end with }")
	}
	if ways == nil {
		return complaint + hint(s, strings.Join(append(tablePath, s.key), "."))
	}
	return complaint + "; type " + s.key + " = " + strings.Join(ways, " or "+s.key+" = ")
}

// hint is for a value whose meaning cannot be guessed. The heading is its key, with all the tables that it is in.
func hint(s setting, heading string) string {
	const mostDigits = 18 // that are sure to fit in 64 bits
	value := bare(s.value)
	form := formOf(s.want)
	if value == "" {
		return ", and there is nothing after the ="
	}
	found := numberAndUnit.FindStringSubmatch(value)
	hasUnit := found != nil && !unitGoesWithoutSaying(s.key, found[3])
	switch {
	case hasUnit && (form == formWhole || form == formNumber):
		return fmt.Sprintf(", without %q; convert it first%s", found[3], usualUnit(s.key, found[3]))
	case form == formWhole && len(value) > mostDigits:
		return fmt.Sprintf(", of at most %d digits", mostDigits)
	case form == formNumber:
		return ", such as 12 or 0.5"
	case form == formTable:
		return fmt.Sprintf("; type [%s] on a line of its own, with its keys below it", heading)
	case form == formList && formOf(pointee(s.want.Elem())) == formTable && !strings.HasPrefix(value, "["):
		return fmt.Sprintf("; or type [[%s]] on a line of its own, with its keys below it", heading)
	}
	return ""
}

func usualUnit(key, typed string) string {
	switch {
	case strings.HasSuffix(key, "seconds"):
		return " (times are in seconds)"
	case slices.Contains([]string{"ft", "feet", "yd", "km", "cm", "mm"}, strings.ToLower(typed)):
		return " (lengths are in metres)"
	}
	return ""
}

// explainLongText is for text in triple quotes.
func explainLongText(quotes string, start int, parserSays string) string {
	switch {
	case strings.Contains(parserSays, "escape"):
		return backslashComplaint + `; type ''' for each """`
	case strings.Contains(parserSays, "not terminated"):
		return fmt.Sprintf("the text that starts on line %d must end with %s", start, quotes)
	}
	return ""
}

// explainContinued is for a line within a list or a text that started on an earlier one.
func explainContinued(text, first string, start int, table reflect.Type, parserSays string) string {
	s, ok := parseSetting(first, table)
	if s.isLongText() {
		return explainLongText(s.value[:3], start, parserSays)
	}
	if !ok || formOf(s.want) != formList {
		return ""
	}
	item := lineEnding.ReplaceAllString(text, "")
	_, isNextSetting := parseSetting(text, table)
	if !isNextSetting && !fits("["+item+"]", s.want) {
		if ways := mend(s.key, item, pointee(s.want.Elem())); len(ways) == 1 {
			return "this item of the list cannot be read; type " + ways[0] + ","
		}
	}
	return fmt.Sprintf("the list that starts on line %d must have a comma after each item, and end with ]", start)
}

func explainHeading(text string, schema reflect.Type) string {
	name := strings.ReplaceAll(strings.Trim(lineEnding.ReplaceAllString(text, ""), "[] "), " ", "_")
	t := typeAt(schema, strings.Split(name, "."))
	var heading string
	switch {
	case t == nil:
		return ""
	case formOf(t) == formTable:
		heading = "[" + name + "]"
	case formOf(t) == formList && formOf(pointee(t.Elem())) == formTable:
		heading = "[[" + name + "]]"
	default:
		return fmt.Sprintf("%s is a key, and not a table; type %[1]s = and its value", name[strings.LastIndexByte(name, '.')+1:])
	}
	if strings.HasPrefix(text, heading+" #") || text == heading {
		return ""
	}
	return "this heading cannot be read; type " + heading
}

var (
	wrongType = regexp.MustCompile(`cannot decode TOML (.+?) into .* of type \*?(\[|string|bool|u?int|float)?`)
	// firstByte is how the library shows a character of several bytes, and codePoint any other.
	firstByte = regexp.MustCompile(`U\+00[C-F][0-9A-F] '.'`)
	codePoint = regexp.MustCompile(`U\+00[2-7][0-9A-F] ('.')`)
)

// plainWords takes Go's types out of the library's message, where there is no better one.
func plainWords(message string) string {
	found := wrongType.FindStringSubmatch(message)
	if found == nil {
		message = strings.TrimPrefix(message, "toml: ")
		message = firstByte.ReplaceAllString(message, "(not ASCII: a no-break space or a curly quote?)")
		return codePoint.ReplaceAllString(message, "$1")
	}
	wanted := map[string]string{
		"[":      "a list in [brackets]",
		"string": `text in "quotes"`,
		"bool":   "true or false",
		"int":    "a whole number",
		"uint":   "a whole number",
		"float":  "a number",
		"":       "a [table]",
	}
	return fmt.Sprintf("this must be %s, not a TOML %s", wanted[found[2]], found[1])
}
