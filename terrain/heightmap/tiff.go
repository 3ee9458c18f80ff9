package heightmap

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"math/bits"

	"ridgeline/terrain"
)

const (
	// Values of tagPhotometric.
	whiteIsZero = 0
	blackIsZero = 1

	// A value of tagPlanar.
	separatePlanes = 2

	// Values of tagPredictor.
	noPredictor      = 1
	differences      = 2
	floatDifferences = 3

	convertAdvice = "convert it with: gdal_translate -b 1 -ot Float32 -co COMPRESS=DEFLATE in.tif out.tif"
)

// raster is a TIFF of numbers, which image libraries do not read. It is cut into blocks, either
// strips or tiles, of which only the first band is used.
type raster struct {
	*tags
	sample               sampleType
	compression          int
	unpack               unpacker
	predictor            int
	stride               int // samples a pixel, within a block
	blockCols, blockRows int
	noData               float64
	alpha                bool // whether a pixel's second sample is its opacity
}

func readTIFF(file *io.SectionReader, meaning string) (*Stored, error) {
	t, err := readTags(file)
	if err != nil {
		return nil, err
	}
	cols, rows := t.first(tagWidth, 0), t.first(tagHeight, 0)
	depth := t.first(tagBits, 1)
	if err := terrain.CheckSize(cols, rows); err != nil {
		return nil, err
	}

	r := raster{
		tags:        t,
		sample:      sampleType{t.first(tagSampleFormat, unsigned), depth / 8},
		stride:      t.first(tagBands, 1),
		compression: t.first(tagCompression, uncompressed),
		predictor:   t.first(tagPredictor, noPredictor),
		blockCols:   t.first(tagTileWidth, cols),
		blockRows:   t.first(tagTileHeight, min(t.first(tagStripRows, rows), rows)),
		noData:      number(t.text(tagNoData)).or(math.NaN()),
	}
	var m *Map
	photometric := t.first(tagPhotometric, blackIsZero)
	if r.sample.white() > 0 && photometric != blackIsZero {
		inPlanes := r.stride > 1 && t.first(tagPlanar, 1) == separatePlanes
		if t.big || inPlanes {
			return nil, errors.New("a picture in a BigTIFF or in separate planes is not read; " +
				"convert it with: gdal_translate -of PNG in.tif out.png")
		}
		if photometric == whiteIsZero {
			r.noData = float64(r.sample.white()) - r.noData // the picture comes back inverted
		}
		m, err = readPicture(file, meaning, r.noData)
	} else {
		if err := r.prepare(depth); err != nil {
			return nil, err
		}
		m, err = r.read(cols, rows)
	}
	s, err := stored(m, err)
	if err != nil {
		return nil, err
	}
	t.locate(s)
	return s, t.err
}

func (r *raster) prepare(depth int) error {
	const mostBands, widestTile = 16, 2 * terrain.MaxSamples
	if r.first(tagPlanar, 1) == separatePlanes {
		r.stride = 1
	}
	r.alpha = r.stride == 2 && r.first(tagExtraSamples, 0) != 0
	r.unpack = newUnpacker(r.compression)

	knownDepth := depth >= 8 && depth <= 64 && bits.OnesCount(uint(depth)) == 1
	knownKind := r.sample.kind == unsigned || r.sample.kind == signed || (r.sample.kind == float && depth >= 32)
	knownPredictor := r.predictor >= noPredictor && r.predictor <= floatDifferences
	usualBands := r.stride >= 1 && r.stride <= mostBands
	usualBlocks := r.blockCols >= 1 && r.blockCols <= widestTile && r.blockRows >= 1
	switch {
	case !knownDepth || !knownKind:
		return fmt.Errorf("its samples have %d bits, in a form that is not read; %s", depth, convertAdvice)
	case r.unpack == nil:
		return fmt.Errorf("its compression, number %d, is not LZW, Deflate, ZSTD or PackBits; %s", r.compression, convertAdvice)
	case !knownPredictor || !usualBands || !usualBlocks:
		return errors.New("its predictor, bands or tiles are unusual; " + convertAdvice)
	}
	if r.compression == uncompressed || r.compression == withPackBits { // libtiff ignores the tag for these
		r.predictor = noPredictor
	}
	return nil
}

func (r *raster) read(cols, rows int) (*Map, error) {
	offsets := r.numbers(tagTileOffsets)
	lengths := r.numbers(tagTileBytes)
	if offsets == nil {
		offsets = r.numbers(tagStripOffsets)
		lengths = r.numbers(tagStripBytes)
	}
	across := (cols-1)/r.blockCols + 1
	blocks := across * ((rows-1)/r.blockRows + 1)
	if len(offsets) < blocks || len(lengths) < blocks {
		return nil, errTIFFShort
	}
	for i := range blocks {
		if !r.holds(uint64(offsets[i]), uint64(lengths[i])) {
			return nil, errTIFFShort
		}
	}

	m, err := newMap("tiff", cols, rows)
	if err != nil {
		return nil, err
	}
	m.White = r.sample.white()
	line := make([]byte, 2*r.blockCols*r.stride*r.sample.bytes)
	for i := range blocks {
		block := io.NewSectionReader(r.file, int64(offsets[i]), int64(lengths[i]))
		if err := r.readBlock(block, m, i%across*r.blockCols, i/across*r.blockRows, line); err != nil {
			return nil, fmt.Errorf("the TIFF is damaged or cut short in block %d of %d: %w", i+1, blocks, err)
		}
	}
	return m, nil
}

// readBlock needs room for two of the block's lines.
func (r *raster) readBlock(block *io.SectionReader, m *Map, left, top int, room []byte) (err error) {
	var from io.Reader
	sparse := block.Size() == 0 // GDAL leaves out a block that is all voids
	if !sparse {
		from, err = r.unpack(bufio.NewReader(block))
		if err != nil {
			return err
		}
	}
	line, spare := room[:len(room)/2], room[len(room)/2:]
	for row := top; row < min(top+r.blockRows, m.Rows); row++ {
		into := m.Values[row*m.Cols:][left:min(left+r.blockCols, m.Cols)]
		if sparse {
			for i := range into {
				into[i] = void
			}
			continue
		}
		if _, err := io.ReadFull(from, line); err != nil {
			return err
		}
		if r.predictor == floatDifferences {
			r.decodeLine(r.regroup(line, spare), binary.BigEndian, into)
		} else {
			r.decodeLine(line, r.order, into)
		}
	}
	return nil
}

// regroup undoes the predictor for floats, which stores all the first bytes of a line, then all
// the second, and so on, each as a difference from the last pixel's.
func (r *raster) regroup(line, into []byte) []byte {
	for i := r.stride; i < len(line); i++ {
		line[i] += line[i-r.stride]
	}
	samples := len(line) / r.sample.bytes
	for plane := range r.sample.bytes {
		for i, b := range line[plane*samples:][:samples] {
			into[i*r.sample.bytes+plane] = b
		}
	}
	return into
}

func (r *raster) decodeLine(line []byte, order binary.ByteOrder, into []float32) {
	var height, opacity uint64
	for i := range into {
		if r.predictor != differences {
			height, opacity = 0, 0
		}
		pixel := line[i*r.stride*r.sample.bytes:]
		height += r.sample.bits(pixel, order)
		if r.alpha {
			opacity += r.sample.bits(pixel[r.sample.bytes:], order)
		}
		into[i] = float32(r.sample.value(height))
		transparent := r.alpha && r.sample.value(opacity) == 0
		if into[i] == float32(r.noData) || transparent {
			into[i] = void
		}
	}
}
