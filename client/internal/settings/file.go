package settings

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"

	"github.com/pelletier/go-toml/v2"

	"ridgeline/client/internal/platform"
	"ridgeline/internal/tomlfile"
)

// read lays one of the user's files over a value. A missing file changes nothing.
func read[T Settings | loginFile](name string, value *T) error {
	content, err := platform.Read(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	return tomlfile.Decode(bytes.NewReader(content), value)
}

// broken explains a file that could not be read, and so must not be written over.
func broken(name string, cause error) error {
	return fmt.Errorf("%s: %w; until it is mended or removed, changes are not saved", platform.Path(name), cause)
}

func write[T Settings | loginFile](name string, value T) error {
	content, err := toml.Marshal(value)
	if err == nil {
		err = platform.Write(name, content)
	}
	if err != nil {
		return fmt.Errorf("cannot save %s: %w", name, err)
	}
	return nil
}
