// Package netpbm reads PGM and PPM images, as text or binary, of up to 16 bits a
// sample. Importing it registers them with package image.
package netpbm

import (
	"bufio"
	"errors"
	"fmt"
	"image"
	"image/color"
	"io"
	"slices"
)

const maxSide = 1 << 15

var magics = []string{"P2", "P3", "P5", "P6"}

func init() {
	for _, magic := range magics {
		image.RegisterFormat("netpbm", magic, Decode, DecodeConfig)
	}
}

type reader struct {
	*bufio.Reader
	width, height, white int
	text, colour         bool
}

func newReader(from io.Reader) (r reader, err error) {
	r.Reader = bufio.NewReader(from)
	var magic [2]byte
	if _, err := io.ReadFull(r, magic[:]); err != nil || !slices.Contains(magics, string(magic[:])) {
		return r, errors.New("not a PGM or PPM file")
	}
	r.text = magic[1] < '5'
	r.colour = magic[1] == '3' || magic[1] == '6'
	for _, field := range [...]*int{&r.width, &r.height, &r.white} {
		*field, err = r.number()
		if err != nil {
			return r, fmt.Errorf("the header: %w", err)
		}
	}
	if min(r.width, r.height, r.white) == 0 || max(r.width, r.height) > maxSide {
		return r, fmt.Errorf("the header gives %dx%d samples of up to %d; a side must be 1 to %d", r.width, r.height, r.white, maxSide)
	}
	return r, nil
}

// number reads a decimal, the comments before it, and the one space after it.
func (r reader) number() (n int, err error) {
	digits := 0
	comment := false
	for {
		c, err := r.ReadByte()
		switch {
		case err != nil && digits == 0:
			return 0, io.ErrUnexpectedEOF
		case err == nil && (comment || c == '#'):
			comment = c != '\n' && c != '\r'
			if !comment && digits > 0 {
				return n, nil
			}
		case c >= '0' && c <= '9':
			n = 10*n + int(c-'0')
			digits++
			if n > 0xffff {
				return 0, errors.New("a number is over 65535")
			}
		case c > ' ':
			return 0, fmt.Errorf("%q is not part of a number", c)
		case digits > 0:
			return n, nil
		}
	}
}

// binary reads a sample of one byte, or of two if white needs them.
func (r reader) binary() (int, error) {
	first, err := r.ReadByte()
	if err != nil || r.white <= 0xff {
		return int(first), err
	}
	second, err := r.ReadByte()
	return int(first)<<8 | int(second), err
}

// sample returns the next, scaled to 16 bits.
func (r reader) sample() (uint16, error) {
	read := r.binary
	if r.text {
		read = r.number
	}
	n, err := read()
	switch {
	case errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF):
		return 0, errors.New("the file is cut short")
	case n > r.white:
		return 0, fmt.Errorf("a sample is %d, over the header's %d", n, r.white)
	}
	return uint16((n*0xffff + r.white/2) / r.white), err
}

// DecodeConfig reads only the header.
func DecodeConfig(from io.Reader) (image.Config, error) {
	r, err := newReader(from)
	config := image.Config{ColorModel: color.Gray16Model, Width: r.width, Height: r.height}
	if r.colour {
		config.ColorModel = color.RGBA64Model
	}
	return config, err
}

// White returns the greatest sample that the header allows. Decode scales it to 65535.
func White(from io.Reader) (int, error) {
	r, err := newReader(from)
	return r.white, err
}

// Decode returns an *image.Gray16 or an *image.RGBA64. It allocates only as much as
// the file really holds.
func Decode(from io.Reader) (image.Image, error) {
	r, err := newReader(from)
	if err != nil {
		return nil, err
	}
	var pixels []byte
	channels := 1
	if r.colour {
		channels = 3
	}
	for i := range r.width * r.height * channels {
		n, err := r.sample()
		if err != nil {
			return nil, fmt.Errorf("row %d of %d: %w", i/channels/r.width+1, r.height, err)
		}
		pixels = append(pixels, byte(n>>8), byte(n))
		if r.colour && i%3 == 2 {
			pixels = append(pixels, 0xff, 0xff)
		}
	}
	area := image.Rect(0, 0, r.width, r.height)
	if r.colour {
		return &image.RGBA64{Pix: pixels, Stride: 8 * r.width, Rect: area}, nil
	}
	return &image.Gray16{Pix: pixels, Stride: 2 * r.width, Rect: area}, nil
}
