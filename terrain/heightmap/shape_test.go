package heightmap

import (
	"math"
	"slices"
	"testing"
)

func mapOf(cols, rows int, value func(col, row int) float32) *Map {
	m := &Map{Cols: cols, Rows: rows}
	for i := range cols * rows {
		m.Values = append(m.Values, value(i%cols, i/cols))
	}
	return m
}

// steepest returns the greatest difference between neighbours.
func (m *Map) steepest() (rise float64) {
	for i, v := range m.Values {
		rise = max(rise, math.Abs(float64(v-m.at(i%m.Cols+1, i/m.Cols))), math.Abs(float64(v-m.at(i%m.Cols, i/m.Cols+1))))
	}
	return rise
}

func TestAWideVoidIsBridgedWithoutACliff(t *testing.T) {
	m := mapOf(301, 200, func(col, row int) float32 {
		if math.Hypot(float64(col-150), float64(row-100)) < 70 {
			return void
		}
		return float32(col)
	})
	m.FillVoids()
	for i, v := range m.Values {
		off := math.Abs(float64(v) - float64(i%m.Cols))
		movedKnownGround := i/m.Cols < 30 && off > 0
		if !(off < 10) || movedKnownGround {
			t.Fatalf("column %d, row %d is at %g", i%m.Cols, i/m.Cols, v)
		}
	}
	if m.steepest() > 2 {
		t.Errorf("a slope of 1 now has a step of %g", m.steepest())
	}
}

func TestSmoothingTakesOutTerracesAndKeepsCliffs(t *testing.T) {
	m := mapOf(400, 50, func(col, _ int) float32 { return 257 * float32(col/30+col/390*20) })
	stored := slices.Clone(m.Values)
	step := m.Step()
	m.Smooth(step)
	for i, v := range m.Values {
		strayed := math.Abs(float64(v-stored[i])) > 257.0/2
		terraced := i%400 < 330 && m.Values[i+1]-v > 257.0/15
		if strayed || terraced {
			t.Fatalf("with a step of %g, column %d went from %g to %g, beside %g", step, i%400, stored[i], v, m.Values[i+1])
		}
	}
}

func TestEnlargingKeepsEverySampleAndMakesNoPeaks(t *testing.T) {
	height := func(col, row int) float32 { return float32((col*7 + row*13) % 5 * 100) }
	m := mapOf(9, 5, height)
	if err := m.Resample(33, 13); err != nil {
		t.Fatal(err)
	}
	for i := range 9 * 5 {
		if got := m.at(i%9*4, i/9*3); got != height(i%9, i/9) {
			t.Fatalf("sample %d became %g", i, got)
		}
	}
	if least, greatest, _ := m.Range(); least != 0 || greatest != 400 || m.steepest() > 200 {
		t.Errorf("it goes from %g to %g, by up to %g", least, greatest, m.steepest())
	}
}
