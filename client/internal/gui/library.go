package gui

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"ridgeline/client/internal/gui/paint"
	"ridgeline/internal/markup"
)

// The skin's files. Every other .xml file is a layout.
const (
	SkinFile  = "skin.xml"
	SkinImage = "skin.png"
)

const maxImageBytes = 64 << 20

// Config says where layouts come from.
type Config struct {
	Scope   *Scope
	BuiltIn fs.FS
	// Layouts are the names of the files to read.
	Layouts []string
	// Folder, unless it is "", holds files that take the place of built-in ones.
	Folder string
}

// library is the last good version of each file.
type library struct {
	Config
	baseSkin  *paint.Skin
	layouts   map[string]source
	colours   map[string]paint.Colour // those that the program has set
	problems  error
	saved     chan struct{}
	firstSeen string // the folder's fingerprint when it was first read
}

type source struct {
	path    string
	content []byte
}

func (u *UI) start() (err error) {
	u.layouts = map[string]source{}
	u.colours = map[string]paint.Colour{}
	u.saved = make(chan struct{}, 1)
	u.baseSkin, err = readSkin(u.builtIn, nil)
	if err != nil {
		return err
	}
	u.canvas.Skin = u.baseSkin
	for _, name := range u.Layouts {
		file, err := u.builtIn(name, markup.MaxBytes)
		if err != nil {
			continue // it may be in the folder
		}
		if _, err := u.build(name, file, u.baseSkin); err != nil {
			return err
		}
		u.layouts[name] = file
	}
	if u.Folder != "" {
		u.firstSeen = u.fingerprint()
		u.reload()
	}
	return nil
}

func (l *library) builtIn(name string, _ int64) (source, error) {
	content, err := fs.ReadFile(l.BuiltIn, name)
	return source{name, content}, err
}

// read returns the folder's file if there is one, and otherwise the built-in one.
func (l *library) read(name string, limit int64) (s source, err error) {
	s.path = filepath.Join(l.Folder, name)
	file, err := os.Open(s.path)
	if err != nil {
		if builtIn, missing := l.builtIn(name, limit); missing == nil && errors.Is(err, fs.ErrNotExist) {
			return builtIn, nil
		}
		return s, err
	}
	defer file.Close()
	s.content, err = io.ReadAll(io.LimitReader(file, limit+1))
	if int64(len(s.content)) > limit {
		return s, fmt.Errorf("%s is over the limit of %d bytes", s.path, limit)
	}
	return s, err
}

func readSkin(read func(string, int64) (source, error), base *paint.Skin) (*paint.Skin, error) {
	text, textErr := read(SkinFile, markup.MaxBytes)
	picture, pictureErr := read(SkinImage, maxImageBytes)
	if err := errors.Join(textErr, pictureErr); err != nil {
		return nil, err
	}
	file, err := markup.Parse(text.path, text.content, "skin")
	if err != nil {
		return nil, err
	}
	return paint.ReadSkin(file, picture.path, picture.content, base)
}

// build returns no sheets unless the whole layout is good.
func (u *UI) build(name string, s source, skin *paint.Skin) ([]*sheet, error) {
	return u.buildSheets(name, s, skin, nil)
}

func (u *UI) buildSheets(name string, s source, skin *paint.Skin, guest *Guest) (sheets []*sheet, err error) {
	file, err := markup.Parse(s.path, s.content, "layout")
	if err != nil {
		return nil, err
	}
	layer := file.Root.Number("layer", 0, -100, 100)
	keyless := !file.Root.Flag("keyboard", true)
	file.Root.Finish()
	scope := u.Scope
	if guest != nil {
		scope = guest.Scope
	}
	for _, e := range file.Root.Children {
		s := &sheet{ui: u, layout: name, layer: layer, keyless: keyless, guest: guest, dirty: true}
		s.root = element{e, scope, skin, s}.build(nil, constructors())
		sheets = append(sheets, s)
	}
	if err := file.Err(); err != nil {
		return nil, err
	}
	return sheets, nil
}

// reload reads every file again. One that is bad leaves its last good version in use.
func (u *UI) reload() {
	skin, err := readSkin(u.read, u.baseSkin)
	u.problems = err
	if err != nil {
		skin = u.canvas.Skin
	}

	good := maps.Clone(u.layouts)
	for _, name := range u.Layouts {
		file, err := u.read(name, markup.MaxBytes)
		if err == nil {
			_, err = u.build(name, file, skin)
		}
		if err == nil {
			good[name] = file
			continue
		}
		u.problems = errors.Join(u.problems, err)
		lastGood := u.layouts[name]
		if _, err := u.build(name, lastGood, skin); err != nil && lastGood.content != nil {
			return // the new skin lacks something that the last good version needs
		}
	}

	u.canvas.Skin = skin
	u.layouts = good
	maps.Copy(skin.Colours, u.colours)
	reopened := map[string]bool{}
	for _, s := range slices.Clone(u.sheets) {
		switch {
		case reopened[s.layout]:
		case s.guest != nil:
			u.problems = errors.Join(u.problems, u.OpenGuest(*s.guest))
		default:
			u.Open(s.layout)
		}
		reopened[s.layout] = true
	}
}

// Problems returns what was wrong with the folder's files when they were last read.
func (u *UI) Problems() error { return u.problems }
