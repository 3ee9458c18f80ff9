package interest

import (
	"slices"

	"ridgeline/shared/movement"
)

const (
	// scanTicks is how often a viewer looks for who has come into sight. Viewers
	// take turns, and those already in sight are retested at every other scan, so
	// no update rests on a test more than 350 ms old.
	scanTicks = 4
	// scanMargin is how much two characters can close in between scans.
	scanMargin = 2 * movement.RunSpeed * scanTicks / movement.TickRate
	// distant is where a character cannot become due every tick before the next scan.
	distant = everyTickAhead + scanMargin
	// touchRadius is the distance within which even a hidden character is known,
	// since it can be bumped into.
	touchRadius = 3
	// maxArrivals is the most newcomers that are cheaper to check one by one than
	// by a scan.
	maxArrivals = 64
)

// look brings the tracked characters up to date, as far as this tick needs.
func (v *Viewer) look(s *Scene, scratch *Scratch) {
	self := &s.bodies[v.index]
	turn := s.tick + uint32(v.index)
	stale := v.life != self.life || v.lookedAt != s.tick-1
	v.life = self.life
	v.lookedAt = s.tick
	if stale || turn%scanTicks == 0 || len(s.arrivals) > maxArrivals {
		v.scan(s, scratch, stale, int32(turn/scanTicks%2))
		return
	}
	for i := v.ends[1]; i < len(v.tracked); i++ {
		t := &v.tracked[i]
		uncovering := t.cover == Thin || (t.cover == Walled && !s.walls.stillScreened(v.index, t.index, &t.sighting))
		if uncovering && t.near {
			t.cover = s.cover(v.index, t, false)
		}
	}
	reach := s.config.Radius + scanMargin
	for _, index := range s.arrivals {
		b := &s.bodies[index]
		dx, dz := b.Feet.X-self.Feet.X, b.Feet.Z-self.Feet.Z
		if d2 := dx*dx + dz*dz; b.life != 0 && d2 <= reach*reach && len(v.tracked) < s.mostTracked && !v.tracks(b) {
			v.track(s, candidate{index, d2})
		}
	}
}

func (v *Viewer) tracks(b *Body) bool {
	return slices.ContainsFunc(v.tracked, func(t tracked) bool { return t.life == b.life })
}

// scan replaces the tracked characters by those now near and in sight. Of those
// that were in sight already, it retests the odd or the even indices, or all.
func (v *Viewer) scan(s *Scene, scratch *Scratch, retestAll bool, parity int32) {
	self := &s.bodies[v.index]
	marks := scratch.marksFor(s)
	for i := range v.tracked {
		t := &v.tracked[i]
		if !t.near {
			t.cover = Solid // it sat out the last scan, so its test is too old to go by
		}
		t.near, t.distant = false, false
		if t.life == s.bodies[t.index].life {
			marks[t.index] = int32(i) + 1
		}
	}
	reach := s.config.Radius + scanMargin
	scratch.candidates = s.grid.appendWithin(scratch.candidates[:0], self.Feet.X, self.Feet.Z, reach)
	v.hidden = 0
	for _, c := range nearest(scratch.candidates, marks, reach, s.mostTracked) {
		if i := marks[c.index]; i != 0 {
			t := &v.tracked[i-1]
			neglected := s.strain > Unstrained && c.distance2 > closeMetres*closeMetres
			if retestAll || t.cover > Glimpsed || c.index%2 == parity {
				t.cover = s.cover(v.index, t, !neglected || t.known())
			}
			t.near = t.cover != Solid || c.touchable()
			v.hidden += one(t.cover > Glimpsed)
			farInSight := t.cover == Open && t.known() && c.distance2 > distant*distant
			t.distant = farInSight || (neglected && t.cover == Walled)
		} else if c.index != v.index {
			v.track(s, c)
		}
	}
	v.regroup(scratch)
}

// regroup forgets those who are neither wanted nor known, sorts the rest into their
// groups, and clears the marks.
func (v *Viewer) regroup(scratch *Scratch) {
	const everyTick, forgotten = 2, 3
	group := func(t *tracked) int {
		if t.distant {
			return int(t.index & 1)
		}
		return everyTick + one(!t.near && !t.known())
	}
	scratch.tracked = append(scratch.tracked[:0], v.tracked...)
	var counts [forgotten + 1]int
	for i := range scratch.tracked {
		t := &scratch.tracked[i]
		scratch.marks[t.index] = 0
		counts[group(t)]++
	}
	v.ends = [2]int{counts[0], counts[0] + counts[1]}
	next := [...]int{0, v.ends[0], v.ends[1], v.ends[1] + counts[everyTick]}
	for i := range scratch.tracked {
		at := &next[group(&scratch.tracked[i])]
		v.tracked[*at] = scratch.tracked[i]
		*at++
	}
	v.tracked = v.tracked[:next[everyTick]]
}

func (v *Viewer) track(s *Scene, c candidate) {
	t := tracked{index: c.index, life: s.bodies[c.index].life, slot: noSlot, near: true}
	t.cover = s.cover(v.index, &t, true)
	v.hidden += one(t.cover > Glimpsed)
	if t.cover != Solid || c.touchable() {
		v.tracked = append(v.tracked, t)
	}
}

func (c candidate) touchable() bool {
	return c.distance2 <= (touchRadius+scanMargin)*(touchRadius+scanMargin)
}

// nearest cuts the candidates down to so many, in linear time. Those already
// tracked count as a tenth nearer, so that the edge of the set does not flicker.
func nearest(candidates []candidate, marks []int32, reach float32, most int) []candidate {
	if len(candidates) <= most {
		return candidates
	}
	const rings = 256
	ring := func(c candidate) int {
		distance := sqrt(c.distance2)
		if marks[c.index] != 0 {
			distance *= 0.9
		}
		return min(int(distance/reach*rings), rings-1)
	}
	var counts [rings]int
	for _, c := range candidates {
		counts[ring(c)]++
	}
	last, room := 0, most
	for ; counts[last] < room; last++ {
		room -= counts[last]
	}
	kept := candidates[:0]
	for _, c := range candidates {
		if r := ring(c); r < last {
			kept = append(kept, c)
		} else if r == last && room > 0 {
			kept = append(kept, c)
			room--
		}
	}
	return kept
}
