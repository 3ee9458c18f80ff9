package world

import (
	"bufio"
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"ridgeline/shared/tomlfile"
	"ridgeline/terrain"
)

//go:embed default.toml
var defaultFile string

// file is the world file's schema.
type file struct {
	Name      string            `toml:"name"`
	Terrain   terrainSection    `toml:"terrain"`
	Props     propsSection      `toml:"props"`
	Spawn     *circle           `toml:"spawn"`
	Buildings []buildingSection `toml:"building"`
	Teams     []teamSection     `toml:"team"`
	LaserTag  LaserTag          `toml:"laser_tag"`
	Computers ComputerPlayers   `toml:"computer_players"`
	Interest  struct {
		ViewRadius float32 `toml:"view_radius"`
	} `toml:"interest"`
}

type terrainSection struct {
	Heightmap   string  `toml:"heightmap"`
	Seed        *uint64 `toml:"seed"`
	Size        int     `toml:"size"`
	CellSize    float32 `toml:"cell_size"`
	SeaLevel    float32 `toml:"sea_level"`
	HeightRange float64 `toml:"height_range"`
}

// Load reads a world file and the heightmap it names. An empty path gives the
// default world.
func Load(path string) (*World, error) {
	if path == "" {
		return read(strings.NewReader(defaultFile), "")
	}
	f, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the world file: %w", err)
	}
	defer f.Close()
	w, err := read(f, filepath.Dir(path))
	if err != nil {
		return nil, fmt.Errorf("world file %s: %w", path, err)
	}
	return w, nil
}

func read(r io.Reader, dir string) (*World, error) {
	f, err := parse(r)
	if err != nil {
		return nil, err
	}
	// Saved positions hang on the name, so editors' invisible differences must not count.
	name := norm.NFC.String(strings.Join(strings.Fields(f.Name), " "))
	w := &World{Name: name, ViewRadius: f.Interest.ViewRadius, SeaLevel: f.Terrain.SeaLevel, LaserTag: f.LaserTag, Computers: f.Computers}
	if err := errors.Join(w.check(), w.readTeams(f.Teams)); err != nil {
		return nil, err
	}
	if r := f.Terrain.HeightRange; !(r > 0 && r <= terrain.MaxExtent) {
		return nil, fmt.Errorf("terrain.height_range must be set to the metres between black and white, above 0 and at most %d", terrain.MaxExtent)
	}
	m, err := f.Terrain.heightmap(dir)
	if err != nil {
		return nil, err
	}
	w.levelHeight = f.Terrain.HeightRange / float64(m.White)
	if err := w.layOut(f.Buildings, dir, m, f.Terrain.CellSize); err != nil {
		return nil, err
	}
	for i, level := range m.Levels {
		m.Levels[i] = w.height(float64(level))
	}
	if w.Ground, err = terrain.NewHeightfield(m.Cols, m.Rows, f.Terrain.CellSize, m.Levels); err != nil {
		return nil, fmt.Errorf("terrain.cell_size: %w", err)
	}
	props, err := f.Props.scatter(w)
	if err != nil {
		return nil, err
	}
	if err := w.build(); err != nil {
		return nil, err
	}
	w.setProps(slices.DeleteFunc(props, func(p Prop) bool { return f.Spawn.keepsClear(p) || w.keepsClear(p) }))
	if err := cmp.Or(w.setSpawn(f.Spawn), w.checkBases(), w.checkNumbers()); err != nil {
		return nil, err
	}
	return w, nil
}

func parse(r io.Reader) (file, error) {
	f := file{Terrain: terrainSection{Size: 1025, CellSize: 1, SeaLevel: NoSea}, LaserTag: usualLaserTag, Computers: ComputerPlayers{Difficulty: "normal"}}
	f.Interest.ViewRadius = 100
	err := tomlfile.Decode(r, &f)
	return f, err
}

func (t terrainSection) heightmap(dir string) (*terrain.Heightmap, error) {
	if (t.Heightmap == "") == (t.Seed == nil) {
		return nil, errors.New("set either terrain.heightmap, to use a PNG file, or terrain.seed, to generate the ground")
	}
	if t.Seed != nil {
		return terrain.Generate(*t.Seed, t.Size)
	}
	path := tomlfile.Path(dir, t.Heightmap)
	f, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the heightmap: %w; terrain.heightmap is relative to the world file", err)
	}
	defer f.Close()
	m, err := terrain.ReadPNG(bufio.NewReader(f))
	if err != nil {
		return nil, fmt.Errorf("heightmap %s: %w", path, err)
	}
	return m, nil
}
