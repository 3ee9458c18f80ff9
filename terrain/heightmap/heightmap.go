// Package heightmap reads the files in which paint programs, terrain tools and mapping agencies
// keep heights, and prepares them to be walked on. docs/worlds.md lists the formats. Importing it
// also teaches package image to decode PGM and PPM.
package heightmap

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"strings"

	"ridgeline/terrain"
)

// Map is a grid of values: grey levels, or elevations in metres.
type Map struct {
	Cols, Rows int
	Values     []float32 // row by row, from the north; NaN for a void
	Format     string
	// White is the greatest grey level that the file could hold. It is 0 for elevations.
	White float32
	// CellX and CellZ are the metres between columns and between rows, or 0 if the file does not say.
	CellX, CellZ float64
}

// Options say what a file cannot. All may be left empty.
type Options struct {
	// Format is needed for a colour picture: terrarium, terrain-rgb, or grey for its brightness.
	// For a file with another name it may be raw, hgt or asc.
	Format string `toml:"format"`
	// These describe a RAW file, which is otherwise square, uint16 and little.
	RawSize   string `toml:"raw_size"`   // such as 1024x512
	RawType   string `toml:"raw_type"`   // uint8, uint16, int16 or float32
	ByteOrder string `toml:"byte_order"` // little or big
	// HeightUnit is metres or feet, for elevations whose file does not give their unit, or gives
	// the wrong one. A world file has no need of it, since it sets its own scale.
	HeightUnit string `toml:"-"`
}

func (o Options) describeRaw() bool { return o.RawSize != "" || o.RawType != "" || o.ByteOrder != "" }

// Read reads a heightmap. One with over [terrain.MaxSamples] a side is refused from its header.
// progress, unless it is nil, is told what share of the file has been read.
func Read(path string, o Options, progress func(share float64)) (*Map, error) {
	s, err := ReadStored(path, o, progress)
	if err != nil {
		return nil, err
	}
	s.TurnNorthUp()
	s.ToMetres()
	return &s.Map, nil
}

// ReadStored is [Read], but leaves the map in the order and the unit that its file has.
func ReadStored(path string, o Options, progress func(share float64)) (*Stored, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the heightmap: %w", err)
	}
	defer file.Close()
	info, err := file.Stat()
	var s *Stored
	if err == nil {
		metered := &meter{ReaderAt: file, size: info.Size(), tell: progress}
		s, err = decode(io.NewSectionReader(metered, 0, info.Size()), filepath.Base(path), o)
	}
	if err != nil {
		return nil, fmt.Errorf("heightmap %s: %w", path, err)
	}
	return s, nil
}

// meter reports how much of a file has been read.
type meter struct {
	io.ReaderAt
	read, size int64
	tell       func(float64)
}

func (m *meter) ReadAt(p []byte, offset int64) (int, error) {
	n, err := m.ReaderAt.ReadAt(p, offset)
	m.read += int64(n)
	if m.tell != nil && n > 0 {
		m.tell(min(float64(m.read)/float64(m.size), 1))
	}
	return n, err
}

func fromStart(file *io.SectionReader) *io.SectionReader {
	return io.NewSectionReader(file, 0, file.Size())
}

func decode(file *io.SectionReader, name string, o Options) (s *Stored, err error) {
	start := make([]byte, 4)
	if _, err := file.ReadAt(start, 0); errors.Is(err, io.EOF) {
		return nil, fmt.Errorf("it has only %d bytes", file.Size())
	} else if err != nil {
		return nil, err
	}
	extension := strings.ToLower(strings.TrimPrefix(filepath.Ext(name), "."))
	o.Format = strings.NewReplacer("_", "", "-", "", "gray", "grey").Replace(word(o.Format))
	if o.Format == "" && o.describeRaw() {
		o.Format = "raw"
	}
	switch kind := cmp.Or(o.Format, extension); kind {
	case "raw", "r8", "r16", "r32":
		s, err = stored(readRaw(file, kind+extension, o))
	case "hgt":
		s, err = stored(readHGT(file, name))
	case "asc", "grd", "txt":
		s, err = stored(readGrid(file))
	default:
		s, err = readByContent(file, start, o.Format)
	}
	if err != nil {
		return nil, err
	}
	if o.HeightUnit != "" {
		if err := s.overruleUnit(o.HeightUnit); err != nil {
			return nil, err
		}
	}
	return s, s.markVoids()
}

func readByContent(file *io.SectionReader, start []byte, format string) (*Stored, error) {
	switch format {
	case "", "grey", "terrarium", "terrainrgb":
	case "png", "bmp", "jpg", "jpeg", "pgm", "ppm", "tif", "tiff", "geotiff":
		format = ""
	default:
		return nil, fmt.Errorf("the format %.20q is unknown; it may be terrarium, terrain-rgb, grey, raw, hgt or asc", format)
	}
	switch {
	case bytes.HasPrefix(start, []byte("II")) || bytes.HasPrefix(start, []byte("MM")):
		return readTIFF(file, format)
	case bytes.HasPrefix(start, []byte("PK")) || bytes.HasPrefix(start, []byte{0x1f, 0x8b}):
		return nil, errors.New("it is an archive; unpack it first")
	}
	return stored(readPicture(file, format, math.NaN()))
}

func word(typed string) string { return strings.ToLower(strings.TrimSpace(typed)) }

func newMap(format string, cols, rows int) (*Map, error) {
	if err := terrain.CheckSize(cols, rows); err != nil {
		return nil, err
	}
	return &Map{Format: format, Cols: cols, Rows: rows, Values: make([]float32, cols*rows)}, nil
}

var void = float32(math.NaN())

func isVoid(v float32) bool { return math.IsNaN(float64(v)) }

// markVoids finds those that a file has not declared. No real ground is at these heights.
func (m *Map) markVoids() error {
	known := false
	for i, v := range m.Values {
		isMarker := v == -32768 || v == -32767
		inRange := v > -1e30 && v < 1e30 // false for NaN
		if isMarker || !inRange {
			m.Values[i] = void
		} else {
			known = true
		}
	}
	if !known {
		return errors.New("every sample is a void")
	}
	return nil
}

// Range returns the least and the greatest value, and how many voids it left out.
func (m *Map) Range() (least, greatest float32, voids int) {
	least, greatest = math.MaxFloat32, -math.MaxFloat32
	for _, v := range m.Values {
		if v < least {
			least = v
		}
		if v > greatest {
			greatest = v
		}
		if isVoid(v) {
			voids++
		}
	}
	return least, greatest, voids
}

// Step returns the spacing of the values: 1 for most files of whole numbers, and a power of two
// for fractions.
func (m *Map) Step() float64 {
	least, greatest, _ := m.Range()
	const significantBits = 24
	_, exponent := math.Frexp(float64(max(-least, greatest)))
	unit := math.Ldexp(1, exponent-significantBits)
	var common int64 // the greatest common divisor so far, by Euclid's algorithm
	for _, v := range m.Values {
		if isVoid(v) {
			continue
		}
		rest := int64(math.RoundToEven((float64(v) - float64(least)) / unit))
		for rest != 0 && rest != common {
			common, rest = rest, common%rest
		}
		if common == 1 {
			break
		}
	}
	if common == 0 {
		return 1
	}
	return float64(common) * unit
}

// degrees sets the size of a cell that is given in longitude and latitude.
func (m *Map) degrees(x, z, latitude float64) {
	const metresEach = 111_195
	m.CellX = x * metresEach * math.Cos(latitude*math.Pi/180)
	m.CellZ = z * metresEach
}
