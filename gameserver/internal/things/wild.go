package things

import (
	"ridgeline/gameserver/internal/content"
	"ridgeline/shared/loginapi"
	"ridgeline/shared/protocol"
	"ridgeline/shared/world"
	"ridgeline/terrain"
)

// wild is what grew, or came with the world. Such a thing's id is its position, and it is stored only while it differs from
// how it began.
type wild struct {
	kinds     map[world.PropKind]*content.Kind
	props     map[int64]int32 // scenery that is not yet a Thing, as indices into the world's props
	creatures map[int64]*Thing
	stored    []loginapi.Thing // until things have grown
}

func (w *World) findScenery() {
	w.wild = wild{kinds: map[world.PropKind]*content.Kind{}, props: map[int64]int32{}, creatures: map[int64]*Thing{}}
	for _, kind := range w.content.Numbered {
		for _, prop := range kind.Shown.Scenery {
			w.wild.kinds[prop] = kind
		}
	}
	for i, prop := range w.land.Props {
		if w.wild.kinds[prop.Kind] != nil {
			w.wild.props[protocol.WildID(prop.X, prop.Z)] = int32(i)
		}
	}
}

// wildThing returns nil if there is none with the id. Scenery becomes a Thing when it is first asked for.
func (w *World) wildThing(id int64) *Thing {
	if t := w.wild.creatures[id]; t != nil {
		return t
	}
	if i, untouched := w.wild.props[id]; untouched {
		delete(w.wild.props, id)
		prop := w.land.Props[i]
		at := terrain.Vec3{X: prop.X, Y: w.land.Ground.Height(prop.X, prop.Z), Z: prop.Z}
		t := w.newThing(id, w.wild.kinds[prop.Kind], at, 0)
		t.origin = scenery
		w.file(t)
		return t
	}
	x, z, _ := protocol.WildSpot(id)
	spot := terrain.Vec3{X: x, Z: z}
	for t := range w.stillIn(terrain.Box{Low: spot, High: spot}) {
		if t.id == id {
			return t
		}
	}
	return nil
}

// clearUnder uses up what has grown where a thing now stands.
func (w *World) clearUnder(t *Thing) {
	bounds := t.bounds()
	for other := range w.stillIn(bounds.Grown(1)) {
		if other.origin == grown && !other.spent && !other.remote() && other.bounds().Overlaps(bounds) {
			other.spend()
		}
	}
}

// covered reports whether something has been built on a thing's spot or, if it is solid, someone stands there.
func (w *World) covered(t *Thing) bool {
	if t.origin == scenery || t.creature != nil {
		return false
	}
	bounds := t.bounds()
	for other := range w.stillIn(bounds.Grown(largestReach)) {
		if other != t && other.origin == made && !other.pile && other.bounds().Overlaps(bounds) {
			return true
		}
	}
	return t.kind.Solid && len(w.charactersIn(bounds)) > 0
}

// charactersIn returns a list that is valid until the next call.
func (w *World) charactersIn(box terrain.Box) []*Character {
	w.near = w.appendNear(w.near[:0], box)
	return w.near
}
