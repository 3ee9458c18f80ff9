package paint

// Point is a position, in points.
type Point struct{ X, Y float32 }

// Rect is an area, in points.
type Rect struct{ X, Y, W, H float32 }

// Around returns the square with a centre and a side.
func Around(centre Point, side float32) Rect {
	return Rect{centre.X - side/2, centre.Y - side/2, side, side}
}

// Inset returns the rectangle with margins taken off its sides.
func (r Rect) Inset(x, y float32) Rect { return Rect{r.X + x, r.Y + y, r.W - 2*x, r.H - 2*y} }

// Centre returns its middle.
func (r Rect) Centre() Point { return Point{r.X + r.W/2, r.Y + r.H/2} }

// Holds reports whether a point is within it.
func (r Rect) Holds(p Point) bool { return p.X >= r.X && p.X < r.X+r.W && p.Y >= r.Y && p.Y < r.Y+r.H }

// Overlaps reports whether two rectangles share any area.
func (r Rect) Overlaps(o Rect) bool {
	return r.X < o.X+o.W && o.X < r.X+r.W && r.Y < o.Y+o.H && o.Y < r.Y+r.H
}
