//go:build !js

package markup

import (
	"errors"
	"io"

	"golang.org/x/text/encoding/htmlindex"
)

// decodeCharset turns a file in the encoding that it declares into UTF-8.
func decodeCharset(label string, r io.Reader) (io.Reader, error) {
	encoding, err := htmlindex.Get(label)
	if err != nil {
		return nil, errors.New("unknown encoding; save the file as UTF-8")
	}
	return encoding.NewDecoder().Reader(r), nil
}
