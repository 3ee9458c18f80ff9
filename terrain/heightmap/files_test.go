package heightmap

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/klauspost/compress/zstd"
)

// The files that tests read are made here, from hills of this size.
const cols, rows = 70, 41

// hills gives heights from 0 to 1.
func hills(col, row int) float64 {
	return 0.5 + 0.3*math.Sin(float64(col)/9+1) + 0.19*math.Cos(float64(row)/7+float64(col)/31)
}

func sampled(cols, rows int, value func(height float64) float64) (values []float32) {
	for i := range cols * rows {
		values = append(values, float32(value(hills(i%cols, i/cols))))
	}
	return values
}

func levels(white float64) func(float64) float64 {
	return func(h float64) float64 { return math.Round(h * white) }
}

func metres(h float64) float64      { return 3000*h - 400 }
func wholeMetres(h float64) float64 { return math.Round(metres(h)) }

func painted(picture draw.Image, pixel func(height float64) color.Color) image.Image {
	for i := range cols * rows {
		picture.Set(i%cols, i/cols, pixel(hills(i%cols, i/cols)))
	}
	return picture
}

func grey8(h float64) color.Color  { return color.Gray{Y: uint8(levels(255)(h))} }
func grey16(h float64) color.Color { return color.Gray16{Y: uint16(levels(65535)(h))} }

func coded(code float64) color.Color {
	n := int(math.Round(code))
	return color.NRGBA{R: uint8(n >> 16), G: uint8(n >> 8), B: uint8(n), A: 255}
}

func encoded(encode func(io.Writer, image.Image) error, picture image.Image) []byte {
	var file bytes.Buffer
	if err := encode(&file, picture); err != nil {
		panic(err)
	}
	return file.Bytes()
}

func pngOf(picture image.Image) []byte { return encoded(png.Encode, picture) }

func (t sampleType) append(dst []byte, order binary.AppendByteOrder, bits uint64) []byte {
	all := order.AppendUint64(nil, bits)
	if order == binary.BigEndian {
		return append(dst, all[8-t.bytes:]...)
	}
	return append(dst, all[:t.bytes]...)
}

func (t sampleType) bitsOf(v float32) uint64 {
	switch {
	case t.kind != float:
		return uint64(int64(v))
	case t.bytes == 4:
		return uint64(math.Float32bits(v))
	}
	return math.Float64bits(float64(v))
}

func rawOf(values []float32, t sampleType, order binary.AppendByteOrder) (file []byte) {
	for _, v := range values {
		file = t.append(file, order, t.bitsOf(v))
	}
	return file
}

func gridOf(values []float32) string {
	var text strings.Builder
	fmt.Fprintf(&text, "ncols %d\nnrows %d\nxllcorner 500.5\nyllcorner 0\ncellsize 2.5\nNODATA_value -1\n", cols, rows)
	for row := range slices.Chunk(values, cols) {
		fmt.Fprintln(&text, strings.Trim(fmt.Sprint(row), "[]"))
	}
	return text.String()
}

// tiffStyle is one way to write a TIFF of numbers.
type tiffStyle struct {
	sample                 sampleType
	order                  binary.AppendByteOrder
	compression, predictor int
	tiled, big             bool
	more                   map[int]tiffField
}

type tiffField struct {
	kind   int // 2 for text, 4 for whole numbers, 12 for fractions
	values []float64
}

func whole(values ...float64) tiffField { return tiffField{4, values} }

func text(s string) tiffField {
	f := tiffField{kind: 2}
	for _, c := range []byte(s + "\x00") {
		f.values = append(f.values, float64(c))
	}
	return f
}

func (s tiffStyle) line(values []float32) (line []byte) {
	var last uint64
	for _, v := range values {
		line = s.sample.append(line, s.order, s.sample.bitsOf(v)-last)
		if s.predictor == differences {
			last = s.sample.bitsOf(v)
		}
	}
	if s.predictor != floatDifferences {
		return line
	}
	whole := rawOf(values, s.sample, binary.BigEndian)
	var before byte
	for i := range line {
		b := whole[i%len(values)*s.sample.bytes+i/len(values)]
		line[i] = b - before
		before = b
	}
	return line
}

