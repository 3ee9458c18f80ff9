package heightmap

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	utf "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"ridgeline/terrain"
)

var gridKeys = []string{
	"ncols",
	"nrows",
	"xllcorner",
	"xllcenter",
	"yllcorner",
	"yllcenter",
	"cellsize",
	"dx",
	"dy",
	"nodata_value",
}

// grid reads an ESRI ASCII grid, in which only the order of the words matters.
type grid struct {
	*bufio.Scanner
	line, nextLine int
	// Programs in many countries write 1,5 for 1.5, but 1,500 could be either a fraction or thousands.
	// Such a number is accepted only if another in the file shows that a comma is a decimal point.
	commaIsPoint bool
	doubtful     string // the first that could be either
}

func readGrid(file *io.SectionReader) (*Map, error) {
	text := transform.NewReader(file, utf.BOMOverride(transform.Nop))
	g := &grid{Scanner: bufio.NewScanner(text), nextLine: 1}
	g.Split(g.words)
	header, more, err := g.header()
	if err != nil {
		return nil, err
	}
	cols, rows := int(header["ncols"]), int(header["nrows"])
	whole := float64(cols) == header["ncols"] && float64(rows) == header["nrows"]
	if !whole || cols == 0 || rows == 0 {
		return nil, errors.New("an ESRI ASCII grid must start with ncols and nrows, as whole numbers")
	}
	if err := terrain.CheckSize(cols, rows); err != nil {
		return nil, err
	}

	m := &Map{Format: "asc", Cols: cols, Rows: rows, Values: make([]float32, 0, min(int64(cols*rows), file.Size()))}
	for ; more; more = g.Scan() {
		v, err := g.number()
		if err != nil {
			return nil, err
		}
		if len(m.Values) == cols*rows {
			return nil, fmt.Errorf("line %d: there are more than the %dx%d values that ncols and nrows call for", g.line, cols, rows)
		}
		if float32(v) == float32(header["nodata_value"]) {
			v = math.NaN()
		}
		m.Values = append(m.Values, float32(v))
	}
	switch {
	case g.Err() != nil:
		return nil, fmt.Errorf("line %d: %w", g.line, g.Err())
	case len(m.Values) < cols*rows:
		return nil, fmt.Errorf("it is cut short: it has %d values, and ncols and nrows call for %dx%d", len(m.Values), cols, rows)
	case g.doubtful != "" && !g.commaIsPoint:
		return nil, errors.New(g.doubtful + " could be thousands or a fraction; write numbers with a decimal point and no commas")
	}
	m.setGridCell(header)
	return m, nil
}

// setGridCell goes by the numbers, since the file has no units.
func (m *Map) setGridCell(header map[string]float64) {
	const coarsestDegrees = 0.05
	m.CellX = cmp.Or(header["dx"], header["cellsize"])
	m.CellZ = cmp.Or(header["dy"], header["cellsize"])
	south := header["yllcorner"] + header["yllcenter"]
	inDegrees := m.CellZ < coarsestDegrees && math.Abs(south) <= 90
	if inDegrees {
		m.degrees(m.CellX, m.CellZ, south+m.CellZ*float64(m.Rows)/2)
	}
	m.dropSenselessCell()
}

func (m *Map) dropSenselessCell() {
	const widest = 1e7
	sensible := m.CellX > 0 && m.CellZ > 0 && m.CellX < widest && m.CellZ < widest // false for NaN
	if !sensible {
		m.CellX, m.CellZ = 0, 0
	}
}

// header stops at the first value, if there is one.
func (g *grid) header() (header map[string]float64, more bool, err error) {
	header = map[string]float64{"nodata_value": -9999}
	for g.Scan() {
		key := strings.Replace(word(g.Text()), "centre", "center", 1)
		if !slices.Contains(gridKeys, key) {
			startsWithLetter := unicode.IsLetter([]rune(key + " ")[0])
			if _, err := g.number(); err != nil && startsWithLetter {
				known := strings.Join(gridKeys, ", ")
				return nil, false, fmt.Errorf("line %d: %.30q is not one of an ESRI ASCII grid's keys: %s", g.line, g.Text(), known)
			}
			return header, true, nil
		}
		if !g.Scan() {
			break
		}
		header[key], err = g.number()
		if err != nil {
			return nil, false, err
		}
	}
	return header, false, g.Err()
}

// words is bufio.ScanWords, counting lines.
func (g *grid) words(data []byte, atEOF bool) (int, []byte, error) {
	advance, token, err := bufio.ScanWords(data, atEOF)
	g.nextLine += bytes.Count(data[:advance], []byte{'\n'})
	g.line = g.nextLine
	if token != nil && data[advance-1] == '\n' {
		g.line--
	}
	return advance, token, err
}

func (g *grid) number() (float64, error) {
	v, err := strconv.ParseFloat(string(g.Bytes()), 64)
	if err == nil {
		return v, nil
	}
	if word(g.Text()) == "-nan" {
		return math.NaN(), nil
	}

	whole, fraction, comma := strings.Cut(g.Text(), ",")
	v, err = strconv.ParseFloat(whole+"."+fraction, 64)
	if err != nil || !comma || whole == "" || fraction == "" {
		return 0, fmt.Errorf("line %d: %.30q is not a number; values must be apart by spaces", g.line, g.Text())
	}
	digits := strings.TrimLeft(whole, "+-0")
	couldBeThousands := len(fraction) == 3 && len(digits) <= 3 && digits != ""
	if !couldBeThousands {
		g.commaIsPoint = true
	} else if g.doubtful == "" {
		g.doubtful = fmt.Sprintf("line %d: %q", g.line, g.Text())
	}
	return v, nil
}
