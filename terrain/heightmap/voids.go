package heightmap

import "slices"

// FillVoids joins the ground smoothly across each void, in time that grows only with the map.
func (m *Map) FillVoids() {
	if !slices.ContainsFunc(m.Values, isVoid) {
		return
	}
	// A filled copy of half the size gives a first guess, however wide a void is.
	coarse := m.halved()
	coarse.FillVoids()
	var filled []int32
	for i, v := range m.Values {
		if isVoid(v) {
			col, row := i%m.Cols, i/m.Cols
			m.Values[i] = coarse.Values[row/2*coarse.Cols+col/2]
			filled = append(filled, int32(i))
		}
	}
	const passes = 10
	for range passes {
		for _, i := range filled {
			col, row := int(i%int32(m.Cols)), int(i/int32(m.Cols))
			m.Values[i] = (m.at(col-1, row) + m.at(col+1, row) + m.at(col, row-1) + m.at(col, row+1)) / 4
		}
	}
}

// at returns a value, or the nearest one on the map.
func (m *Map) at(col, row int) float32 {
	return m.Values[min(max(row, 0), m.Rows-1)*m.Cols+min(max(col, 0), m.Cols-1)]
}

func (m *Map) halved() *Map {
	half := &Map{Cols: (m.Cols + 1) / 2, Rows: (m.Rows + 1) / 2}
	half.Values = make([]float32, half.Cols*half.Rows)
	for i := range half.Values {
		var sum, known float32
		for corner := range 4 {
			if v := m.at(i%half.Cols*2+corner%2, i/half.Cols*2+corner/2); !isVoid(v) {
				sum += v
				known++
			}
		}
		half.Values[i] = sum / known
		if len(half.Values) == 1 && known == 0 {
			half.Values[i] = 0 // there is nothing to go by
		}
	}
	return half
}
