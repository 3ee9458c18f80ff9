package tomlfile

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

const backslashComplaint = `between "double quotes", a backslash starts a code, such as \t for a tab`

// unescape gives back the backslash and the letter that TOML took for a control character.
var unescape = strings.NewReplacer("\b", `\b`, "\t", `\t`, "\n", `\n`, "\f", `\f`, "\r", `\r`, "\x1b", `\e`)

// Path returns where a path in a file leads, whichever slashes it was written with. It fails for
// one such as "maps\terrain.png", which is valid TOML for a name with a tab in it.
func Path(dir, written string) (string, error) {
	path := filepath.FromSlash(strings.ReplaceAll(written, `\`, "/"))
	if !filepath.IsAbs(path) {
		path = filepath.Join(dir, path)
	}
	if meant := unescape.Replace(written); meant != written {
		if _, err := os.Stat(path); err != nil {
			return "", fmt.Errorf("%s; type %s", backslashComplaint, quote(meant))
		}
	}
	return path, nil
}
