package world

import (
	"errors"
	"fmt"
	"slices"

	"ridgeline/internal/tomlfile"
	"ridgeline/terrain"
)

// landmark is somewhere that players must be able to get to and from.
type landmark struct {
	key, name string
	cells     []int32 // that can be stood in
}

func (w *World) landmarks() (all []landmark) {
	add := func(key, name string, c circle) {
		if cells := w.cellsIn(c); len(cells) > 0 { // otherwise its own check has failed
			all = append(all, landmark{key, name, cells})
		}
	}
	for i, t := range w.Teams {
		if _, ok := w.provenGround(t.circle()); ok {
			add(fmt.Sprint("team.", i+1), t.Name+"'s base", *t.circle())
		}
	}
	if w.spawn.circle != nil && len(w.Teams) == 0 {
		add("spawn", "the spawn area", *w.spawn.circle)
	}
	for _, p := range w.plots {
		middle := p.apron(w.Ground.CellSize()).Centre()
		add(p.key(), fmt.Sprint("building ", p.number), circle{middle.X, middle.Z, 1})
	}
	w.addHealthPacks(add)
	return all
}

func (w *World) cellsIn(c circle) (cells []int32) {
	cols, rows := w.Ground.Size()
	size := w.Ground.CellSize()
	for row := max(int((c.Z-c.Radius)/size), 0); row <= min(int((c.Z+c.Radius)/size), rows-2); row++ {
		for col := max(int((c.X-c.Radius)/size), 0); col <= min(int((c.X+c.Radius)/size), cols-2); col++ {
			fromMiddle := terrain.Vec3{X: (float32(col)+0.5)*size - c.X, Z: (float32(row)+0.5)*size - c.Z}
			if fromMiddle.Len() <= c.Radius+size {
				cells = append(cells, int32(row*cols+col))
			}
		}
	}
	return cells
}

// checkPaths finds the landmarks that are cut off from the largest stretch of ground that has one.
func (w *World) checkPaths() (err error) {
	marks := w.landmarks()
	if len(marks) < 2 {
		return nil
	}
	cols, rows := w.Ground.Size()
	reached := make([]bool, cols*rows)
	firstOf := slices.Repeat([]int{-1}, len(marks)) // for each landmark, the first one on the same stretch
	var home, homeCells int                         // the first landmark on the largest stretch, and that stretch's size
	for i, m := range marks {
		if firstOf[i] >= 0 {
			continue
		}
		cells := w.flood(m.cells, reached)
		if cells > homeCells {
			home, homeCells = i, cells
		}
		firstOf[i] = i
		for j, other := range marks {
			if firstOf[j] < 0 && slices.ContainsFunc(other.cells, func(cell int32) bool { return reached[cell] }) {
				firstOf[j] = i
			}
		}
	}
	for i, m := range marks {
		if firstOf[i] != home {
			cutOff := fmt.Errorf("%s is unreachable from %s: slopes over 45° lie between them; move it, or lower terrain.height_range",
				m.name, marks[home].name)
			err = errors.Join(err, tomlfile.At(m.key, cutOff))
		}
	}
	return err
}

// flood marks and counts the cells that can be walked or swum to.
func (w *World) flood(from []int32, reached []bool) (count int) {
	cols, rows := w.Ground.Size()
	size := w.Ground.CellSize()
	var front, next []int32
	enter := func(col, row int) {
		i := row*cols + col
		onMap := col >= 0 && row >= 0 && col < cols-1 && row < rows-1
		if !onMap || reached[i] {
			return
		}
		x, z := float32(col)*size, float32(row)*size
		bothTrianglesWalkable := w.Walkable(x+size*2/3, z+size/3) && w.Walkable(x+size/3, z+size*2/3)
		if bothTrianglesWalkable {
			reached[i] = true
			next = append(next, int32(i))
			count++
		}
	}
	for _, cell := range from {
		enter(int(cell)%cols, int(cell)/cols)
	}
	for len(next) > 0 {
		front, next = next, front[:0]
		for _, cell := range front {
			col, row := int(cell)%cols, int(cell)/cols
			enter(col-1, row)
			enter(col+1, row)
			enter(col, row-1)
			enter(col, row+1)
		}
	}
	return count
}
