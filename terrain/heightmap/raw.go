package heightmap

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"regexp"
	"strconv"
	"strings"

	"ridgeline/terrain"
)

var (
	rawTypes = map[string]sampleType{
		"uint8":   {unsigned, 1},
		"uint16":  {unsigned, 2},
		"int16":   {signed, 2},
		"float32": {float, 4},
	}
	byteOrders = map[string]binary.ByteOrder{"little": binary.LittleEndian, "big": binary.BigEndian}
	rawSize    = regexp.MustCompile(`^(\d{1,9}) *[x×*, ] *(\d{1,9})$`)
	hgtName    = regexp.MustCompile(`(?i)[ns](\d\d)[ew]\d\d\d`)
)

// layout is what a file with no header does not say.
type layout struct {
	cols, rows int
	sample     sampleType
	order      binary.ByteOrder
}

func side(samples int64) int { return int(math.Round(math.Sqrt(float64(samples)))) }

func (l layout) bytes() int64 { return int64(l.cols) * int64(l.rows) * int64(l.sample.bytes) }

// readRaw takes a hint of the type from names such as r32.
func readRaw(file *io.SectionReader, names string, o Options) (*Map, error) {
	typeName := "uint16"
	if strings.Contains(names, "r8") {
		typeName = "uint8"
	} else if strings.Contains(names, "r32") {
		typeName = "float32"
	}
	typeName = cmp.Or(word(o.RawType), typeName)
	l := layout{sample: rawTypes[typeName], order: byteOrders[cmp.Or(word(o.ByteOrder), "little")]}
	size := rawSize.FindStringSubmatch(word(o.RawSize))
	badSize := size == nil && o.RawSize != ""
	if l.sample.bytes == 0 || l.order == nil || badSize {
		return nil, fmt.Errorf("its size must be like 1024x512, its type uint8, uint16, int16 or float32, "+
			"and its byte order little or big; %.30q, %.30q and %.30q were given",
			o.RawSize, o.RawType, o.ByteOrder)
	}

	l.cols = side(file.Size() / int64(l.sample.bytes))
	l.rows = l.cols
	if size != nil {
		l.cols, _ = strconv.Atoi(size[1])
		l.rows, _ = strconv.Atoi(size[2])
	}
	if l.bytes() != file.Size() {
		return nil, l.misfit(file, typeName, size != nil)
	}
	m, err := l.read(file, "raw")
	if err != nil {
		return nil, err
	}
	if doubt := l.doubt(file, o); doubt != "" {
		return nil, fmt.Errorf("its %d bytes look scrambled as %dx%d of %s; %s", file.Size(), l.cols, l.rows, typeName, doubt)
	}
	return m, nil
}

func (l layout) misfit(file *io.SectionReader, typeName string, sized bool) error {
	if sized {
		return fmt.Errorf("it has %d bytes, and %dx%d of %s takes %d; %s", file.Size(), l.cols, l.rows, typeName, l.bytes(), advice(file))
	}
	return fmt.Errorf("it has %d bytes, which is no square of %s; %s", file.Size(), typeName, advice(file))
}

func (l layout) read(file *io.SectionReader, format string) (*Map, error) {
	m, err := newMap(format, l.cols, l.rows)
	if err != nil {
		return nil, err
	}
	m.White = l.sample.white()
	for row := range l.rows {
		if err := l.readRow(file, row, m.Values[row*l.cols:][:l.cols]); err != nil {
			return nil, err
		}
	}
	return m, nil
}

func (l layout) readRow(file *io.SectionReader, row int, into []float32) error {
	bytes := make([]byte, l.cols*l.sample.bytes)
	_, err := file.ReadAt(bytes, int64(row)*int64(len(bytes)))
	for col := range into {
		into[col] = float32(l.sample.value(l.sample.bits(bytes[col*l.sample.bytes:], l.order)))
	}
	return err
}

