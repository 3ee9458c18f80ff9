package terrain

// Box is an upright block with its sides along the axes.
type Box struct{ Low, High Vec3 }

// Union returns the least box that holds both.
func (b Box) Union(o Box) Box {
	return Box{
		Vec3{min(b.Low.X, o.Low.X), min(b.Low.Y, o.Low.Y), min(b.Low.Z, o.Low.Z)},
		Vec3{max(b.High.X, o.High.X), max(b.High.Y, o.High.Y), max(b.High.Z, o.High.Z)},
	}
}

// Overlaps reports whether two boxes share any volume. Touching is not overlapping.
func (b Box) Overlaps(o Box) bool {
	return b.Low.X < o.High.X && o.Low.X < b.High.X &&
		b.Low.Z < o.High.Z && o.Low.Z < b.High.Z &&
		b.Low.Y < o.High.Y && o.Low.Y < b.High.Y
}

// Holds reports whether a point is strictly inside.
func (b Box) Holds(p Vec3) bool { return b.Overlaps(Box{p, p}) }

// Moved returns the box shifted.
func (b Box) Moved(by Vec3) Box { return Box{b.Low.Add(by), b.High.Add(by)} }

// Grown returns the box with a margin on every side.
func (b Box) Grown(margin float32) Box {
	m := Vec3{margin, margin, margin}
	return Box{b.Low.Sub(m), b.High.Add(m)}
}

// Centre returns its middle.
func (b Box) Centre() Vec3 { return b.Low.Lerp(b.High, 0.5) }

// Distance returns how far a point is from it.
func (b Box) Distance(p Vec3) float32 {
	return Vec3{
		gap(b.Low.X-p.X, b.High.X-p.X),
		gap(b.Low.Y-p.Y, b.High.Y-p.Y),
		gap(b.Low.Z-p.Z, b.High.Z-p.Z),
	}.Len()
}

// Span returns the part of a segment that is inside, as shares of its length.
func (b Box) Span(from, to Vec3) (enter, leave float32, ok bool) {
	enter, leave = narrow(0, 1, from.X, to.X, b.Low.X, b.High.X)
	enter, leave = narrow(enter, leave, from.Z, to.Z, b.Low.Z, b.High.Z)
	enter, leave = narrow(enter, leave, from.Y, to.Y, b.Low.Y, b.High.Y)
	return enter, leave, enter < leave
}

// narrow cuts the span enter..leave down to where the segment is between low and high on one axis.
func narrow(enter, leave, from, to, low, high float32) (float32, float32) {
	if from > to {
		from, to = -from, -to
		low, high = -high, -low
	}
	if to < low || from > high {
		return 1, 0
	}
	if from < low {
		_, enter = widen(0, enter, (low-from)/(to-from))
	}
	if to > high {
		leave, _ = widen(leave, 1, (high-from)/(to-from))
	}
	return enter, leave
}
