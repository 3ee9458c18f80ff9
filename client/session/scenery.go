package session

import (
	"sync"

	"ridgeline/shared/protocol"
	"ridgeline/shared/world"
	"ridgeline/terrain"
)

// propsByCell sorts a world's props when they are first asked for. Sessions in the same world share it.
type propsByCell func() map[protocol.Cell][]world.Prop

func sortProps(w *world.World) propsByCell {
	return sync.OnceValue(func() map[protocol.Cell][]world.Prop {
		cells := map[protocol.Cell][]world.Prop{}
		for _, prop := range w.Props {
			cell := protocol.CellAt(terrain.Vec3{X: prop.X, Z: prop.Z})
			cells[cell] = append(cells[cell], prop)
		}
		return cells
	})
}

// propsIn returns nothing in a game that has no scenery.
func (a *surroundings) propsIn(cell protocol.Cell) []world.Prop {
	if len(a.content.scenery) == 0 {
		return nil
	}
	return a.props()[cell]
}

// prop returns the prop with an id.
func (a *surroundings) prop(id int64) (world.Prop, bool) {
	x, z, wild := protocol.WildSpot(id)
	if !wild {
		return world.Prop{}, false
	}
	for _, prop := range a.propsIn(protocol.CellAt(terrain.Vec3{X: x, Z: z})) {
		if protocol.WildID(prop.X, prop.Z) == id {
			return prop, true
		}
	}
	return world.Prop{}, false
}

func (a *surroundings) isScenery(id int64) bool {
	prop, ok := a.prop(id)
	return ok && a.content.scenery[prop.Kind] != 0
}

// untouched returns a prop as the thing that it is until the server says otherwise, if the game makes it one.
func (a *surroundings) untouched(prop world.Prop) (protocol.Thing, bool) {
	kind := a.content.scenery[prop.Kind]
	if kind == 0 {
		return protocol.Thing{}, false
	}
	at := terrain.Vec3{X: prop.X, Y: a.world.Ground.Height(prop.X, prop.Z), Z: prop.Z}
	return protocol.Thing{ID: protocol.WildID(prop.X, prop.Z), Kind: kind, At: protocol.Snapped(at)}, true
}

// AppendScenery appends the untouched scenery within a distance of a point, measured on the map: the things that
// AppendThings leaves out.
func (s *Session) AppendScenery(dst []protocol.Thing, near terrain.Vec3, metres float32) []protocol.Thing {
	a := &s.around
	for cell := range cellsUnder(boxAround(near, metres), a.world.Ground) {
		for _, prop := range a.propsIn(cell) {
			if !withinOnMap(terrain.Vec3{X: prop.X, Z: prop.Z}, near, metres) {
				continue
			}
			thing, ok := a.untouched(prop)
			_, changed := a.things.cellOf[thing.ID]
			if ok && !changed {
				dst = append(dst, thing)
			}
		}
	}
	return dst
}