// doubt names an option that was left out and would make far smoother ground of the file.
func (l layout) doubt(file *io.SectionReader, o Options) string {
	const fewest, clearly = 32, 3
	if l.cols < fewest || l.rows < fewest {
		return ""
	}
	if o.RawType == "" && o.RawSize == "" && l.noise(file) > likeNoise {
		if other, found := guessLayout(file); found && other.sample.bytes != l.sample.bytes {
			return "give " + other.flags() + ", or this --raw-type to insist (in a world file, raw_type)"
		}
	}
	along, across := l.roughness(file)
	swapped := layout{l.cols, l.rows, l.sample, binary.BigEndian}
	if other, _ := swapped.roughness(file); o.ByteOrder == "" && clearly*other < along {
		return "give --byte-order big, or little to insist (in a world file, byte_order)"
	}

	insist := fmt.Sprintf(", or %dx%d to insist (in a world file, raw_size)", l.cols, l.rows)
	for _, cols := range [...]int{2 * l.cols, l.cols / 2, 4 * l.cols, l.cols / 4} {
		wider := layout{cols, l.cols * l.rows / cols, l.sample, l.order}
		if _, other := wider.roughness(file); o.RawSize == "" && wider.bytes() == l.bytes() && clearly*other < across {
			return fmt.Sprintf("give --raw-size %dx%d", wider.cols, wider.rows) + insist
		}
	}
	// In real 16-bit data a sample's two bytes have nothing to do with each other, or are equal.
	bytes := layout{2 * l.cols, l.rows, rawTypes["uint8"], l.order}
	byteRoughness, _ := bytes.roughness(file)
	noOptions := o == Options{Format: o.Format}
	smootherAsBytes := byteRoughness < 8 && along > 1.5*256*byteRoughness
	if noOptions && l.sample.bytes == 2 && smootherAsBytes && !bytes.paired(file) {
		return fmt.Sprintf("give --raw-type uint8 --raw-size %dx%d", bytes.cols, bytes.rows) + insist
	}
	return ""
}

// probe yields a few pairs of neighbouring rows.
func (l layout) probe(file *io.SectionReader) func(func(above, below []float32) bool) {
	return func(yield func(above, below []float32) bool) {
		above := make([]float32, l.cols)
		below := make([]float32, l.cols)
		for row := 0; row+1 < l.rows; row += l.rows/32*2 + 1 {
			if cmp.Or(l.readRow(file, row, above), l.readRow(file, row+1, below)) != nil || !yield(above, below) {
				return
			}
		}
	}
}

// roughness returns the mean difference between neighbours along a row and across rows.
func (l layout) roughness(file *io.SectionReader) (along, across float64) {
	gap := func(a, b float32) float64 {
		const wild = 1e9 // and NaN, which swapped floats often are
		d := math.Abs(float64(a - b))
		minute := d > 0 && d < 1e-30 // as between whole floats that are swapped
		if d < wild && !minute {
			return d
		}
		return wild
	}
	n := 0.0
	for above, below := range l.probe(file) {
		for col := 1; col < l.cols; col++ {
			along += gap(above[col], above[col-1])
			across += gap(above[col], below[col])
			n++
		}
	}
	return along / n, across / n
}

// paired reports whether every second sample repeats the one before it.
func (l layout) paired(file *io.SectionReader) bool {
	for row := range l.probe(file) {
		for col := 0; col < len(row); col += 2 {
			if row[col] != row[col+1] {
				return false
			}
		}
	}
	return true
}

// readHGT reads a tile of one degree, whose name gives its latitude.
func readHGT(file *io.SectionReader, name string) (*Map, error) {
	n := side(file.Size() / 2)
	l := layout{n, n, rawTypes["int16"], binary.BigEndian}
	if l.bytes() != file.Size() {
		return nil, fmt.Errorf("it has %d bytes, and an SRTM tile has 2884802 or 25934402; it is cut short, or still packed", file.Size())
	}
	if err := terrain.CheckSize(n, n); err != nil {
		return nil, err
	}
	m, err := l.read(file, "hgt")
	if corner := hgtName.FindStringSubmatch(name); corner != nil && err == nil {
		latitude, _ := strconv.ParseFloat(corner[1], 64)
		if word(corner[0])[0] == 's' {
			latitude = -latitude
		}
		m.degrees(1/float64(n-1), 1/float64(n-1), latitude+0.5)
	}
	return m, err
}
