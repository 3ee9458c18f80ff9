package heightmap

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

const (
	foot       = 0.3048
	surveyFoot = 1200.0 / 3937
)

// Stored is a map in its file's own order and unit. World files go by these, so that what is
// placed on the ground stays where it was put.
type Stored struct {
	Map
	// Unit is the metres in one of Values. It is 1 for grey levels.
	Unit float64

	converted           float64 // the metres in the file's unit, if Values have been multiplied by that, or 1
	fromSouth, fromEast bool
}

func stored(m *Map, err error) (*Stored, error) {
	if err != nil {
		return nil, err
	}
	return &Stored{Map: *m, Unit: 1, converted: 1}, nil
}

// NorthUp reports whether the rows run from the north and the columns from the west.
func (s *Stored) NorthUp() bool { return !s.fromSouth && !s.fromEast }

// TurnNorthUp reverses the rows or the columns, as the file calls for.
func (s *Stored) TurnNorthUp() {
	if s.fromSouth {
		slices.Reverse(s.Values) // which reverses each row too
	}
	if s.fromSouth != s.fromEast {
		for row := range slices.Chunk(s.Values, s.Cols) {
			slices.Reverse(row)
		}
	}
	s.fromSouth, s.fromEast = false, false
}

// ToMetres makes Unit 1.
func (s *Stored) ToMetres() {
	for i, v := range s.Values {
		s.Values[i] = float32(float64(v) * s.Unit)
	}
	s.Unit = 1
}

// overruleUnit takes the user's word for the unit of the file's heights.
func (s *Stored) overruleUnit(name string) error {
	unit, ok := unitNamed(name)
	if !ok {
		return fmt.Errorf("--height-unit must be metres or feet, not %.30q", name)
	}
	if s.White > 0 {
		return errors.New("it has grey levels, which have no unit; leave out --height-unit, and set height_range in the world file")
	}
	s.Unit = unit / s.converted
	return nil
}

func unitNamed(name string) (metres float64, ok bool) {
	switch word(name) {
	case "m", "metre", "metres", "meter", "meters":
		return 1, true
	case "ft", "foot", "feet", "international foot":
		return foot, true
	case "us survey foot", "us survey feet", "us-ft", "ftus", "foot_us":
		return surveyFoot, true
	}
	return 0, false
}

// isFoot allows for the slightly different feet of several surveys.
func isFoot(metres float64) bool { return math.Abs(metres-foot) < 1e-4 }
