package lasertag

import (
	"embed"
	"io/fs"
)

//go:embed content
var files embed.FS

// Content implements rules.WithContent.
func (*tag) Content() fs.FS {
	folder, _ := fs.Sub(files, "content") // fails only for a malformed name
	return folder
}
