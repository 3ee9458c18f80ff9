package protocol

import (
	"bytes"
	"compress/zlib"
	"encoding/json"
	"errors"
	"fmt"
	"io"
)

// maxCatalogueBytes bounds a catalogue's JSON. It is room for the most kinds, and a few hundred panels.
const maxCatalogueBytes = 8 << 20

// Pack checks the catalogue, and returns it as the asset that clients fetch.
func (c *Catalogue) Pack() ([]byte, error) {
	if err := c.Check(); err != nil {
		return nil, err
	}
	text, err := json.Marshal(c)
	if err != nil {
		return nil, err
	}
	if len(text) > maxCatalogueBytes {
		return nil, fmt.Errorf("the catalogue takes %d KiB, and clients take %d", len(text)>>10, maxCatalogueBytes>>10)
	}
	var packed bytes.Buffer
	w := zlib.NewWriter(&packed)
	_, err = w.Write(text)
	err = errors.Join(err, w.Close())
	return packed.Bytes(), err
}

// UnpackCatalogue is the reverse of [Catalogue.Pack]. What it returns has been checked.
func UnpackCatalogue(packed []byte) (*Catalogue, error) {
	r, err := zlib.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, malformed("the catalogue is not compressed: " + err.Error())
	}
	var c Catalogue
	if err := json.NewDecoder(io.LimitReader(r, maxCatalogueBytes)).Decode(&c); err != nil {
		return nil, malformed("the catalogue is too large or is not JSON of the right shape: " + err.Error())
	}
	if err := c.Check(); err != nil {
		return nil, malformed(err.Error())
	}
	return &c, nil
}
