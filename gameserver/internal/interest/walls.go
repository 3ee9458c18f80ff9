package interest

import (
	"math/bits"

	"ridgeline/shared/building"
	"ridgeline/terrain"
)

const (
	// Beyond closeMetres, where someone is a few pixels wide and most pairs are, fewer peeks are tried.
	closeMetres = 16
	// wallMargin is how far from a building's bounds a line stays clear of it until the
	// pair is next tested.
	wallMargin = 2
)

// walls is the buildings as something to hide behind. Raising the line, as over the ground, would see
// through ceilings. So lines are tried from spots that either of a pair could walk to, one moving at a time.
type walls struct {
	site     *building.Site
	machines *building.Machines
	screens  *screens
	tick     uint32
	lookouts []lookout // by index in the scene
	solids   []terrain.Box
}

// line numbers the lines between a pair: first those from the viewer's peeks, of which 0 is the plain
// one, then those to the target's, and last that to the target's knee.
type line uint8

const (
	targetLines = line(peekCount)
	kneeLine    = 2 * targetLines
)

// sighting is what one test of a pair leaves for the next.
type sighting struct {
	screens   [2]screenID // that last hid them, the latest first
	line      line        // that last joined them
	confirmed bool        // it has been open since they were last given a full test
}

// probe is one test of a pair, or of a viewer and a point.
type probe struct {
	*walls
	viewer, target *lookout
	found          [6]screenID // the screens that it has met
	count          int
}

// open reports whether nothing of a building lies across a line.
func (p *probe) open(from, to *vector) bool {
	for _, id := range p.found[:p.count] {
		if p.screens.stops(id, from, to) {
			return false
		}
	}
	id := p.screens.find(from, to)
	if id == 0 {
		return !p.hides(from, to)
	}
	p.count = min(p.count+1, len(p.found))
	copy(p.found[1:p.count], p.found[:])
	p.found[0] = id
	return false
}

func (w *walls) hides(from, to *vector) bool {
	return w.site.Hides(from.vec3(), to.vec3(), w.machines, w.tick)
}

func (p *probe) ends(l line) (from *vector, to vector) {
	switch {
	case l < targetLines:
		return &p.viewer.peeks[l], p.target.head
	case l == kneeLine:
		return p.viewer.eye(), p.target.knee
	}
	to = p.target.peeks[l-targetLines]
	to[axisY] += headMetres
	return p.viewer.eye(), to
}

// firstOpen tries the lines of some peeks, counted from first.
func (p *probe) firstOpen(first line, peeks peekSet) (line, bool) {
	for ; peeks != 0; peeks &= peeks - 1 {
		l := first + line(bits.TrailingZeros16(uint16(peeks)))
		from, to := p.ends(l)
		if p.open(from, &to) {
			return l, true
		}
	}
	return 0, false
}

// anyOpen tries the same peeks of both.
func (p *probe) anyOpen(peeks peekSet) (line, bool) {
	if l, ok := p.firstOpen(0, peeks&p.viewer.useful); ok {
		return l, true
	}
	return p.firstOpen(targetLines, peeks&p.target.useful)
}

// peeksFor returns those worth trying for the sight of a point, and whether it is close. Far off, they are two
// across the line, and standing up from behind cover.
func (l *lookout) peeksFor(point *vector) (peeks peekSet, isClose bool) {
	const eastAndWest, southAndNorth = 0b0011 << halfPeeks, 0b1100 << halfPeeks
	way := point.vec3().Sub(l.eye().vec3())
	switch {
	case way.Dot(way) <= closeMetres*closeMetres:
		return allPeeks &^ stridePeeks, true
	case abs(way.X) > abs(way.Z):
		return southAndNorth | 1<<standingUp, false
	}
	return eastAndWest | 1<<standingUp, false
}

// search looks for a line that joins the pair. Unless it is thorough, it tries peeks only if the two are about
// to see each other by going on as they are.
func (p *probe) search(thorough bool) (line, bool) {
	viewer, target := p.viewer, p.target
	if p.open(viewer.eye(), &target.head) {
		return 0, true
	}
	if p.open(&viewer.soonEye, &target.soonHead) {
		return p.anyOpen(allPeeks)
	}
	if !thorough {
		return 0, false
	}
	peeks, isClose := viewer.peeksFor(&target.head)
	if l, ok := p.anyOpen(peeks); ok {
		return l, true
	}
	return kneeLine, isClose && p.open(viewer.eye(), &target.knee)
}

// cover tests a pair. It returns Open only if no building comes near the line between them.
func (w *walls) cover(viewer, target int32, last *sighting, thorough bool) Cover {
	v, t := &w.lookouts[viewer], &w.lookouts[target]
	if v.indoors == nil && t.indoors == nil && !w.comesNear(v.eye(), &t.head) {
		return Open
	}
	p := probe{walls: w, viewer: v, target: t, count: len(last.screens)}
	copy(p.found[:], last.screens[:])
	if w.floorBetween(viewer, target) && !p.open(v.eye(), &t.head) {
		return Solid
	}
	l, open := p.search(thorough)
	copy(last.screens[:], p.found[:])
	if !open {
		return Walled
	}
	last.line = l
	return Glimpsed
}

// stillScreened is the quick test of a hidden pair: it reports whether the screen that hid them last hides
// them both now and soon.
func (w *walls) stillScreened(viewer, target int32, last *sighting) bool {
	v, t := &w.lookouts[viewer], &w.lookouts[target]
	s := &w.screens.all[last.screens[0]]
	return s.crosses(v.eye(), &t.head) && s.crosses(&v.soonEye, &t.soonHead) && w.screens.stands(s)
}

// stillJoined is the quick test of a pair in sight: it reports whether the line that joined them last still does.
func (w *walls) stillJoined(viewer, target int32, last *sighting) bool {
	p := probe{viewer: &w.lookouts[viewer], target: &w.lookouts[target]}
	from, to := p.ends(last.line)
	return !w.hides(from, &to)
}

// floorBetween reports whether a pair are indoors on different storeys, and away from stairs. They can then see
// each other only through two windows.
func (w *walls) floorBetween(viewer, target int32) bool {
	v, t := w.lookouts[viewer].storey, w.lookouts[target].storey
	return v != t && min(v, t) > 0
}

func (w *walls) comesNear(from, to *vector) bool {
	for _, b := range w.site.Buildings {
		if _, _, near := b.Bounds.Grown(wallMargin).Span(from.vec3(), to.vec3()); near {
			return true
		}
	}
	return false
}

// underOneRoof reports whether a pair are in the same building, where the ground cannot come between them.
func (w *walls) underOneRoof(viewer, target int32) bool {
	indoors := w.lookouts[viewer].indoors
	return indoors != nil && indoors == w.lookouts[target].indoors
}

// shows reports whether any of some points can be seen from where a viewer is, or could soon be.
func (w *walls) shows(viewer int32, points []terrain.Vec3) bool {
	p := probe{walls: w, viewer: &w.lookouts[viewer], target: &lookout{}}
	for _, point := range points {
		p.target.head = vectorOf(point)
		peeks, _ := p.viewer.peeksFor(&p.target.head)
		if _, open := p.firstOpen(0, 1<<inPlace|peeks&p.viewer.useful); open {
			return true
		}
	}
	return false
}
