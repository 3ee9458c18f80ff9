package heightmap

import (
	"encoding/xml"
	"math"
	"slices"
	"strconv"
)

// GeoTIFF's keys, and the values of them that matter.
const (
	keyModel, geographic             = 1024, 2
	keyProjection, webMercator       = 3072, 3857
	keyLinearUnits, keyVerticalUnits = 3076, 4099
)

// unitMetres has the units other than metres: feet, and US survey feet.
var unitMetres = map[float64]float64{9002: 0.3048, 9003: 1200.0 / 3937}

// locate gives a map the size of its cells and its heights in metres, if the file is a GeoTIFF.
func (t *tags) locate(m *Map) {
	keys := map[float64]float64{}
	for key := range slices.Chunk(t.numbers(tagGeoKeys), 4) {
		if len(key) == 4 && key[1] == 0 { // its value is here, and not in another tag
			keys[key[0]] = key[3]
		}
	}
	var north float64
	if scale, tie := t.numbers(tagPixelScale), t.numbers(tagTiepoint); len(scale) >= 2 && len(tie) >= 6 {
		m.CellX, m.CellZ, north = scale[0], scale[1], tie[4]+tie[1]*scale[1]
	} else if matrix := t.numbers(tagTransformation); len(matrix) == 16 {
		m.CellX, m.CellZ, north = math.Hypot(matrix[0], matrix[4]), math.Hypot(matrix[1], matrix[5]), matrix[7]
	}
	const earthRadius = 6378137
	switch middle := north - m.CellZ*float64(m.Rows)/2; {
	case keys[keyModel] == geographic:
		m.degrees(m.CellX, m.CellZ, middle)
	case keys[keyProjection] == webMercator:
		m.scaleCell(1 / math.Cosh(middle/earthRadius))
	case unitMetres[keys[keyLinearUnits]] > 0:
		m.scaleCell(unitMetres[keys[keyLinearUnits]])
	}
	if m.dropSenselessCell(); m.CellX > 0 && m.White > math.MaxUint8 { // a map's numbers, and not a picture's
		m.White = 0
	}
	scale, offset := t.scaling()
	if feet := unitMetres[keys[keyVerticalUnits]]; feet > 0 {
		scale, offset = scale*feet, offset*feet
	}
	if (scale != 1 || offset != 0) && m.markVoids() == nil {
		for i, v := range m.Values {
			m.Values[i] = float32(float64(v)*scale + offset)
		}
		m.White = 0
	}
}

func (m *Map) scaleCell(by float64) { m.CellX, m.CellZ = m.CellX*by, m.CellZ*by }

// scaling returns what GDAL says turns the first band's numbers into heights.
func (t *tags) scaling() (scale, offset float64) {
	var metadata struct {
		Item []struct {
			Sample string `xml:"sample,attr"`
			Role   string `xml:"role,attr"`
			Value  number `xml:",chardata"`
		}
	}
	_ = xml.Unmarshal([]byte(t.text(tagMetadata)), &metadata) // most files have none
	scale = 1
	for _, item := range metadata.Item {
		if item.Sample == "0" && item.Role == "scale" {
			scale = item.Value.or(1)
		} else if item.Sample == "0" && item.Role == "offset" {
			offset = item.Value.or(0)
		}
	}
	return scale, offset
}

type number string

func (n number) or(absent float64) float64 {
	if v, err := strconv.ParseFloat(string(n), 64); err == nil {
		return v
	}
	return absent
}
