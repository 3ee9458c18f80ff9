package world

import (
	"errors"
	"fmt"
	"log/slog"
	"math"

	"ridgeline/internal/tomlfile"
	"ridgeline/terrain"
	"ridgeline/terrain/heightmap"
)

type terrainSection struct {
	Heightmap string `toml:"heightmap"`
	heightmap.Options
	NorthUp     *bool    `toml:"north_up"`
	Seed        *uint64  `toml:"seed"`
	Size        int      `toml:"size"`
	Smooth      bool     `toml:"smooth"`
	Resample    []int    `toml:"resample"`
	CellSize    float32  `toml:"cell_size"`
	Black       *float32 `toml:"black"`
	White       *float32 `toml:"white"`
	HeightRange float64  `toml:"height_range"`
	SeaLevel    float32  `toml:"sea_level"`
}

func (t terrainSection) read(dir string) (m *heightmap.Map, err error) {
	switch {
	case (t.Heightmap == "") == (t.Seed == nil):
		err = tomlfile.At("terrain", errors.New("set either terrain.heightmap, to use a file, or terrain.seed, to generate the ground"))
	case t.Seed != nil:
		m = &heightmap.Map{Cols: t.Size, Rows: t.Size, White: math.MaxUint16}
		m.Values, err = terrain.Generate(*t.Seed, t.Size)
		err = tomlfile.At("terrain.size", err)
	default:
		m, err = t.readHeightmap(dir)
		err = tomlfile.At("terrain.heightmap", err)
	}
	if r := t.HeightRange; !(r > 0 && r <= terrain.MaxExtent) {
		wrong := fmt.Errorf("terrain.height_range must be set to the metres between black and white, above 0 and at most %d",
			terrain.MaxExtent)
		err = errors.Join(err, tomlfile.At("terrain.height_range", wrong))
	}
	if t.Resample != nil && !t.validResample() {
		wrong := fmt.Errorf("terrain.resample must be [columns, rows], each 2 to %d", terrain.MaxSamples)
		return nil, errors.Join(err, tomlfile.At("terrain.resample", wrong))
	}
	if m != nil {
		err = errors.Join(err, tomlfile.At("terrain.cell_size", t.checkCells(m)))
	}
	return m, err
}

func (t terrainSection) validResample() bool {
	return len(t.Resample) == 2 && terrain.CheckSize(t.Resample[0], t.Resample[1]) == nil
}

// readHeightmap turns a map only when asked, since bases and buildings may have been placed on it as it is.
func (t terrainSection) readHeightmap(dir string) (*heightmap.Map, error) {
	path, err := tomlfile.Path(dir, t.Heightmap)
	if err != nil {
		return nil, err
	}
	stored, err := heightmap.ReadStored(path, t.Options, nil)
	if err != nil {
		return nil, err
	}
	if t.NorthUp == nil && !stored.NorthUp() {
		slog.Warn("the heightmap is not stored with north at the top, so the world is mirrored; "+
			"under [terrain], set north_up = true to turn it, or false to keep it as it is", "heightmap", path)
	}
	if t.NorthUp != nil && *t.NorthUp {
		stored.TurnNorthUp()
	}
	return &stored.Map, nil
}

func (t terrainSection) checkCells(m *heightmap.Map) error {
	if t.Resample != nil {
		return terrain.CheckCells(t.Resample[0], t.Resample[1], t.CellSize)
	}
	return terrain.CheckCells(m.Cols, m.Rows, t.CellSize)
}

// toLevels turns a map's values into whole levels above black, and returns the metres in one.
func (t terrainSection) toLevels(m *heightmap.Map) (levelHeight float64, err error) {
	least, greatest, _ := m.Range()
	black, white := float32(0), m.White
	if m.White == 0 {
		black = least
		white = max(greatest, math.Nextafter32(least, math.MaxFloat32))
	}
	if t.Black != nil {
		black = *t.Black
	}
	if t.White != nil {
		white = *t.White
	}
	span := float64(white) - float64(black)
	if !(math.Abs(span) > 0 && math.Abs(span) <= math.MaxFloat32) {
		wrong := fmt.Errorf("terrain.black and terrain.white must be two different numbers, not %g and %g", black, white)
		return 0, tomlfile.At("terrain.white", wrong)
	}

	step := m.Step()
	m.FillVoids()
	if t.Smooth {
		m.Smooth(step)
	}
	if t.Resample != nil {
		if err := m.Resample(t.Resample[0], t.Resample[1]); err != nil {
			return 0, err
		}
	}

	furthest := max(math.Abs(float64(greatest)-float64(black)), math.Abs(float64(least)-float64(black)))
	between := t.Smooth || t.Resample != nil || math.Mod(float64(least)-float64(black), step) != 0
	level := math.Copysign(levelFor(step, furthest, between), span)
	for i, v := range m.Values {
		m.Values[i] = float32(math.RoundToEven((float64(v) - float64(black)) / level))
	}
	return t.HeightRange * level / span, nil
}

// levelFor returns a power of two of which a file's values are whole multiples, so that they travel
// exactly and compress well. If new values have been made between them, it leaves room for those.
func levelFor(step, furthest float64, between bool) float64 {
	const (
		plenty    = 1 << 18 // levels, beyond which finer ones gain nothing
		mostExact = 1 << 24 // the greatest whole number up to which a float32 is exact
		finer     = 8       // the most halvings made for values in between
	)
	level := 1.0
	for math.Mod(step, level) != 0 {
		level /= 2
	}
	for i := 0; between && i < finer && furthest/level < plenty; i++ {
		level /= 2
	}
	for furthest/level > mostExact {
		level *= 2
	}
	return level
}
