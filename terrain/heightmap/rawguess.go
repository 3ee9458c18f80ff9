package heightmap

import (
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"strings"

	"ridgeline/terrain"
)

// Scores of [layout.noise]. Random numbers have about 2.7, and smooth ground a small fraction of 1.
const (
	likeGround = 0.6
	likeNoise  = 1.5
)

// guessLayout returns the layout that makes the smoothest ground of a file, if any makes ground at all.
// The size alone cannot tell: a square of float32 is also a square of uint8, and an oblong of uint16.
func guessLayout(file *io.SectionReader) (best layout, found bool) {
	least := likeGround
	for _, l := range layoutsOf(file.Size()) {
		noise := l.noise(file)
		// Samples of 16 bits whose two bytes are equal are as smooth when taken a byte at a time.
		doubled := l.sample.bytes == 1 && l.cols%2 == 0 && noise < least && l.paired(file)
		if noise < least && !doubled {
			best = l
			least = noise
			found = true
		}
	}
	if best.sample == rawTypes["uint16"] {
		withSign := best
		withSign.sample = rawTypes["int16"]
		wrapped, _ := best.roughness(file)
		whole, _ := withSign.roughness(file)
		if whole < wrapped/2 { // it goes below zero
			best = withSign
		}
	}
	return best, found
}

// layoutsOf returns the likely layouts of a file of some size.
func layoutsOf(bytes int64) (all []layout) {
	const fewest, longest = 16, 8 // samples a side, and times as long as wide
	for _, name := range [...]string{"float32", "uint16", "uint8"} {
		sample := rawTypes[name]
		for cols := fewest; cols <= terrain.MaxSamples; cols++ {
			rows := int(min(bytes/int64(cols*sample.bytes), terrain.MaxSamples))
			l := layout{cols, rows, sample, binary.LittleEndian}
			tooNarrow := rows < fewest || max(cols, rows) > longest*min(cols, rows)
			if l.bytes() != bytes || tooNarrow {
				continue
			}
			all = append(all, l)
			if sample.bytes > 1 {
				all = append(all, layout{cols, rows, sample, binary.BigEndian})
			}
		}
	}
	return all
}

// noise returns how much neighbours differ, along rows and across them, as a share of how much all
// samples do. It has no unit, so types can be compared. It is NaN for flat ground.
func (l layout) noise(file *io.SectionReader) float64 {
	var heights []float64
	var gaps, sum float64
	var absurd int
	for above, below := range l.probe(file) {
		for col := 1; col < l.cols; col++ {
			here := float64(above[col])
			left := float64(above[col-1])
			under := float64(below[col])
			if !couldBeHeight(here) || !couldBeHeight(left) || !couldBeHeight(under) {
				absurd++
				continue
			}
			heights = append(heights, here)
			gaps += math.Abs(here-left) + math.Abs(here-under)
			sum += here
		}
	}
	if absurd > len(heights) { // too many to be voids
		return math.Inf(1)
	}
	var spread float64
	for _, height := range heights {
		spread += math.Abs(height - sum/float64(len(heights)))
	}
	return gaps / spread
}

// couldBeHeight is false for most floats that are really something else.
func couldBeHeight(v float64) bool { return v == 0 || (math.Abs(v) > 1e-9 && math.Abs(v) < 1e6) }

// flags returns the options that read a file in this layout.
func (l layout) flags() string {
	var flags string
	for name, sample := range rawTypes {
		if sample == l.sample {
			flags = "--raw-type " + name
		}
	}
	if l.cols != l.rows {
		flags += fmt.Sprintf(" --raw-size %dx%d", l.cols, l.rows)
	}
	if l.order == binary.BigEndian {
		flags += " --byte-order big"
	}
	return flags
}

// advice says what to try with a file that does not fit the layout that was asked for.
func advice(file *io.SectionReader) string {
	const keys = " (in a world file, raw_size, raw_type and byte_order)"
	if l, found := guessLayout(file); found {
		return fmt.Sprintf("if it is not cut short, give %s, with which it looks like ground of %dx%d", l.flags(), l.cols, l.rows) + keys
	}
	var squares []string
	for _, name := range [...]string{"float32", "uint16", "uint8"} {
		samples := file.Size() / int64(rawTypes[name].bytes)
		square := layout{cols: side(samples), rows: side(samples), sample: rawTypes[name]}
		if square.bytes() == file.Size() {
			squares = append(squares, fmt.Sprintf("%dx%[1]d of %s", square.cols, name))
		}
	}
	general := "if it is not cut short, give --raw-size COLSxROWS or --raw-type" + keys
	if squares == nil {
		return general
	}
	return general + "; it could be " + strings.Join(squares, " or ")
}
