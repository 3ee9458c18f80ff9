package homestead

import (
	"ridgeline/shared/world"
	"ridgeline/terrain"
)

// survey is a square grid of spots over some of the map, for finding which can be walked between.
type survey struct {
	world  *world.World
	corner terrain.Vec3
	step   float32 // metres between spots
	side   int     // spots
	walked []bool
}

// spot is somewhere that can be walked to.
type spot struct {
	at     terrain.Vec3
	metres float32 // of walking, along the grid
}

func newSurvey(w *world.World, middle terrain.Vec3, step float32, spotsEachWay int) *survey {
	reach := step * float32(spotsEachWay)
	side := 2*spotsEachWay + 1
	corner := terrain.Vec3{X: middle.X - reach, Z: middle.Z - reach}
	return &survey{world: w, corner: corner, step: step, side: side, walked: make([]bool, side*side)}
}

func (s *survey) at(index int) terrain.Vec3 {
	return s.corner.Add(terrain.Vec3{X: float32(index%s.side) * s.step, Z: float32(index/s.side) * s.step})
}

// middle is the index of the spot that the survey was made round.
func (s *survey) middle() int { return len(s.walked) / 2 }

// walk returns the spots that can be reached from one over ground that is passable, nearest first. It leaves out those that
// an earlier walk reached.
func (s *survey) walk(from int, passable func(*world.World, terrain.Vec3) bool) []spot {
	s.walked[from] = true
	indexes := []int{from}
	spots := []spot{{at: s.at(from)}}
	for i := 0; i < len(indexes); i++ {
		col := indexes[i] % s.side
		row := indexes[i] / s.side
		for _, way := range [][2]int{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
			nextCol := col + way[0]
			nextRow := row + way[1]
			next := nextRow*s.side + nextCol
			outside := min(nextCol, nextRow) < 0 || max(nextCol, nextRow) >= s.side
			if outside || s.walked[next] || !s.joined(spots[i].at, s.at(next), passable) {
				continue
			}
			s.walked[next] = true
			indexes = append(indexes, next)
			spots = append(spots, spot{at: s.at(next), metres: spots[i].metres + s.step})
		}
	}
	return spots
}

// joined tests the ground between two neighbouring spots.
func (s *survey) joined(from, to terrain.Vec3, passable func(*world.World, terrain.Vec3) bool) bool {
	tests := min(int(s.step)+1, 8) // about one a metre, but few enough that a huge map is surveyed quickly
	for i := tests; i > 0; i-- {
		if !passable(s.world, from.Lerp(to, float32(i)/float32(tests))) {
			return false
		}
	}
	return true
}

// open reports whether a point is on the map, outside any building, and level enough to stand or swim at.
func open(w *world.World, at terrain.Vec3) bool {
	const edgeMetres = 0.5
	_, high := w.Ground.Bounds()
	onMap := at.X >= edgeMetres && at.Z >= edgeMetres && at.X <= high.X-edgeMetres && at.Z <= high.Z-edgeMetres
	return onMap && w.Walkable(at.X, at.Z) && !w.BuiltOn(at.X, at.Z, 1)
}

// dry reports whether a point is open, and clear of the water.
func dry(w *world.World, at terrain.Vec3) bool {
	const shoreMetres = 0.25
	return open(w, at) && w.Ground.Height(at.X, at.Z) > w.SeaLevel+shoreMetres
}

// apart returns the distance between two points, as the map shows it.
func apart(a, b terrain.Vec3) float32 { return terrain.Vec3{X: a.X - b.X, Z: a.Z - b.Z}.Len() }
