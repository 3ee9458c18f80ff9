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

// File is one of the user's files, and its value.
type File[T Settings | Logins] struct {
	Value T

	name   string
	stored []byte // the value as it was last read or written
	broken error
}

// LoadSettings never fails to give a value: see File.Problem.
func LoadSettings() *File[Settings] { return load("settings.toml", Usual, (*Settings).check) }

// LoadLogins never fails to give a value: see File.Problem.
func LoadLogins() *File[Logins] {
	return load("logins.toml", func() Logins { return Logins{map[string]Login{}} }, func(*Logins) error { return nil })
}

func load[T Settings | Logins](name string, usual func() T, check func(*T) error) *File[T] {
	f := &File[T]{Value: usual(), name: name}
	content, err := platform.Read(name)
	if err == nil {
		err = tomlfile.Decode(bytes.NewReader(content), &f.Value)
	}
	if err == nil {
		err = check(&f.Value)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		f.Value, f.broken = usual(), fmt.Errorf("%s: %w; until it is mended or removed, changes are not saved", platform.Path(name), err)
	}
	f.Rebase()
	return f
}

// Problem returns why the file could not be read. It is then never written over.
func (f *File[T]) Problem() error { return f.broken }

// Rebase takes the value as it stands to be no reason to write the file.
func (f *File[T]) Rebase() { f.stored, _ = toml.Marshal(f.Value) } // these types always encode

// Save writes the file, if the value has changed.
func (f *File[T]) Save() error {
	before := f.stored
	if f.Rebase(); bytes.Equal(before, f.stored) {
		return nil
	}
	if f.broken != nil {
		return f.broken
	}
	if err := platform.Write(f.name, f.stored); err != nil {
		return fmt.Errorf("cannot save %s: %w", f.name, err)
	}
	return nil
}
