package geometry

// addTriangle adds one triangle of the current model, if it shows. Unlike the quicker
// loops, it can clip.
func (b *Batch) addTriangle(i, j, k uint16) {
	p := &b.corners[i]
	q := &b.corners[j]
	r := &b.corners[k]
	switch {
	case onScreen(p, q, r) == 0:
	case (p.outside|q.outside|r.outside)&beyondNear != 0:
		b.clip([3]uint16{i, j, k})
	case facing(p, q, r) == 1:
		b.indices = append(b.indices, b.index(i), b.index(j), b.index(k))
	}
}

// index returns the index of a corner's vertex, which it makes if need be.
func (b *Batch) index(i uint16) uint32 {
	if b.numbers[i] == 0 {
		b.numbers[i] = 1 + b.emit(&b.corners[i], b.colour(int(i)))
	}
	return b.numbers[i] - 1
}

func (b *Batch) emit(at *corner, c Colour) (index uint32) {
	index = uint32(len(b.vertices) - b.firstVertex())
	b.fill(&extend(&b.vertices, 1)[0], at.x, at.y, at.q, c)
	return index
}

// clip adds the part of a triangle that lies beyond the near plane.
func (b *Batch) clip(triangle [3]uint16) {
	p := b.camera.View(b.points[triangle[0]])
	q := b.camera.View(b.points[triangle[1]])
	r := b.camera.View(b.points[triangle[2]])
	if q.Sub(p).Cross(r.Sub(p)).Dot(p) <= 0 { // view space is left-handed
		return
	}

	polygon := make([]uint32, 0, 4)
	for n, i := range triangle {
		next := triangle[(n+1)%3]
		inside := b.corners[i].outside&beyondNear == 0
		nextInside := b.corners[next].outside&beyondNear == 0
		if inside {
			polygon = append(polygon, b.index(i))
		}
		if inside && !nextInside {
			polygon = append(polygon, b.cut(i, next))
		} else if !inside && nextInside {
			polygon = append(polygon, b.cut(next, i))
		}
	}
	for n := 2; n < len(polygon); n++ {
		b.indices = append(b.indices, polygon[0], polygon[n-1], polygon[n])
	}
}

// cut emits the point where an edge meets the near plane. Measuring from the
// inside end gives both triangles on the edge the very same point.
func (b *Batch) cut(inside, outside uint16) uint32 {
	from := b.camera.View(b.points[inside])
	to := b.camera.View(b.points[outside])
	t := (from.Z - Near) / (from.Z - to.Z)
	view := from.Lerp(to, t)
	view.Z = Near

	var at corner
	at.x, at.y, at.q = b.camera.Project(view)
	return b.emit(&at, b.colour(int(inside)).Lerp(b.colour(int(outside)), t))
}
