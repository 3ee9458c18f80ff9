package markup

import (
	"errors"
	"io"
)

// decodeCharset refuses every encoding. A browser reads only the built-in files, which
// are UTF-8, so it is spared the download of the tables for Chinese, Japanese and Korean.
func decodeCharset(string, io.Reader) (io.Reader, error) {
	return nil, errors.New("a browser reads only UTF-8")
}
