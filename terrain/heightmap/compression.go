package heightmap

import (
	"bufio"
	"compress/zlib"
	"io"

	"github.com/klauspost/compress/zstd"
	"golang.org/x/image/tiff/lzw"
)

// The kinds of compression that are read, as TIFF numbers them.
const (
	uncompressed   = 1
	withLZW        = 5
	withDeflate    = 8
	withPackBits   = 32773
	withOldDeflate = 32946
	withZstd       = 50000
)

// unpacker opens each of a TIFF's blocks in turn.
type unpacker func(block *bufio.Reader) (io.Reader, error)

// newUnpacker returns nil for a kind of compression that is not read.
func newUnpacker(compression int) unpacker {
	switch compression {
	case uncompressed:
		return func(block *bufio.Reader) (io.Reader, error) { return block, nil }
	case withLZW:
		return func(block *bufio.Reader) (io.Reader, error) { return lzw.NewReader(block, lzw.MSB, 8), nil }
	case withDeflate, withOldDeflate:
		return func(block *bufio.Reader) (io.Reader, error) { return zlib.NewReader(block) }
	case withPackBits:
		return func(block *bufio.Reader) (io.Reader, error) { return &packBits{from: block}, nil }
	case withZstd:
		// One decoder serves every block, since its window is large. With a concurrency of 1 it
		// starts no goroutine, and so needs no closing.
		const widestWindow = 128 << 20 // that of zstd's highest level
		decoder, err := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(widestWindow))
		return func(block *bufio.Reader) (io.Reader, error) {
			if err != nil {
				return nil, err
			}
			return decoder, decoder.Reset(block)
		}
	}
	return nil
}

// packBits expands the runs of section 9 of TIFF 6.0.
type packBits struct {
	from *bufio.Reader
	room [128]byte
	run  []byte // what is left of the last one
}

func (p *packBits) Read(into []byte) (int, error) {
	for len(p.run) == 0 {
		if err := p.nextRun(); err != nil {
			return 0, err
		}
	}
	n := copy(into, p.run)
	p.run = p.run[n:]
	return n, nil
}

func (p *packBits) nextRun() error {
	const padding = -128
	header, err := p.from.ReadByte()
	count := int(int8(header))
	if err != nil || count == padding {
		return err
	}
	if count >= 0 {
		p.run = p.room[:count+1]
		_, err = io.ReadFull(p.from, p.run)
		return err
	}
	repeated, err := p.from.ReadByte()
	p.run = p.room[:1-count]
	for i := range p.run {
		p.run[i] = repeated
	}
	return err
}
