package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io/fs"
)

// compress returns an archive of the kind that a system opens, and the ending of its name.
func compress(files fs.FS, windows bool) (archive []byte, extension string, err error) {
	var compressed bytes.Buffer
	if windows {
		z := zip.NewWriter(&compressed)
		err = errors.Join(z.AddFS(files), z.Close())
		return compressed.Bytes(), ".zip", err
	}
	z := gzip.NewWriter(&compressed)
	t := tar.NewWriter(z)
	err = errors.Join(t.AddFS(files), t.Close(), z.Close())
	return compressed.Bytes(), ".tar.gz", err
}
