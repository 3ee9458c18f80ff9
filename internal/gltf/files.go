package gltf

import (
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"strings"

	"ridgeline/internal/spelling"
)

// Folder is a folder on disk, out of which no path or symbolic link can lead.
type Folder string

// Open implements fs.FS.
func (f Folder) Open(name string) (fs.File, error) {
	root, err := os.OpenRoot(string(f))
	if err != nil {
		return nil, err
	}
	defer root.Close()
	info, err := root.Stat(name)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() && !info.IsDir() { // opening a pipe would wait for ever
		return nil, errors.New("it is not an ordinary file")
	}
	return root.Open(name)
}

// ReadPath reads a file on disk. Its errors start with the path.
func ReadPath(path string) (*File, error) {
	target, err := filepath.EvalSymlinks(path) // whoever names the file may name a link to it
	if err != nil {
		target = path
	}
	file, err := Read(Folder(filepath.Dir(target)), filepath.Base(target))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return file, nil
}

// ReadFile returns a file of at most so many bytes. If it is not there, the error suggests another.
func ReadFile(folder fs.FS, name string, most int) ([]byte, error) {
	file, err := folder.Open(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, missing(folder, name)
	}
	if err != nil {
		return nil, withoutPath(err)
	}
	defer file.Close()
	info, err := file.Stat()
	switch {
	case err != nil:
		return nil, withoutPath(err)
	case info.IsDir():
		return nil, errors.New("it is a folder; name a file in it")
	case info.Size() > int64(most):
		return nil, fmt.Errorf("it has %d bytes, and there is room for %d", info.Size(), most)
	}
	whole := make([]byte, info.Size())
	_, err = io.ReadFull(file, whole)
	return whole, withoutPath(err)
}

func withoutPath(err error) error {
	if named, ok := errors.AsType[*fs.PathError](err); ok {
		return named.Err
	}
	return err
}

// missingError says that a file is not there.
type missingError struct{ complaint string }

func (e missingError) Error() string { return e.complaint }
func (missingError) Unwrap() error   { return fs.ErrNotExist }

// missing suggests a file with the same ending, from the same folder.
func missing(folder fs.FS, name string) error {
	entries, _ := fs.ReadDir(folder, path.Dir(name)) // without them there is no suggestion
	var others []string
	for _, entry := range entries {
		if strings.EqualFold(path.Ext(entry.Name()), path.Ext(name)) && entry.Name() != path.Base(name) {
			others = append(others, entry.Name())
		}
	}
	if len(others) == 0 {
		return missingError{"there is no such file"}
	}
	return missingError{spelling.Unknown("file", path.Base(name), others)}
}

func (r *reader) readFile(name string) ([]byte, error) {
	whole, err := ReadFile(r.folder, name, maxBytes-r.bytes)
	r.bytes += len(whole)
	return whole, err
}

// readURI returns the data that a URI holds, or the file that it names.
func (r *reader) readURI(uri string) ([]byte, error) {
	scheme, rest, hasScheme := strings.Cut(uri, ":")
	if hasScheme && strings.EqualFold(scheme, "data") {
		return readData(rest)
	}
	name, err := url.PathUnescape(uri)
	if err != nil { // some exporters leave a name such as 100%.png as it is
		name = uri
	}
	name = path.Clean(strings.ReplaceAll(name, `\`, "/"))
	if hasScheme || !fs.ValidPath(name) {
		return nil, fmt.Errorf("%.80q is outside the model's folder; put that file beside the model, or export a .glb", uri)
	}
	whole, err := r.readFile(name)
	if err != nil {
		return nil, fmt.Errorf("cannot read %.80q: %w", name, err)
	}
	return whole, nil
}

// readData takes a data URI without its scheme.
func readData(uri string) ([]byte, error) {
	kind, encoded, _ := strings.Cut(uri, ",")
	if !strings.HasSuffix(strings.ToLower(kind), ";base64") {
		return nil, errors.New("its embedded data is not base64")
	}
	data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(encoded, "="))
	if err != nil {
		return nil, fmt.Errorf("its embedded data is broken: %w", err)
	}
	return data, nil
}

func (r *reader) readBuffer(b *bufferJSON) (data []byte, err error) {
	data = r.binary
	if b.URI != "" {
		data, err = r.readURI(b.URI)
	}
	if err != nil {
		return nil, err
	}
	if b.ByteLength < 0 || b.ByteLength > len(data) {
		return nil, fmt.Errorf("it should have %d bytes, and has %d; copy or export it again", b.ByteLength, len(data))
	}
	return data[:b.ByteLength], nil
}

// view returns a buffer view's bytes from an offset on, and its stride or 0.
func (r *reader) view(index, offset int) (data []byte, stride int, err error) {
	v, err := entry(r.BufferViews, "buffer view", index)
	if err != nil {
		return nil, 0, err
	}
	data, err = once(r.buffers, r.Buffers, "buffer", v.Buffer, r.readBuffer)
	if err != nil {
		return nil, 0, err
	}
	inBuffer := v.ByteOffset >= 0 && v.ByteLength >= 0 && v.ByteLength <= len(data)-v.ByteOffset
	if !inBuffer || offset < 0 || offset > v.ByteLength {
		return nil, 0, fmt.Errorf("buffer view %d reaches outside its data", index)
	}
	return data[v.ByteOffset:][offset:v.ByteLength], v.ByteStride, nil
}
