package heightmap

import (
	"encoding/binary"
	"errors"
	"io"
	"strings"
)

// The tags of TIFF 6.0, GeoTIFF and GDAL that matter here.
const (
	tagWidth          = 256
	tagHeight         = 257
	tagBits           = 258
	tagCompression    = 259
	tagPhotometric    = 262
	tagStripOffsets   = 273
	tagBands          = 277
	tagStripRows      = 278
	tagStripBytes     = 279
	tagPlanar         = 284
	tagPredictor      = 317
	tagTileWidth      = 322
	tagTileHeight     = 323
	tagTileOffsets    = 324
	tagTileBytes      = 325
	tagExtraSamples   = 338
	tagSampleFormat   = 339
	tagPixelScale     = 33550
	tagTiepoint       = 33922
	tagTransformation = 34264
	tagGeoKeys        = 34735
	tagGeoFractions   = 34736
	tagMetadata       = 42112
	tagNoData         = 42113
)

var (
	errTIFFShort = errors.New("the TIFF is cut short or damaged: it points past its own end")
	fieldTypes   = map[uint64]sampleType{
		1:  {unsigned, 1},
		2:  {unsigned, 1}, // text
		3:  {unsigned, 2},
		4:  {unsigned, 4},
		12: {float, 8},
		16: {unsigned, 8},
	}
)

// tags is the first directory of a TIFF or BigTIFF. The first failure to read a value is kept in err.
type tags struct {
	file   *io.SectionReader
	order  binary.ByteOrder
	fields map[uint64]field
	big    bool
	err    error
}

type field struct {
	sample    sampleType
	count, at uint64
}

func readTags(file *io.SectionReader) (*tags, error) {
	t := &tags{file: file, order: binary.LittleEndian, fields: map[uint64]field{}}
	if t.uint(0, 1) == 'M' {
		t.order = binary.BigEndian
	}
	const classic, big = 42, 43 // versions
	const mostFields = 4096
	wide := uint64(4) // the bytes in an offset
	countBytes := uint64(2)
	if version := t.uint(2, 2); version == big {
		t.big = true
		wide = 8
		countBytes = 8
	} else if version != classic {
		return nil, errors.New("it starts like a TIFF, but is not one")
	}

	directory := t.uint(wide, wide)
	for i := range min(t.uint(directory, countBytes), mostFields) {
		entry := directory + countBytes + i*(4+2*wide)
		f := field{
			sample: fieldTypes[t.uint(entry+2, 2)],
			count:  min(t.uint(entry+4, wide), 1<<40),
			at:     entry + 4 + wide,
		}
		if f.count*uint64(f.sample.bytes) > wide {
			f.at = t.uint(f.at, wide)
		}
		if f.sample.bytes > 0 {
			t.fields[t.uint(entry, 2)] = f
		}
	}
	return t, t.err
}

func (t *tags) holds(at, bytes uint64) bool {
	size := uint64(t.file.Size())
	return at <= size && bytes <= size-at
}

func (t *tags) bytes(at, n uint64) []byte {
	if !t.holds(at, n) {
		t.err = errTIFFShort
		return nil
	}
	b := make([]byte, n)
	if _, err := t.file.ReadAt(b, int64(at)); err != nil && n > 0 {
		t.err = err
	}
	return b
}

func (t *tags) uint(at, bytes uint64) uint64 {
	if b := t.bytes(at, bytes); b != nil {
		return sampleType{unsigned, int(bytes)}.bits(b, t.order)
	}
	return 0
}

func (t *tags) numbers(tag uint64) (all []float64) {
	f := t.fields[tag]
	data := t.bytes(f.at, f.count*uint64(f.sample.bytes))
	for b := data; len(b) > 0; b = b[f.sample.bytes:] {
		all = append(all, f.sample.value(f.sample.bits(b, t.order)))
	}
	return all
}

// first returns a tag's first value, no larger than an int holds anywhere.
func (t *tags) first(tag uint64, absent int) int {
	if f := t.fields[tag]; f.count > 0 {
		return int(min(t.uint(f.at, uint64(f.sample.bytes)), 1<<30))
	}
	return absent
}

func (t *tags) text(tag uint64) string {
	return strings.Trim(string(t.bytes(t.fields[tag].at, t.fields[tag].count)), "\x00 ")
}
