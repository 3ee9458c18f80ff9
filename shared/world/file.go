package world

import (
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

	"ridgeline/internal/tomlfile"
	"ridgeline/terrain"
)

//go:embed default.toml
var defaultFile string

// file is the world file's schema.
type file struct {
	Name      string            `toml:"name"`
	Game      string            `toml:"game"`
	Content   string            `toml:"content"`
	Terrain   terrainSection    `toml:"terrain"`
	Props     propsSection      `toml:"props"`
	Day       *daySection       `toml:"day"`
	Spawn     *circle           `toml:"spawn"`
	Buildings []buildingSection `toml:"building"`
	Teams     []teamSection     `toml:"team"`
	LaserTag  LaserTag          `toml:"laser_tag"`
	Computers ComputerPlayers   `toml:"computer_players"`
	Interest  struct {
		ViewRadius float32 `toml:"view_radius"`
	} `toml:"interest"`
}

// Load reads a world file and the files that it names. An empty path gives the default world.
// The error has a line for each problem.
func Load(path string) (*World, error) { return load(path, false) }

// Check is Load, but also refuses a world whose bases, buildings and health packs cannot all be walked between,
// or that has a health pack with more or fewer numbers than its x and z.
func Check(path string) (*World, error) { return load(path, true) }

// Parse is Load for the text of a world file that names no other files, such as one that a program embeds.
func Parse(text string) (*World, error) { return read(strings.NewReader(text), "", false) }

func load(path string, strict bool) (*World, error) {
	if path == "" {
		return read(strings.NewReader(defaultFile), "", strict)
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		path = filepath.Join(path, "world.toml")
	}
	f, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the world file: %w", err)
	}
	defer f.Close()
	return read(f, path, strict)
}

// read takes a path of "" for text that is in no file.
func read(r io.Reader, path string, strict bool) (*World, error) {
	f := file{
		Terrain:   terrainSection{Size: 1025, CellSize: 1, SeaLevel: NoSea},
		LaserTag:  usualLaserTag,
		Computers: ComputerPlayers{Difficulty: "normal"},
	}
	f.Interest.ViewRadius = 100
	doc, err := tomlfile.Read(r, cmp.Or(path, "the built-in world file")+", ", &f)
	if err != nil {
		return nil, err
	}
	if path == "" {
		if err := f.checkStandsAlone(); err != nil {
			doc.Complain(err)
			return nil, doc.Err()
		}
	}

	// Saved positions are kept under the name, so differences that an editor does not show must not count.
	name := norm.NFC.String(strings.Join(strings.Fields(f.Name), " "))
	w := &World{Name: name, ViewRadius: f.Interest.ViewRadius, SeaLevel: f.Terrain.SeaLevel, LaserTag: f.LaserTag, Computers: f.Computers}
	plots, plotsErr := readPlots(f.Buildings, filepath.Dir(path))
	doc.Complain(errors.Join(w.check(), w.readTeams(f.Teams), w.checkLaserTag(), w.checkComputers(), f.Props.check(), plotsErr))
	doc.Complain(w.readDay(f.Day))
	doc.Complain(w.readGame(f, filepath.Dir(path)))
	if doc.Sound("terrain") {
		doc.Complain(w.raise(f, plots, filepath.Dir(path)))
	}
	if w.Ground != nil {
		doc.Complain(errors.Join(w.setSpawn(f.Spawn), w.checkBases(), w.checkHealthPacks()))
		if strict {
			doc.Complain(w.checkPaths())
		}
	}
	if strict {
		doc.Complain(checkHealthPackPairs(doc.Lengths("laser_tag.packs")))
	}

	if err := doc.Err(); err != nil {
		return nil, err
	}
	return w, nil
}

// raise makes the ground and what stands on it. It leaves out a building that does not fit.
func (w *World) raise(f file, plots []plot, dir string) error {
	m, err := f.Terrain.read(dir)
	if err != nil {
		return err
	}
	w.levelHeight, err = f.Terrain.toLevels(m)
	if err != nil {
		return err
	}
	plotsErr := w.layOut(plots, m, f.Terrain.CellSize)
	for i, level := range m.Values {
		m.Values[i] = w.height(float64(level))
	}
	w.Ground, err = terrain.NewHeightfield(m.Cols, m.Rows, f.Terrain.CellSize, m.Values)
	if err != nil {
		return tomlfile.At("terrain.height_range", err)
	}

	props, err := f.Props.scatter(w)
	buildErr := w.build()
	inTheWay := func(p Prop) bool { return f.Spawn.keepsClear(p) || w.keepsClear(p) }
	w.setProps(slices.DeleteFunc(props, inTheWay))
	return errors.Join(plotsErr, tomlfile.At("props", err), buildErr)
}
