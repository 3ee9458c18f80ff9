package heightmap

import (
	"encoding/xml"
	"math"
	"slices"
	"strconv"
)

// GeoTIFF's keys, and the values of them that matter.
const (
	keyModel          = 1024
	keyProjection     = 3072
	keyLinearUnits    = 3076
	keyLinearUnitSize = 3077
	keyVerticalSystem = 4096
	keyVerticalUnits  = 4099

	geographic       = 2
	webMercator      = 3857
	codeOfFoot       = 9002
	codeOfSurveyFoot = 9003
	userDefined      = 32767
)

// geoKeys are those of a GeoTIFF's keys that have a number for a value.
type geoKeys map[int]float64

func (t *tags) geoKeys() geoKeys {
	keys := geoKeys{}
	fractions := t.numbers(tagGeoFractions)
	for entry := range slices.Chunk(t.numbers(tagGeoKeys), 4) {
		if len(entry) < 4 {
			break
		}
		key := int(entry[0])
		location := entry[1] // the tag that holds the value, or 0 if the entry does
		value := entry[3]
		if location == 0 {
			keys[key] = value
		} else if location == tagGeoFractions && value >= 0 && value < float64(len(fractions)) {
			keys[key] = fractions[int(value)]
		}
	}
	return keys
}

// cellUnit returns the metres in the unit of a projected map's cells.
func (k geoKeys) cellUnit() float64 {
	switch {
	case k[keyModel] == geographic:
		return 1
	case k[keyLinearUnitSize] > 0:
		return k[keyLinearUnitSize]
	case k[keyLinearUnits] > 0:
		return metresIn("unit", int(k[keyLinearUnits]))
	}
	return metresIn("system", int(k[keyProjection]))
}

// heightUnit returns the metres in the unit of the heights, given GDAL's name for it, if any.
func (k geoKeys) heightUnit(name string) float64 {
	system := int(k[keyVerticalSystem])
	named, isNamed := unitNamed(name)
	switch {
	case k[keyVerticalUnits] > 0:
		return metresIn("unit", int(k[keyVerticalUnits]))
	case system > 0 && system != userDefined:
		return metresIn("system", system)
	case isNamed:
		return named
	case isFoot(k.cellUnit()): // a survey that is laid out in feet measures heights in them too
		return k.cellUnit()
	}
	return 1
}

// locate gives a map the size of its cells, its orientation and its unit, if the file is a GeoTIFF.
func (t *tags) locate(s *Stored) {
	keys := t.geoKeys()
	t.placeCells(s, keys)
	// A file that gives a cell size holds elevations, not grey levels. A negative size is too odd to prove that.
	sizes := t.numbers(tagPixelScale)
	negative := len(sizes) >= 2 && min(sizes[0], sizes[1]) < 0
	if s.CellX > 0 && s.White > math.MaxUint8 && !negative {
		s.White = 0
	}

	band := t.firstBand()
	// World files give black and white in metres for a file with this key, and in the file's own
	// numbers for any other, so only these are converted as they are read.
	switch keys[keyVerticalUnits] {
	case codeOfFoot:
		s.converted = foot
	case codeOfSurveyFoot:
		s.converted = surveyFoot
	}
	scale := band.scale * s.converted
	offset := band.offset * s.converted
	rescaled := scale != 1 || offset != 0
	if rescaled && s.markVoids() == nil {
		for i, v := range s.Values {
			s.Values[i] = float32(float64(v)*scale + offset)
		}
		s.White = 0
	}
	if s.White == 0 && s.converted == 1 {
		s.Unit = keys.heightUnit(band.unit)
	}
}

func (t *tags) placeCells(s *Stored, keys geoKeys) {
	var middle float64 // how far north the map's centre is
	halfCols, halfRows := float64(s.Cols)/2, float64(s.Rows)/2
	scale := t.numbers(tagPixelScale)
	tie := t.numbers(tagTiepoint)
	matrix := t.numbers(tagTransformation)
	if len(scale) >= 2 && len(tie) >= 6 {
		s.CellX = math.Abs(scale[0])
		s.CellZ = math.Abs(scale[1]) // GDAL too takes a negative one for a writer's slip
		s.fromEast = scale[0] < 0
		middle = tie[4] + (tie[1]-halfRows)*s.CellZ
	} else if len(matrix) == 16 {
		colEast, rowEast := matrix[0], matrix[1]
		colNorth, rowNorth := matrix[4], matrix[5]
		s.CellX = math.Hypot(colEast, colNorth)
		s.CellZ = math.Hypot(rowEast, rowNorth)
		// A map that lies askew stays so, but is never left as its own mirror image.
		mirrored := colEast*rowNorth > rowEast*colNorth
		s.fromEast = colEast < 0
		s.fromSouth = mirrored != s.fromEast
		middle = matrix[7] + colNorth*halfCols + rowNorth*halfRows
	}

	const earthRadius = 6378137
	switch {
	case keys[keyModel] == geographic:
		s.degrees(s.CellX, s.CellZ, middle)
	case keys[keyProjection] == webMercator:
		s.scaleCell(1 / math.Cosh(middle/earthRadius))
	default:
		s.scaleCell(keys.cellUnit())
	}
	s.dropSenselessCell()
}

func (m *Map) scaleCell(by float64) { m.CellX, m.CellZ = m.CellX*by, m.CellZ*by }

// band is what GDAL says turns a band's numbers into heights.
type band struct {
	scale, offset float64
	unit          string
}

func (t *tags) firstBand() band {
	var metadata struct {
		Item []struct {
			Sample string `xml:"sample,attr"`
			Role   string `xml:"role,attr"`
			Value  string `xml:",chardata"`
		}
	}
	_ = xml.Unmarshal([]byte(t.text(tagMetadata)), &metadata) // most files have none
	b := band{scale: 1}
	for _, item := range metadata.Item {
		if item.Sample != "0" {
			continue
		}
		switch item.Role {
		case "scale":
			b.scale = number(item.Value).or(1)
		case "offset":
			b.offset = number(item.Value).or(0)
		case "unittype":
			b.unit = item.Value
		}
	}
	return b
}

type number string

func (n number) or(absent float64) float64 {
	if v, err := strconv.ParseFloat(string(n), 64); err == nil {
		return v
	}
	return absent
}
