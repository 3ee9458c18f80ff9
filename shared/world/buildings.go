package world

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"ridgeline/internal/tomlfile"
	"ridgeline/shared/building"
	"ridgeline/terrain"
	"ridgeline/terrain/heightmap"
)

// Distances round a building, in metres.
const (
	apronMetres = 5     // the apron is the level ground round the walls, clear of props
	bankMetres  = 16    // the bank is the slope from the apron back to the ground's own height
	doorstep    = 0.125 // the floor's height above the apron
)

type buildingSection struct {
	Plan string  `toml:"plan"`
	X    float32 `toml:"x"`
	Z    float32 `toml:"z"`
	Turn int     `toml:"turn"`
}

// plot is a building as it travels to clients.
type plot struct {
	Plan     *building.Plan `json:"plan"`
	Corner   [3]float32     `json:"corner"`
	Quarters int            `json:"quarters"`

	number int // in its world file
}

func (p plot) key() string { return fmt.Sprint("building.", p.number) }

func (p plot) complaint(err error) error {
	return tomlfile.At(p.key(), fmt.Errorf("building %d: %w", p.number, err))
}

// apron returns the ground that is levelled. It reaches whole cells past the walls, so
// that no triangle under the building slopes.
func (p plot) apron(cellSize float32) terrain.Box {
	cols, rows := p.Plan.Layout.Size(p.Quarters)
	size := terrain.Vec3{X: float32(cols) * building.CellMetres, Z: float32(rows) * building.CellMetres}
	walls := terrain.Box{High: size}.Moved(terrain.Vec3{X: p.Corner[0], Z: p.Corner[2]})
	return walls.Grown(apronWidth(cellSize))
}

func apronWidth(cellSize float32) float32 {
	return max(apronMetres, cellSize+building.CellMetres)
}

func (s buildingSection) plot(dir string) (p plot, err error) {
	path, err := tomlfile.Path(dir, s.Plan)
	if err != nil {
		return p, err
	}
	if s.Plan == "" {
		return p, fmt.Errorf("plan must be set, to a floor plan's file or to %q", building.Hall)
	}
	if strings.EqualFold(s.Plan, building.Hall) {
		path = building.Hall
	}
	p.Quarters, err = building.Quarters(s.Turn)
	if err != nil {
		return p, err
	}
	p.Plan, err = building.Load(path)
	if err != nil {
		return p, err
	}
	cols, rows := p.Plan.Layout.Size(p.Quarters)
	p.Corner = [3]float32{s.X - float32(cols)*building.CellMetres/2, 0, s.Z - float32(rows)*building.CellMetres/2}
	return p, nil
}

// readPlots leaves out the buildings whose plans cannot be read.
func readPlots(sections []buildingSection, dir string) (plots []plot, err error) {
	if len(sections) > building.MaxBuildings {
		return nil, plot{number: building.MaxBuildings + 1}.complaint(fmt.Errorf("a world may have %d buildings", building.MaxBuildings))
	}
	for i, s := range sections {
		p, bad := s.plot(dir)
		p.number = i + 1
		if bad != nil {
			err = errors.Join(err, p.complaint(bad))
		} else {
			plots = append(plots, p)
		}
	}
	return plots, err
}

// layOut keeps the buildings that fit, and levels the map under them.
func (w *World) layOut(plots []plot, m *heightmap.Map, cellSize float32) (err error) {
	whole := terrain.Box{
		Low:  terrain.Vec3{Y: -1},
		High: terrain.Vec3{X: float32(m.Cols-1) * cellSize, Y: 1, Z: float32(m.Rows-1) * cellSize},
	}
	var levels []float32
	for _, p := range plots {
		if bad := w.checkPlot(p, whole, cellSize); bad != nil {
			err = errors.Join(err, p.complaint(bad))
			continue
		}
		var sum, count float64
		eachSample(m, cellSize, p.apron(cellSize), 0, func(level *float32, _ float32) {
			sum += float64(*level)
			count++
		})
		level := float32(math.Round(sum / count))
		p.Corner[1] = w.height(float64(level)) + doorstep
		if p.Corner[1] < w.SeaLevel+doorstep {
			err = errors.Join(err, p.complaint(errors.New("it is under water; change its x and z, or lower terrain.sea_level")))
			continue
		}
		w.plots = append(w.plots, p)
		levels = append(levels, level)
	}

	// Aprons come last, so that no building's bank spills onto another's.
	for _, reach := range [...]float32{bankMetres, 0} {
		for i, p := range w.plots {
			eachSample(m, cellSize, p.apron(cellSize), reach, func(level *float32, metres float32) {
				t := metres / bankMetres
				*level = levels[i] + float32(math.Round(float64((*level-levels[i])*t*t*(3-2*t))))
			})
		}
	}
	return err
}

func (w *World) checkPlot(p plot, whole terrain.Box, cellSize float32) error {
	apron := p.apron(cellSize)
	walls := apron.Grown(building.CellMetres - apronWidth(cellSize))
	onMap := whole.Holds(flatten(walls.Low)) && whole.Holds(flatten(walls.High))
	if !onMap {
		return fmt.Errorf("it reaches from x = %g to %g and z = %g to %g, which is off the map (%g by %g m); x and z are its middle",
			walls.Low.X, walls.High.X, walls.Low.Z, walls.High.Z, whole.High.X, whole.High.Z)
	}
	for _, other := range w.plots {
		if other.apron(cellSize).Overlaps(apron) {
			return fmt.Errorf("it is too near building %d: each needs %g m of level ground all round", other.number, apron.High.Y)
		}
	}
	return nil
}

// flatten drops a point's height.
func flatten(p terrain.Vec3) terrain.Vec3 { return terrain.Vec3{X: p.X, Z: p.Z} }

// eachSample visits the samples within a reach of an area, with their distance from it.
func eachSample(m *heightmap.Map, cellSize float32, area terrain.Box, reach float32, visit func(level *float32, metres float32)) {
	wide := area.Grown(reach)
	for row := max(int(wide.Low.Z/cellSize), 0); row <= min(int(wide.High.Z/cellSize), m.Rows-1); row++ {
		for col := max(int(wide.Low.X/cellSize), 0); col <= min(int(wide.High.X/cellSize), m.Cols-1); col++ {
			metres := area.Distance(terrain.Vec3{X: float32(col) * cellSize, Z: float32(row) * cellSize})
			if metres <= reach {
				visit(&m.Values[row*m.Cols+col], metres)
			}
		}
	}
}

func (w *World) build() error {
	for _, p := range w.plots {
		if p.Plan == nil {
			return errors.New("a building has no plan")
		}
		if err := w.Site.Add(p.Plan, terrain.Vec3{X: p.Corner[0], Y: p.Corner[1], Z: p.Corner[2]}, p.Quarters); err != nil {
			return p.complaint(err)
		}
	}
	return nil
}

// BuiltOn reports whether a point is within a margin of a building's walls.
func (w *World) BuiltOn(x, z, margin float32) bool {
	for _, b := range w.Site.Buildings {
		if b.Bounds.Grown(margin - building.CellMetres).Holds(terrain.Vec3{X: x, Y: b.Bounds.Centre().Y, Z: z}) {
			return true
		}
	}
	return false
}
