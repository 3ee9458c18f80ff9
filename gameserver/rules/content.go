package rules

import (
	"errors"
	"io/fs"

	"ridgeline/gameserver/internal/content"
	"ridgeline/internal/spelling"
	"ridgeline/internal/tomlfile"
	"ridgeline/shared/protocol"
)

// WithContent is [Rules] that bring their own content: a folder of TOML files, with panels in panels/. A world file that
// names a content folder replaces it.
type WithContent interface {
	Content() fs.FS
}

// Preparer is [Rules] that look at the content before they start: to read data files of their own, or to check that it has
// the names that they use. Prepare is also called by `world check`, and so may be called more than once. If it fails, the
// server does not start.
type Preparer interface {
	Prepare(Content) error
}

// Content is a content folder in which the engine has found no mistake. Do not change what it refers to.
type Content struct {
	Files fs.FS
	Dir   string // what errors call the folder
	// Catalogue has its kinds, recipes, panels and a character's fields, and Actions are the names of its own actions.
	Catalogue protocol.Catalogue
	Actions   []string
}

// ReadContent fills a struct from a TOML file of the content, such as "rules/quests.toml", and then calls check, unless that
// is nil. The error has a line for each mistake, with its file and line. A key that the struct has no `toml` tag for is one.
func ReadContent[T any](c Content, name string, into *T, check func(*Mistakes)) error {
	document, err := content.Read(c.Files, c.Dir, name, into)
	if err != nil {
		return err
	}
	if check != nil {
		check(&Mistakes{document})
	}
	return document.Err()
}

// Mistakes gathers what is wrong with a file. A key is given whole, and a table in a list by its number from 1, as in
// quest.2.title.
type Mistakes struct {
	document *tomlfile.Document
}

// Add notes a mistake at a key's line or, if the file lacks that key, at its table's.
func (m *Mistakes) Add(key, problem string) {
	m.document.Complain(tomlfile.At(key, errors.New(key+": "+problem)))
}

// Unknown notes that a name is not among the valid ones, and suggests the nearest. What says what it names, such as "kind".
func (m *Mistakes) Unknown(key, what, name string, valid []string) {
	m.Add(key, spelling.Unknown(what, name, valid))
}
