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

var gridKeys = []string{"ncols", "nrows", "xllcorner", "xllcenter", "yllcorner", "yllcenter", "cellsize", "dx", "dy", "nodata_value"}

// grid reads an ESRI ASCII grid, in which only the order of the words matters.
type grid struct {
	*bufio.Scanner
	line, nextLine int
	// Programs in many countries write 1,5 for 1.5. But 1,500 proves nothing, so some other number must.
	commaIsPoint bool
	doubtful     string
}

func readGrid(file *io.SectionReader) (*Map, error) {
	g := &grid{Scanner: bufio.NewScanner(transform.NewReader(file, utf.BOMOverride(transform.Nop))), nextLine: 1}
	g.Split(g.words)
	header, more, err := g.header()
	if err != nil {
		return nil, err
	}
	cols, rows := int(header["ncols"]), int(header["nrows"])
	if float64(cols) != header["ncols"] || float64(rows) != header["nrows"] || cols == 0 || rows == 0 {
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
	m.CellX, m.CellZ = cmp.Or(header["dx"], header["cellsize"]), cmp.Or(header["dy"], header["cellsize"])
	if south := header["yllcorner"] + header["yllcenter"]; m.CellZ < coarsestDegrees && math.Abs(south) <= 90 {
		m.degrees(m.CellX, m.CellZ, south+m.CellZ*float64(m.Rows)/2)
	}
	m.dropSenselessCell()
}

func (m *Map) dropSenselessCell() {
	const widest = 1e7
	if !(m.CellX > 0 && m.CellZ > 0 && m.CellX < widest && m.CellZ < widest) {
		m.CellX, m.CellZ = 0, 0
	}
}

// header stops at the first value, if there is one.
func (g *grid) header() (header map[string]float64, more bool, err error) {
	header = map[string]float64{"nodata_value": -9999}
	for g.Scan() {
		key := strings.Replace(word(g.Text()), "centre", "center", 1)
		if !slices.Contains(gridKeys, key) {
			if _, err := g.number(); err != nil && unicode.IsLetter([]rune(key + " ")[0]) {
				return nil, false, fmt.Errorf("line %d: %.30q is not one of an ESRI ASCII grid's keys: %s", g.line, g.Text(), strings.Join(gridKeys, ", "))
			}
			return header, true, nil
		}
		if !g.Scan() {
			break
		}
		if header[key], err = g.number(); err != nil {
			return nil, false, err
		}
	}
	return header, false, g.Err()
}

// words is bufio.ScanWords, counting lines.
func (g *grid) words(data []byte, atEOF bool) (int, []byte, error) {
	advance, token, err := bufio.ScanWords(data, atEOF)
	g.nextLine += bytes.Count(data[:advance], []byte{'\n'})
	if g.line = g.nextLine; token != nil && data[advance-1] == '\n' {
		g.line--
	}
	return advance, token, err
}

func (g *grid) number() (float64, error) {
	v, err := strconv.ParseFloat(string(g.Bytes()), 64)
	if err == nil {
		return v, nil
	}
	whole, fraction, comma := strings.Cut(g.Text(), ",")
	if v, err = strconv.ParseFloat(whole+"."+fraction, 64); word(g.Text()) == "-nan" {
		return math.NaN(), nil
	} else if err != nil || !comma || whole == "" || fraction == "" {
		return 0, fmt.Errorf("line %d: %.30q is not a number; values must be apart by spaces", g.line, g.Text())
	}
	if digits := strings.TrimLeft(whole, "+-0"); len(fraction) != 3 || len(digits) > 3 || digits == "" {
		g.commaIsPoint = true
	} else if g.doubtful == "" {
		g.doubtful = fmt.Sprintf("line %d: %q", g.line, g.Text())
	}
	return v, nil
}
