package worldtool

import (
	"math"
	"slices"
	"strconv"

	"ridgeline/terrain"
	"ridgeline/terrain/heightmap"
)

const (
	// A map has room for a game once it is this long and this wide, in metres.
	roomyLength = 900
	roomyWidth  = 250
	// Nine tenths of the ground that slopes at all is made gentler than a slope between these.
	gentlest   = 0.5
	usualSlope = 0.6
	steepest   = 0.7

	mostExaggeration = 4
	highest          = 400 // metres from the lowest point to the highest
	// terracedLevels is the fewest different heights at which steps do not show.
	terracedLevels = 1024
)

// scale is how a heightmap becomes ground: the [terrain] keys of a world file.
type scale struct {
	Smooth       bool
	Cols, Rows   int // 0 unless it is resampled
	CellSize     float32
	Black, White float32
	HeightRange  float64
	// Shrunk is how many real metres make one in the game, and Exaggeration how much steeper
	// than life it is. Both are 0 if the file does not give its scale.
	Shrunk, Exaggeration float64
}

// prepare does to a map what loading its world will do, and picks a scale that can be walked.
// unit is the metres in one of the map's values.
func prepare(m *heightmap.Map, unit float64) (s scale, err error) {
	s.Black, s.White, _ = m.Range()
	if s.White == s.Black {
		s.White += max(1, abs(s.Black))
	}
	step := m.Step()
	m.FillVoids()
	s.Smooth = float64(s.White-s.Black)/step < terracedLevels
	if s.Smooth {
		m.Smooth(step)
	}
	var cols, rows int
	cols, rows, s.CellSize = pickGrid(m)
	if cols != m.Cols || rows != m.Rows {
		s.Cols = cols
		s.Rows = rows
		err = m.Resample(cols, rows)
	}
	s.pickHeight(m, unit)
	return s, err
}

// pickGrid keeps a fine survey at its true size. Anything else gets square cells of a metre or two, and
// more of them if it would be too small to play on.
func pickGrid(m *heightmap.Map) (cols, rows int, cellSize float32) {
	across, down := float64(m.Cols-1), float64(m.Rows-1)
	finest := min(m.CellX, m.CellZ)
	if finest > 0 && max(m.CellX, m.CellZ) > 1.05*finest {
		across = math.Round(across * m.CellX / finest)
		down = math.Round(down * m.CellZ / finest)
	}
	const most = terrain.MaxSamples - 1
	if max(across, down) > most {
		across, down = float64(m.Cols-1), float64(m.Rows-1)
	}
	long, short := max(across, down), min(across, down)
	cell := max(finest, 0.25)
	fineSurvey := finest > 0 && cell <= 3
	if fineSurvey && short*cell >= roomyWidth && long*cell <= terrain.MaxExtent/2 {
		return int(across) + 1, int(down) + 1, float32(rounded(cell))
	}
	metres := 1.0
	if finest >= 20 && long > roomyLength/2 && long <= 2048 { // or a mountain range would be molehills
		metres = 2
	}
	times := min(math.Ceil(max(roomyLength/long, roomyWidth/short)/metres), math.Floor(most/long))
	return int(across*times) + 1, int(down*times) + 1, float32(metres)
}

func (s *scale) pickHeight(m *heightmap.Map, unit float64) {
	span := float64(s.White - s.Black)
	slope := steepness(m) / float64(s.CellSize) / span // for each metre of height range
	s.HeightRange = usualSlope / slope
	if m.CellX > 0 {
		s.Shrunk = rounded(m.CellX / float64(s.CellSize))
	}
	trueRange := span * unit / s.Shrunk
	isTrue := s.Shrunk > 0 && m.White == 0
	if isTrue {
		s.HeightRange = min(trueRange, steepest/slope)
		if s.Shrunk > 1.01 {
			s.HeightRange = max(s.HeightRange, min(gentlest/slope, mostExaggeration*trueRange))
		}
	}
	if s.Shrunk != 1 || s.HeightRange != trueRange {
		s.HeightRange = rounded(min(s.HeightRange, highest, float64(max(m.Cols, m.Rows))*float64(s.CellSize)/4))
	}
	s.HeightRange = max(math.Round(s.HeightRange*1e4)/1e4, 0.01)
	if isTrue {
		s.Exaggeration = rounded(s.HeightRange / trueRange)
	}
}

// steepness returns the rise in one cell that nine tenths of the sloping cells stay under.
func steepness(m *heightmap.Map) float64 {
	const probes = 400
	var rises []float64
	for row := 0; row+1 < m.Rows; row += m.Rows/probes + 1 {
		for col := 0; col+1 < m.Cols; col += m.Cols/probes + 1 {
			here := m.Values[row*m.Cols+col:]
			if rise := math.Hypot(float64(here[1]-here[0]), float64(here[m.Cols]-here[0])); rise > 0 {
				rises = append(rises, rise)
			}
		}
	}
	slices.Sort(rises)
	if len(rises) == 0 {
		return 0
	}
	return rises[len(rises)*9/10]
}

// ground returns the map at this scale.
func (s scale) ground(m *heightmap.Map) (*terrain.Heightfield, error) {
	heights := make([]float32, len(m.Values))
	perValue := float32(s.HeightRange / float64(s.White-s.Black))
	for i, v := range m.Values {
		heights[i] = (v - s.Black) * perValue
	}
	return terrain.NewHeightfield(m.Cols, m.Rows, s.CellSize, heights)
}

// rounded keeps three significant figures.
func rounded(x float64) float64 {
	x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'g', 3, 64), 64)
	return x
}

func abs(x float32) float32 { return max(x, -x) }
