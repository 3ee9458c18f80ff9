package webclient

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"mime"
	"net/http"
	"strconv"
	"strings"

	"github.com/andybalholm/brotli"
)

// brotliOptions take seconds. Quality 10 saves another tenth, and takes minutes.
var brotliOptions = brotli.WriterOptions{Quality: 9, LGWin: 24}

// toBrotli compresses again what gzip has compressed.
func toBrotli(gzipped []byte) ([]byte, error) {
	program, err := gzip.NewReader(bytes.NewReader(gzipped))
	if err != nil {
		return nil, err
	}
	var compressed bytes.Buffer
	compressor := brotli.NewWriterOptions(&compressed, brotliOptions)
	_, err = io.Copy(compressor, program)
	err = errors.Join(err, compressor.Close())
	return compressed.Bytes(), err
}

// accepts reports whether a request names an encoding, and not just to refuse it with q=0.
func accepts(r *http.Request, encoding string) bool {
	for entry := range strings.SplitSeq(r.Header.Get("Accept-Encoding"), ",") {
		name, parameters, err := mime.ParseMediaType(entry)
		if err == nil && name == encoding {
			weight, err := strconv.ParseFloat(parameters["q"], 64)
			return err != nil || weight > 0
		}
	}
	return false
}
