package computer

import (
	"slices"

	"ridgeline/terrain"
)

// search is the working memory of A*, kept between searches.
type search struct {
	visits []visit
	queue  []queued // a binary heap
	number uint32
}

type visit struct {
	number uint32 // of the search that it belongs to
	cost   float32
	from   int32
}

type queued struct {
	estimate, cost float32
	node           int32
}

// habits are what makes one brain's path differ from another's.
type habits struct {
	// Each salt finds a slightly different way, so that a team does not walk in file.
	salt uint32
	// boardingMetres weighs getting into an elevator. If it is nil, none is taken.
	boardingMetres func(s *shaft, stop int) float32
}

// path appends the spots from one point to another, last first. A ride is two spots in a shaft.
func (m *Map) path(dst []terrain.Vec3, from, to terrain.Vec3, h habits) []terrain.Vec3 {
	start, goal := m.nearest(from), m.nearest(to)
	if m.nodes[start].group != m.nodes[goal].group {
		return dst
	}
	estimate := func(n int32) float32 { return 1.3 * m.nodes[n].at.Sub(m.nodes[goal].at).Len() }
	done := func(n int32, _ float32) bool { return n == goal }
	return m.trace(dst, m.explore(start, h, estimate, done))
}

// pathTo appends the way to the nearest spot, within so many metres' walk, that suits.
func (m *Map) pathTo(dst []terrain.Vec3, from terrain.Vec3, metres float32, suits func(terrain.Vec3) bool) []terrain.Vec3 {
	estimate := func(int32) float32 { return 0 }
	done := func(n int32, cost float32) bool { return cost > metres || suits(m.nodes[n].at) }
	found := m.explore(m.nearest(from), habits{}, estimate, done)
	if found < 0 || m.search.visits[found].cost > metres {
		return dst
	}
	return m.trace(dst, found)
}

// metres returns the length of a link, or for an elevator the walk that would take as long.
func (h habits) metres(from, to *node) float32 {
	switch s := to.shaft; {
	case s == nil:
		return to.at.Sub(from.at).Len()
	case from.shaft == nil:
		return h.boardingMetres(s, s.stopAt(to.at))
	default:
		return metresRun(journeyTicks(s.stopAt(from.at), s.stopAt(to.at)))
	}
}

// whim is an added cost, from 0 to a half, that is the same all over a square of 8 m.
func (h habits) whim(at terrain.Vec3) float32 {
	square := uint32(int32(at.X)>>3*7919 + int32(at.Z)>>3*104729 + 1)
	hash := square * h.salt * 2654435761
	return float32(hash>>24) / 512
}

func (m *Map) trace(dst []terrain.Vec3, n int32) []terrain.Vec3 {
	for ; n >= 0; n = m.search.visits[n].from {
		dst = append(dst, m.nodes[n].at)
	}
	return dst
}

// explore returns the first node that is done, or -1.
func (m *Map) explore(start int32, h habits, estimate func(int32) float32, done func(n int32, cost float32) bool) int32 {
	s := &m.search
	s.visits = slices.Grow(s.visits[:0], len(m.nodes))[:len(m.nodes)]
	s.queue = append(s.queue[:0], queued{node: start})
	s.number++
	s.visits[start] = visit{s.number, 0, -1}
	for len(s.queue) > 0 {
		here := s.pop()
		if here.cost > s.visits[here.node].cost {
			continue
		}
		if done(here.node, here.cost) {
			return here.node
		}
		for _, next := range m.nodes[here.node].links {
			n := &m.nodes[next]
			if n.shaft != nil && h.boardingMetres == nil {
				continue
			}
			cost := here.cost + h.metres(&m.nodes[here.node], n)*(n.cost+h.whim(n.at))

			if v := &s.visits[next]; v.number != s.number || cost < 0.98*v.cost {
				*v = visit{s.number, cost, here.node}
				s.push(queued{cost + estimate(next), cost, next})
			}
		}
	}
	return -1
}

func (s *search) push(q queued) {
	s.queue = append(s.queue, q)
	for i := len(s.queue) - 1; i > 0 && s.queue[i].estimate < s.queue[(i-1)/2].estimate; i = (i - 1) / 2 {
		s.queue[i], s.queue[(i-1)/2] = s.queue[(i-1)/2], s.queue[i]
	}
}

func (s *search) pop() queued {
	top, last := s.queue[0], len(s.queue)-1
	s.queue[0] = s.queue[last]
	s.queue = s.queue[:last]
	for i, child := 0, 1; child < last; i, child = child, 2*child+1 {
		if child+1 < last && s.queue[child+1].estimate < s.queue[child].estimate {
			child++
		}
		if s.queue[i].estimate <= s.queue[child].estimate {
			break
		}
		s.queue[i], s.queue[child] = s.queue[child], s.queue[i]
	}
	return top
}
