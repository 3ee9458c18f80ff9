package worldtool_test

import (
	"bytes"
	"encoding/binary"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"ridgeline/host/internal/worldtool"
	"ridgeline/internal/testenv"
	"ridgeline/shared/world"
)

const side = 300

// surveyInFeet is a GeoTIFF as GDAL makes it from XYZ points in EPSG:2263+6360. Its cells are 3 feet
// wide, its rows run from the south, and it rises from 1,000 feet by a quarter of a foot in each row.
func surveyInFeet(t *testing.T) []byte {
	t.Helper()
	heights := make([]float32, side*side)
	for i := range heights {
		heights[i] = 1000 + float32(i/side)/4
	}
	matrix := [16]float64{0: 3, 3: 1e6, 5: 3, 7: 2e5, 15: 1}
	keys := [...]uint16{1, 1, 1, 2, 3072, 0, 1, 2263, 4096, 0, 1, 6360}
	const short, long, double = 3, 4, 12
	const matrixAt, keysAt, heightsAt, directoryAt = 8, 136, 160, 160 + 4*side*side
	directory := []struct {
		Tag, Type    uint16
		Count, Value uint32
	}{
		{256, long, 1, side},
		{257, long, 1, side},
		{258, short, 1, 32},
		{273, long, 1, heightsAt},
		{279, long, 1, 4 * side * side},
		{339, short, 1, 3},
		{34264, double, 16, matrixAt},
		{34735, short, 12, keysAt},
	}
	file := bytes.NewBufferString("II*\x00")
	for _, part := range []any{uint32(directoryAt), matrix, keys, heights, uint16(len(directory)), directory} {
		testenv.Must(t, binary.Write(file, binary.LittleEndian, part))
	}
	return file.Bytes()
}

func TestANewWorldFromASurveyInFeetIsLifeSizeAndNorthUp(t *testing.T) {
	dir := t.TempDir()
	survey := testenv.Write(t, dir, "survey.tif", surveyInFeet(t))
	_, err := worldtool.New(worldtool.Config{Dir: dir, Name: "Survey", Heightmap: survey, Progress: func(string, float64) {}})
	testenv.Must(t, err)
	ground := testenv.Load(t, world.Load, dir).Ground
	_, corner := ground.Bounds()
	rise := ground.Height(1, 0) - ground.Height(1, corner.Z)
	if math.Abs(float64(corner.X)-273.4) > 0.5 || math.Abs(float64(rise)-22.78) > 0.2 {
		t.Errorf("it is %g m wide and rises %g m to the north; want 273.4 and 22.78", corner.X, rise)
	}
}

// The first release wrote this file for that survey, and its owner has built on the result.
func TestAWorldMadeFromASurveyReadAsMetresKeepsItsGround(t *testing.T) {
	const made = "name = 'Survey'\n[terrain]\nheightmap = 'survey.tif'\n" +
		"black = 1000\nwhite = 1074.75\ncell_size = 3\nheight_range = 74.75\n"
	dir := t.TempDir()
	testenv.Must(t, os.WriteFile(filepath.Join(dir, "survey.tif"), surveyInFeet(t), 0o600))
	for _, text := range []string{made, made + "north_up = false", strings.Replace(made, "black = 1000\nwhite = 1074.75\n", "", 1)} {
		ground := testenv.Load(t, world.Load, testenv.Write(t, dir, "world.toml", []byte(text))).Ground
		if top, middle := ground.Height(0, 0), ground.Height(0, 300); top != 0 || middle != 25 {
			t.Errorf("the ground is at %g and %g; want 0 and 25, from:\n%s", top, middle, text)
		}
	}
}
