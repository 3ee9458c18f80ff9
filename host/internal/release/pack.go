package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io/fs"
)

// pack returns an archive of the kind that a system opens, and the ending of its name.
func pack(files fs.FS, windows bool) (archive []byte, extension string, err error) {
	var packed bytes.Buffer
	if windows {
		z := zip.NewWriter(&packed)
		err = errors.Join(z.AddFS(files), z.Close())
		return packed.Bytes(), ".zip", err
	}
	z := gzip.NewWriter(&packed)
	t := tar.NewWriter(z)
	err = errors.Join(t.AddFS(files), t.Close(), z.Close())
	return packed.Bytes(), ".tar.gz", err
}
