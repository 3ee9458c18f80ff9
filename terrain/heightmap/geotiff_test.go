package heightmap

import (
	"math"
	"slices"
	"strings"
	"testing"
)

// geoTIFF has cells of 3 units, and the given pairs of a key and its value.
func geoTIFF(metadata string, pairs ...float64) []byte {
	keys := []float64{1, 1, 1, float64(len(pairs) / 2)}
	for pair := range slices.Chunk(pairs, 2) {
		keys = append(keys, pair[0], 0, 1, pair[1])
	}
	style := plainTIFF
	style.more = map[int]tiffField{
		tagPixelScale: {12, []float64{3, 3, 0}},
		tagTiepoint:   {12, []float64{0, 0, 0, 1e6, 2e5, 0}},
		tagGeoKeys:    whole(keys...),
		tagMetadata:   text(metadata),
	}
	return style.of(fine)
}

// The keys are those that GDAL 3.6 writes for each system.
func TestFeetBecomeMetresHoweverAFileNamesThem(t *testing.T) {
	const inFeet = `<GDALMetadata><Item name="UNITTYPE" sample="0" role="unittype">ft</Item></GDALMetadata>`
	inMetres := strings.Replace(inFeet, ">ft<", ">metre<", 1)
	statePlane := geoTIFF("", keyProjection, 2263, keyLinearUnits, 9003)
	version1 := geoTIFF("", keyProjection, 2263, keyLinearUnits, 9003, keyVerticalSystem, 6360, keyVerticalUnits, 9003)
	for _, c := range []struct {
		name         string
		file         []byte
		option       string
		cell, height float64
	}{
		{"2263+6360", geoTIFF("", keyProjection, 2263, keyVerticalSystem, 6360), "", surveyFoot, surveyFoot},
		{"2263+6360 in GeoTIFF 1.0", version1, "", surveyFoot, surveyFoot},
		{"2222+8228", geoTIFF("", keyProjection, 2222, keyVerticalSystem, 8228), "", foot, foot},
		{"26918+6360", geoTIFF("", keyProjection, 26918, keyVerticalSystem, 6360), "", 1, surveyFoot},
		{"2263+5703", geoTIFF("", keyProjection, 2263, keyVerticalSystem, 5703), "", surveyFoot, 1},
		{"2263", statePlane, "", surveyFoot, surveyFoot},
		{"2263 with a band in metres", geoTIFF(inMetres, keyProjection, 2263, keyLinearUnits, 9003), "", surveyFoot, 1},
		{"26918 with a band in feet", geoTIFF(inFeet, keyProjection, 26918, keyLinearUnits, 9001), "", 1, foot},
		{"kilometres", geoTIFF("", keyProjection, userDefined, keyLinearUnits, 9036), "", 1000, 1},
		{"2263, overruled", statePlane, "Metres", surveyFoot, 1},
		{"GeoTIFF 1.0, overruled", version1, "m", surveyFoot, 1},
		{"26918, overruled", geoTIFF("", keyProjection, 26918), "feet", 1, foot},
	} {
		want := sampled(cols, rows, func(h float64) float64 { return metres(h) * c.height })
		m := example{name: c.name, file: c.file, options: Options{HeightUnit: c.option}, want: want, within: 1e-3}.check(t)
		if math.Abs(m.CellX-3*c.cell) > 1e-9 || m.CellZ != m.CellX {
			t.Errorf("%s has cells of %g by %g; want %g", c.name, m.CellX, m.CellZ, 3*c.cell)
		}
	}
}

func TestAGeoTIFFIsTurnedNorthUp(t *testing.T) {
	for _, east := range []float64{0.001, -0.001} {
		for _, north := range []float64{0.01, -0.01} {
			var values []float32
			for i := range fine {
				col, row := i%cols, i/cols
				if east < 0 {
					col = cols - 1 - col
				}
				if north > 0 {
					row = rows - 1 - row
				}
				values = append(values, fine[row*cols+col])
			}
			firstRow := 60 - north*rows/2
			style := plainTIFF
			style.more = map[int]tiffField{
				tagTransformation: {12, []float64{east, 0, 0, 10, 0, north, 0, firstRow, 0, 0, 0, 0, 0, 0, 0, 1}},
				tagGeoKeys:        whole(1, 1, 0, 1, keyModel, 0, 1, geographic),
			}
			m := example{name: "a.tif", file: style.of(values), want: fine}.check(t)
			if math.Abs(m.CellX-55.6) > 0.01 {
				t.Errorf("with steps of %g and %g, cells at 60 degrees are %g m wide", east, north, m.CellX)
			}
		}
	}
}

func TestTheNoDataValueHoldsInEveryKindOfTIFF(t *testing.T) {
	marked := append([]float32{65535}, sixteen[1:]...)
	want := append([]float32{void}, sixteen[1:]...)
	for _, compression := range []int{uncompressed, withLZW, withDeflate, withPackBits, withZstd} {
		style := tiffStyle{sample: u16, order: little, compression: compression, predictor: noPredictor}
		style.more = map[int]tiffField{tagNoData: text("65535")}
		example{name: "a.tif", file: style.of(marked), want: want, white: 65535}.check(t)
	}

	marked = append([]float32{255}, eight[1:]...)
	inverted := []float32{void}
	for _, level := range eight[1:] {
		inverted = append(inverted, 255-level)
	}
	style := tiffStyle{sample: u8, order: little, compression: withPackBits, predictor: noPredictor}
	style.more = map[int]tiffField{tagNoData: text("255"), tagPhotometric: whole(whiteIsZero)}
	example{name: "inverted.tif", file: style.of(marked), want: inverted, white: 255}.check(t)

	const paletted, tagPalette = 3, 320
	palette := tiffField{kind: 3}
	for i := range 3 * 256 {
		palette.values = append(palette.values, float64(255-i%256)*257)
	}
	style.more = map[int]tiffField{tagNoData: text("255"), tagPhotometric: whole(paletted), tagPalette: palette}
	example{name: "paletted.tif", file: style.of(marked), want: inverted, white: 255}.check(t)
}
