package heightmap

// Resample gives the map another number of samples between the same corners. It is meant for
// enlarging, along curves that never overshoot. The map must have no voids.
func (m *Map) Resample(cols, rows int) error {
	out, err := newMap(m.Format, cols, rows)
	if err != nil {
		return err
	}
	line := &Map{Cols: m.Cols, Rows: 1, Values: make([]float32, m.Cols)}
	for row := range rows {
		above, t := between(row, rows, m.Rows)
		for col := range line.Values {
			line.Values[col] = curve(m.at(col, above-1), m.at(col, above), m.at(col, above+1), m.at(col, above+2), t)
		}
		for col := range cols {
			left, t := between(col, cols, m.Cols)
			out.Values[row*cols+col] = curve(line.at(left-1, 0), line.at(left, 0), line.at(left+1, 0), line.at(left+2, 0), t)
		}
	}
	m.CellX = m.CellX * float64(m.Cols-1) / float64(cols-1)
	m.CellZ = m.CellZ * float64(m.Rows-1) / float64(rows-1)
	m.Cols, m.Rows = cols, rows
	m.Values = out.Values
	return nil
}

// between returns the old sample before a new one, and how far past it that lies.
func between(i, samples, oldSamples int) (before int, t float32) {
	n := i * (oldSamples - 1)
	return n / (samples - 1), float32(n%(samples-1)) / float32(samples-1)
}

// curve is a cubic from b to c. Its slope at each is the harmonic mean of the slopes on either
// side, or level at a peak, which keeps it between them.
func curve(a, b, c, d, t float32) float32 {
	slope := func(before, after float32) float32 {
		if before*after <= 0 {
			return 0
		}
		return 2 * before * (after / (before + after))
	}
	rise := c - b
	from, to := slope(b-a, rise), slope(rise, d-c)
	return b + t*(from+t*(3*rise-2*from-to+t*(from+to-2*rise)))
}
