package scaffold

import (
	"fmt"
	"hash/crc32"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/mod/module"
	"golang.org/x/text/unicode/norm"
)

// Content's limits on a game's name and title.
const (
	maxNameBytes  = 32
	maxTitleBytes = 64
)

var (
	accents    = regexp.MustCompile(`\p{Mn}+`)
	separators = regexp.MustCompile(`[^a-z0-9]+`)
	// goWords mean something to the go command at the end of a module's path.
	goWords = regexp.MustCompile(`^(v[0-9]+|vendor|internal)$`)
)

// modulePath is under a domain that is kept for examples, so that it cannot be that of a package of Go's own, such as "time".
func modulePath(name string) string { return "example.com/" + name }

// nameFor makes a folder's name into one that suits content, Go and a file system.
func nameFor(folder string, taken []string) string {
	plain := accents.ReplaceAllString(norm.NFD.String(strings.ToLower(folder)), "")
	name := strings.Trim(separators.ReplaceAllString(plain, "-"), "-")
	if name == "" { // it is in another script, and must still differ from the author's next game
		return fmt.Sprintf("game-%08x", crc32.ChecksumIEEE([]byte(plain)))
	}
	suitsGo := module.CheckPath(modulePath(name)) == nil && !goWords.MatchString(name)
	if !suitsGo || slices.Contains(taken, name) || !unicode.IsLetter(rune(name[0])) {
		name = "my-" + name
	}
	return strings.TrimRight(name[:min(len(name), maxNameBytes)], "-")
}

// titleFor returns a folder's name as one short, printable line, or else the game's name.
func titleFor(folder, name string) string {
	words := strings.FieldsFunc(norm.NFC.String(folder), func(r rune) bool { return unicode.IsSpace(r) || !unicode.IsPrint(r) })
	title := strings.Join(words, " ")
	title = strings.TrimSpace(strings.ToValidUTF8(title[:min(len(title), maxTitleBytes)], ""))
	if title == "" {
		return name
	}
	return title
}
