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
	// restTicks is long enough for every test of a pair to have been made since one of them last moved.
	restTicks = 3 * scanTicks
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
	for i := v.ends[oddDistant]; i < v.ends[watched]; i++ {
		if t := &v.tracked[i]; t.near {
			v.glance(s, t)
		}
	}
	if turn%2 == 0 && s.strain == Unstrained {
		v.glanceAtSleepers(s)
	}
	v.noticeArrivals(s)
}

// glance is the test of a hidden character between scans.
func (v *Viewer) glance(s *Scene, t *tracked) {
	uncovering := t.cover == Thin || (t.cover == Walled && !s.walls.stillScreened(v.index, t.index, &t.sighting))
	if uncovering {
		t.cover = s.cover(v.index, t, false)
	}
}

func (v *Viewer) glanceAtSleepers(s *Scene) {
	for i := v.ends[watched]; i < len(v.tracked); i++ {
		v.glance(s, &v.tracked[i])
		if v.tracked[i].cover != Walled {
			v.wake(i)
		}
	}
}

// wake moves one of the last group into that of the watched.
func (v *Viewer) wake(i int) {
	first := v.ends[watched]
	v.tracked[first], v.tracked[i] = v.tracked[i], v.tracked[first]
	v.ends[watched]++
}

func (v *Viewer) noticeArrivals(s *Scene) {
	self := &s.bodies[v.index]
	reach := s.config.Radius + scanMargin
	for _, index := range s.arrivals {
		b := &s.bodies[index]
		dx, dz := b.Feet.X-self.Feet.X, b.Feet.Z-self.Feet.Z
		c := candidate{index, dx*dx + dz*dz}
		unnoticed := b.life != 0 && c.distance2 <= reach*reach && len(v.tracked) < s.mostTracked && !v.tracks(b)
		if unnoticed && v.track(s, c) {
			v.wake(len(v.tracked) - 1)
		}
	}
}

func (v *Viewer) tracks(b *Body) bool {
	return slices.ContainsFunc(v.tracked, func(t tracked) bool { return t.life == b.life })
}

// scan replaces the tracked characters by those now near and not well hidden. Those that were in sight, or far off
// behind a wall, get their full test at every other scan: the odd or the even indices, unless it is to retest all.
func (v *Viewer) scan(s *Scene, scratch *Scratch, retestAll bool, parity int32) {
	self := &s.bodies[v.index]
	marks := scratch.marksFor(s)
	for i := range v.tracked {
		t := &v.tracked[i]
		if !t.near {
			t.cover = Solid // it sat out the last scan, so its test is too old to go by
		}
		t.near = false
		if t.life == s.bodies[t.index].life {
			marks[t.index] = int32(i) + 1
		}
	}
	reach := s.config.Radius + scanMargin
	scratch.candidates = s.grid.appendWithin(scratch.candidates[:0], self.Feet.X, self.Feet.Z, reach)
	v.hidden = 0
	// Between two who have both stood still since they were last tested, only a door can have changed anything.
	crowded := len(scratch.candidates) > s.mostTracked // so some go untested
	resting := !retestAll && s.walls == nil && !crowded && !v.crowded && s.rests(v.index)
	v.crowded = crowded
	for _, c := range nearest(scratch.candidates, marks, reach, s.mostTracked) {
		itsTurn := retestAll || c.index%2 == parity
		unchanged := resting && s.rests(c.index)
		switch mark := marks[c.index]; {
		case mark != 0:
			v.retest(s, &v.tracked[mark-1], c, itsTurn && !unchanged)
		case c.index == v.index:
		case unchanged || (!itsTurn && c.distance2 > distant*distant && s.habits[c.index].creature):
			v.hidden++
		case !itsTurn && s.walls != nil && s.walls.floorBetween(v.index, c.index) && !c.touchable():
			v.hidden++
		default:
			v.track(s, c)
		}
	}
	v.regroup(scratch)
}

func (s *Scene) rests(index int32) bool { return s.tick-s.habits[index].movedAt > restTicks }

func (v *Viewer) retest(s *Scene, t *tracked, c candidate, itsTurn bool) {
	switch {
	case t.group == asleep && t.cover == Walled && (!itsTurn || s.strain > Unstrained):
		v.glance(s, t)
	case itsTurn || t.cover > Glimpsed:
		t.cover = s.cover(v.index, t, true)
	}
	t.near = t.cover != Solid || c.touchable()
	t.group = t.groupAt(c)
	v.hidden += one(t.cover > Glimpsed)
}

func (t *tracked) groupAt(c candidate) group {
	switch {
	case t.cover == Open && t.known() && c.distance2 > distant*distant:
		return evenDistant + group(t.index&1)
	case t.cover == Walled && !t.known() && c.distance2 > closeMetres*closeMetres:
		return asleep
	}
	return watched
}

// regroup forgets those who are neither wanted nor known, sorts the rest into their groups, and clears the marks.
func (v *Viewer) regroup(scratch *Scratch) {
	scratch.tracked = append(scratch.tracked[:0], v.tracked...)
	var counts [forgotten + 1]int
	for i := range scratch.tracked {
		t := &scratch.tracked[i]
		scratch.marks[t.index] = 0
		if !t.near {
			t.group = [...]group{forgotten, watched}[one(t.known())] // the client has yet to be told that it left
		}
		counts[t.group]++
	}
	var next [forgotten + 1]int
	for g := range forgotten {
		next[g+1] = next[g] + counts[g]
	}
	copy(v.ends[:], next[1:])
	kept := next[forgotten]
	for i := range scratch.tracked {
		at := &next[scratch.tracked[i].group]
		v.tracked[*at] = scratch.tracked[i]
		*at++
	}
	v.tracked = v.tracked[:kept]
}

// track tests someone who is not tracked, and reports whether they now are.
func (v *Viewer) track(s *Scene, c candidate) bool {
	t := tracked{index: c.index, life: s.bodies[c.index].life, slot: noSlot, near: true}
	t.cover = s.cover(v.index, &t, true)
	v.hidden += one(t.cover > Glimpsed)
	if t.cover == Solid && !c.touchable() {
		return false
	}
	t.group = t.groupAt(c)
	v.tracked = append(v.tracked, t)
	return true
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
