package markup

import (
	"bytes"
	"io"
	"regexp"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

var (
	declaration      = regexp.MustCompile(`^\s*<\?xml\s[^>]*\?>`)
	declaredEncoding = regexp.MustCompile(`encoding\s*=\s*["']([^"']+)`)
)

// Portable returns a file that [Parse] has accepted as UTF-8, with line feeds and no declaration. It is the same
// however the file was saved, and keeps its line numbers.
func Portable(content []byte) string {
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), content)
	hadMark := !bytes.Equal(text, content)
	declared := declaredEncoding.FindSubmatch(declaration.Find(text))
	if declared != nil && !hadMark && !strings.EqualFold(string(declared[1]), "utf-8") {
		if decoded, err := decodeCharset(string(declared[1]), bytes.NewReader(text)); err == nil {
			text, _ = io.ReadAll(decoded)
		}
	}
	text = declaration.ReplaceAllFunc(text, func(found []byte) []byte {
		return bytes.Repeat([]byte{'\n'}, bytes.Count(found, []byte{'\n'}))
	})
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(text))
}
