// Package markup reads the XML of layouts and skins, and words what is wrong with
// it by file and line.
package markup

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Limits on one file.
const (
	MaxBytes    = 1 << 20
	MaxDepth    = 64
	MaxElements = 5000
	maxProblems = 10
)

// File is a parsed file and the problems found in it so far.
type File struct {
	Name     string
	Root     *Element
	lines    []string
	problems []error
}

// Parse reads a file whose root element has the name given.
func Parse(name string, content []byte, root string) (*File, error) {
	if len(content) > MaxBytes {
		return nil, fmt.Errorf("%s is over the limit of %d bytes", name, MaxBytes)
	}
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), content) // it replaces what it cannot decode
	decoder := xml.NewDecoder(bytes.NewReader(text))
	decoder.CharsetReader = func(label string, r io.Reader) (io.Reader, error) {
		if !bytes.Equal(text, content) { // a byte order mark outranks the declaration
			return r, nil
		}
		return decodeCharset(label, r)
	}
	f := &File{Name: name, lines: strings.Split(string(text), "\n")}
	f.read(decoder)
	if f.Root == nil && len(f.problems) == 0 {
		f.fail(1, "the file holds no <"+root+"> element")
	}
	if len(f.problems) == 0 && f.Root.Name != root {
		f.Root.Unknown("element", f.Root.Name, []string{root})
	}
	return f, f.Err()
}

func (f *File) read(decoder *xml.Decoder) {
	var open []*Element
	count := 0
	for len(f.problems) == 0 {
		line, _ := decoder.InputPos()
		token, err := decoder.Token()
		lastLine, _ := decoder.InputPos()
		if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
			f.fail(syntax.Line, syntax.Msg+remedy(syntax.Msg))
		} else if errors.Is(err, io.EOF) {
			return
		} else if err != nil {
			f.fail(line, err.Error())
		}

		switch token := token.(type) {
		case xml.StartElement:
			e := &Element{
				Name:       strings.ToLower(token.Name.Local),
				file:       f,
				line:       line,
				lastLine:   lastLine,
				attributes: token.Attr,
			}
			count++
			switch {
			case count > MaxElements || len(open) == MaxDepth:
				e.Fail(fmt.Sprintf("over the limit of %d elements, nested %d deep", MaxElements, MaxDepth))
			case len(open) > 0:
				parent := open[len(open)-1]
				parent.Children = append(parent.Children, e)
			case f.Root != nil:
				e.Fail("a file may have only one outermost element")
			default:
				f.Root = e
			}
			open = append(open, e)
		case xml.EndElement:
			open = open[:len(open)-1]
		case xml.CharData:
			if stray := bytes.TrimSpace(token); len(stray) > 0 {
				indent := len(token) - len(bytes.TrimLeft(token, " \t\r\n"))
				line += bytes.Count(token[:indent], []byte("\n"))
				f.fail(line, fmt.Sprintf(`stray text %.30q; text goes in an attribute, as in <label text="…"/>`, stray))
			}
		}
	}
}

// remedy goes after what the XML library says.
func remedy(complaint string) string {
	switch {
	case strings.Contains(complaint, "invalid UTF-8"):
		return "; save the file as UTF-8, or declare its encoding"
	case strings.Contains(complaint, "invalid character entity"):
		return "; write &amp; for an &"
	case strings.Contains(complaint, "unescaped <"):
		return "; write &lt; for a <"
	}
	return ""
}

func (f *File) fail(line int, problem string) {
	if len(f.problems) < maxProblems {
		f.problems = append(f.problems, fmt.Errorf("%s:%d: %s", f.Name, line, problem))
	}
}

// Err returns the problems found so far, one to a line.
func (f *File) Err() error { return errors.Join(f.problems...) }