func (s tiffStyle) compress(block []byte) []byte {
	var out bytes.Buffer
	switch s.compression {
	case withDeflate:
		z := zlib.NewWriter(&out)
		_, _ = z.Write(block) // to memory
		z.Close()
	case withZstd:
		return zstd.EncodeTo(nil, block)
	case withPackBits:
		out.WriteByte(128) // padding
		for run := range slices.Chunk(block, 5) {
			if bytes.Count(run, run[:1]) == len(run) && len(run) > 1 {
				out.Write([]byte{byte(1 - len(run)), run[0]})
			} else {
				out.WriteByte(byte(len(run) - 1))
				out.Write(run)
			}
		}
	case withLZW: // of the plainest kind: it clears its table before a code could grow past 9 bits
		var held, count uint
		put := func(code uint) {
			held = held<<9 | code
			count += 9
			for ; count >= 8; count -= 8 {
				out.WriteByte(byte(held >> (count - 8)))
			}
		}
		for i, b := range block {
			if i%200 == 0 {
				put(256)
			}
			put(uint(b))
		}
		put(257)
		put(0)
	default:
		return block
	}
	return out.Bytes()
}

func (s tiffStyle) of(values []float32) []byte {
	fields := map[int]tiffField{
		tagWidth:        whole(cols),
		tagHeight:       whole(rows),
		tagBits:         whole(float64(8 * s.sample.bytes)),
		tagSampleFormat: whole(float64(s.sample.kind)),
		tagCompression:  whole(float64(s.compression)),
		tagPredictor:    whole(float64(s.predictor)),
		tagPhotometric:  whole(blackIsZero),
	}
	width := cols
	offsetsTag := tagStripOffsets
	bytesTag := tagStripBytes
	fields[tagStripRows] = whole(16)
	if s.tiled {
		width = 32
		offsetsTag = tagTileOffsets
		bytesTag = tagTileBytes
		fields[tagTileWidth] = whole(32)
		fields[tagTileHeight] = whole(16)
	}

	file := make([]byte, 16)
	var offsets, lengths []float64
	for top := 0; top < rows; top += 16 {
		for left := 0; left < cols; left += width {
			var block []byte
			for row := top; row < top+16 && (s.tiled || row < rows); row++ {
				line := make([]float32, width)
				copy(line, values[min(row, rows-1)*cols:][left:cols])
				block = append(block, s.line(line)...)
			}
			block = s.compress(block)
			offsets = append(offsets, float64(len(file)))
			lengths = append(lengths, float64(len(block)))
			file = append(file, block...)
		}
	}
	fields[offsetsTag] = whole(offsets...)
	fields[bytesTag] = whole(lengths...)
	maps.Copy(fields, s.more)
	return s.finish(file, fields)
}

// finish adds the directory, and fills in the header.
func (s tiffStyle) finish(file []byte, fields map[int]tiffField) []byte {
	header := []byte("II")
	wide := sampleType{unsigned, 4}
	count := sampleType{unsigned, 2}
	if s.order == binary.BigEndian {
		header = []byte("MM")
	}
	if s.big {
		header = s.order.AppendUint16(header, 43)
		header = s.order.AppendUint16(header, 8)
		header = s.order.AppendUint16(header, 0)
		wide = sampleType{unsigned, 8}
		count = sampleType{unsigned, 8}
	} else {
		header = s.order.AppendUint16(header, 42)
	}
	directory := count.append(nil, s.order, uint64(len(fields)))
	for _, tag := range slices.Sorted(maps.Keys(fields)) {
		f := fields[tag]
		var value []byte
		for _, v := range f.values {
			bits := uint64(v)
			if f.kind == 12 {
				bits = math.Float64bits(v)
			}
			value = fieldTypes[uint64(f.kind)].append(value, s.order, bits)
		}
		if len(value) > wide.bytes {
			offset := len(file)
			file = append(file, value...)
			value = wide.append(nil, s.order, uint64(offset))
		}
		directory = s.order.AppendUint16(directory, uint16(tag))
		directory = s.order.AppendUint16(directory, uint16(f.kind))
		directory = wide.append(directory, s.order, uint64(len(f.values)))
		directory = append(directory, value...)
		directory = append(directory, make([]byte, wide.bytes-len(value))...)
	}
	copy(file, wide.append(header, s.order, uint64(len(file))))
	return append(file, directory...)
}
