package heightmap

import (
	_ "embed"
	"slices"
	"strconv"
	"strings"
)

// epsgLengths is written by epsg.sql. A GeoTIFF may name its coordinate system by its number in
// the EPSG registry alone, and leave the reader to know that system's unit.
//
//go:embed epsg.txt
var epsgLengths string

// metresIn returns the length of a "unit", or of the unit of a coordinate "system", by its EPSG
// code. It is 1 for a code that is not known.
func metresIn(kind string, code int) float64 {
	wanted := strconv.Itoa(code)
	for line := range strings.Lines(epsgLengths) {
		words := strings.Fields(line)
		if words[0] == kind && slices.Contains(words[2:], wanted) {
			return number(words[1]).or(1)
		}
	}
	return 1
}
