package building

import "fmt"

// A flight is this many cells long. Shorter would be too steep to climb.
const leastFlight, mostFlight = 2, 8

// flight returns how many cells of a flight of stairs come before one, and how many
// it has in all.
func (l *Layout) flight(p Place) (before, length int) {
	use := l.At(p).Use
	rises, _ := use.Rises()
	for q := p.Towards(rises.turned(2)); l.At(q).Use == use; q = q.Towards(rises.turned(2)) {
		before++
	}
	for length = before; l.At(p).Use == use; p = p.Towards(rises) {
		length++
	}
	return before, length
}

// shaftDoor returns the side on which an elevator's cell has its one door.
func (l *Layout) shaftDoor(p Place) (door Side, ok bool) {
	doors := 0
	for _, side := range Sides {
		switch beyond := l.At(p.Towards(side)).Use; {
		case l.Edge(p, side) == DoorEdge && (beyond == Bare || beyond == Spot):
			door, doors = side, doors+1
		case l.Edge(p, side) != Wall:
			return door, false
		}
	}
	return door, doors == 1
}

// check refuses what could trap or crush someone.
func (l *Layout) check() error {
	for p := range l.Places {
		if problem := l.problemAt(p); problem != "" {
			return fmt.Errorf("the cell at x = %d, z = %d on storey %d: %s", p.Col, p.Row, p.Storey, problem)
		}
	}
	return nil
}

func (l *Layout) problemAt(p Place) string {
	use, above := l.At(p).Use, l.At(p.Up(1)).Use
	if use != Outside && (p.Col == l.Cols-1 || p.Row == l.Rows-1) {
		return "it is beyond the last edge"
	}
	if use == Shaft {
		door, ok := l.shaftDoor(p)
		if next, _ := l.shaftDoor(p.Up(1)); !ok || (above == Shaft && next != door) {
			return "an elevator needs three walls and a door onto bare floor, on the same side on every storey"
		}
	}
	if _, stairs := use.Rises(); stairs {
		if _, length := l.flight(p); length < leastFlight || length > mostFlight {
			return fmt.Sprintf("a flight of stairs must be %d to %d cells long", leastFlight, mostFlight)
		}
		if above != use && above != Bare && above != Outside {
			return "over stairs there must be bare floor, or the same stairs again"
		}
	}
	return ""
}
