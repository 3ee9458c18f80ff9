package content

import (
	"fmt"
	"io/fs"
	"path"
	"strings"
)

// findStrays reports the files that look like content, and are where nothing would read them.
func (l *loader) findStrays() {
	entries, _ := fs.ReadDir(l.files, ".") // readFiles has reported a failure
	for _, entry := range entries {
		name := entry.Name()
		lower := strings.ToLower(name)
		switch {
		case strings.HasPrefix(name, ".") || lower == "rules":
		case entry.IsDir():
			l.findStraysIn(name)
		case strings.HasSuffix(lower, ".toml.txt"):
			l.stray(name, "take .txt off its name")
		case path.Ext(lower) == ".xml":
			l.stray(name, "a panel belongs in "+l.shown("panels"))
		}
	}
}

func (l *loader) findStraysIn(folder string) {
	names, _ := l.list(folder, ".toml") // a folder that cannot be read holds nothing to miss
	for _, name := range names {
		l.stray(name, "move it into "+l.dir+", or start its folder's name with a dot to set it aside")
	}
}

func (l *loader) stray(name, remedy string) {
	l.problems = append(l.problems, fmt.Errorf("%s: this file would not be read; %s", l.shown(name), remedy))
}
