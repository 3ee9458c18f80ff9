package heightmap

import "slices"

// Smooth turns terraces into slopes. No value moves by more than the half step that rounding can
// have moved it, or a step and a half in a JPEG. The map must have no voids.
func (m *Map) Smooth(step float64) {
	slack := float32(step / 2)
	if m.Format == jpegFormat {
		slack *= 3
	}
	stored := slices.Clone(m.Values)
	spare := make([]float32, len(m.Values))
	// Wide blurs level the wide terraces, and narrow ones take out the creases that they leave.
	for _, radius := range [...]int{24, 12, 6, 3, 2, 1, 1} {
		m.blurRows(spare, radius)
		m.blurColumns(spare, radius)
		for i, v := range m.Values {
			low, high := stored[i]-slack, stored[i]+slack
			if v < low {
				m.Values[i] = low
			} else if v > high {
				m.Values[i] = high
			}
		}
	}
}

func (m *Map) blurRows(into []float32, radius int) {
	share := 1 / float64(2*radius+1)
	for row := range m.Rows {
		line := m.Values[row*m.Cols:][:m.Cols]
		sum := 0.0
		for col := -radius; col < radius; col++ {
			sum += float64(m.at(col, row))
		}
		for col := range line {
			sum += float64(line[min(col+radius, m.Cols-1)])
			into[row*m.Cols+col] = float32(sum * share)
			sum -= float64(line[max(col-radius, 0)])
		}
	}
}

func (m *Map) blurColumns(from []float32, radius int) {
	line := func(row int) []float32 { return from[min(max(row, 0), m.Rows-1)*m.Cols:][:m.Cols] }
	sums := make([]float64, m.Cols)
	share := 1 / float64(2*radius+1)
	for row := -radius; row < radius; row++ {
		for col, v := range line(row) {
			sums[col] += float64(v)
		}
	}
	for row := range m.Rows {
		coming, going := line(row+radius), line(row-radius)
		for col := range sums {
			sums[col] += float64(coming[col])
			m.Values[row*m.Cols+col] = float32(sums[col] * share)
			sums[col] -= float64(going[col])
		}
	}
}
