package rules

import "io/fs"

// WithContent is [Rules] that bring their own content: a folder of TOML files, with panels in panels/. A world file that
// names a content folder replaces it.
type WithContent interface {
	Content() fs.FS
}
