package session

import (
	"fmt"
	"iter"
	"slices"

	"ridgeline/shared/protocol"
	"ridgeline/terrain"
)

// maxThings stops a server from filling the client's memory. The densest world shows a player far fewer.
const maxThings = 1 << 20

var errTooManyThings = fmt.Errorf("%w: the server has sent over %d things", protocol.ErrMalformed, maxThings)

// things are the still things that the client knows. Untouched scenery is not among them.
type things struct {
	cells   map[protocol.Cell][]protocol.Thing
	cellOf  map[int64]protocol.Cell
	version uint32
}

func (t *things) put(thing protocol.Thing) {
	if t.cells == nil {
		t.cells = map[protocol.Cell][]protocol.Thing{}
		t.cellOf = map[int64]protocol.Cell{}
	}
	t.remove(thing.ID)
	cell := protocol.CellAt(thing.At)
	t.cells[cell] = append(t.cells[cell], thing)
	t.cellOf[thing.ID] = cell
	t.version++
}

// find returns a thing's cell and its place there, or -1.
func (t *things) find(id int64) (protocol.Cell, int) {
	cell, ok := t.cellOf[id]
	if !ok {
		return cell, -1
	}
	return cell, slices.IndexFunc(t.cells[cell], func(thing protocol.Thing) bool { return thing.ID == id })
}

func (t *things) remove(id int64) {
	cell, i := t.find(id)
	if i < 0 {
		return
	}
	t.cells[cell] = slices.Delete(t.cells[cell], i, i+1)
	if len(t.cells[cell]) == 0 {
		delete(t.cells, cell)
	}
	delete(t.cellOf, id)
	t.version++
}

func (t *things) forget(cell protocol.Cell) {
	for _, thing := range t.cells[cell] {
		delete(t.cellOf, thing.ID)
		t.version++
	}
	delete(t.cells, cell)
}

// cellsUnder yields the cells of the map that a region lies over.
func cellsUnder(region terrain.Box, ground *terrain.Heightfield) iter.Seq[protocol.Cell] {
	return func(yield func(protocol.Cell) bool) {
		_, edge := ground.Bounds()
		nearest := func(p terrain.Vec3) protocol.Cell {
			return protocol.CellAt(terrain.Vec3{X: min(max(p.X, 0), edge.X), Z: min(max(p.Z, 0), edge.Z)})
		}
		first := nearest(region.Low)
		last := nearest(region.High)
		for row := int(first.Row); row <= int(last.Row); row++ {
			for col := int(first.Col); col <= int(last.Col); col++ {
				if !yield(protocol.Cell{Col: uint16(col), Row: uint16(row)}) {
					return
				}
			}
		}
	}
}

func boxAround(p terrain.Vec3, metres float32) terrain.Box {
	return terrain.Box{Low: p, High: p}.Grown(metres)
}

func withinOnMap(a, b terrain.Vec3, metres float32) bool {
	way := a.Sub(b)
	return way.X*way.X+way.Z*way.Z <= metres*metres
}

// appendThingSolids appends the boxes of things that reach into a region. They must be those that the server finds.
func (a *surroundings) appendThingSolids(dst []terrain.Box, region terrain.Box) []terrain.Box {
	if len(a.things.cells) == 0 {
		return dst
	}
	for cell := range cellsUnder(region.Grown(a.content.reach), a.world.Ground) {
		inCell := a.things.cells[cell]
		for i := range inCell {
			thing := &inCell[i]
			if thing.Spent || thing.Pile > 0 {
				continue
			}
			for _, solid := range a.content.catalogue.Kind(thing.Kind).Solids {
				box := protocol.Placed(solid, thing.At, thing.Yaw)
				if box.Overlaps(region) && !a.isScenery(thing.ID) {
					dst = append(dst, box)
				}
			}
		}
	}
	return dst
}

// AppendThings appends the still things that the client knows within a distance of a point, measured on the map.
// Scenery is among them only while it is spent or otherwise changed. Do not change their Values.
func (s *Session) AppendThings(dst []protocol.Thing, near terrain.Vec3, metres float32) []protocol.Thing {
	if len(s.around.things.cells) == 0 {
		return dst
	}
	for cell := range cellsUnder(boxAround(near, metres), s.around.world.Ground) {
		for _, thing := range s.around.things.cells[cell] {
			if withinOnMap(thing.At, near, metres) {
				dst = append(dst, thing)
			}
		}
	}
	return dst
}

// Thing returns a still thing that the client knows, or a piece of scenery.
func (s *Session) Thing(id int64) (protocol.Thing, bool) {
	if cell, i := s.around.things.find(id); i >= 0 {
		return s.around.things.cells[cell][i], true
	}
	prop, ok := s.around.prop(id)
	if !ok {
		return protocol.Thing{}, false
	}
	return s.around.untouched(prop)
}

// ThingsVersion changes whenever a still thing does.
func (s *Session) ThingsVersion() uint32 { return s.around.things.version }

func (s *Session) applyThing(item protocol.Item) error {
	thing, err := item.Thing()
	if err != nil {
		return err
	}
	kind := s.Catalogue().Kind(thing.Kind)
	if kind == nil || !s.around.world.Contains(thing.At) {
		return errBadItem
	}
	if len(s.around.things.cellOf) >= maxThings {
		return errTooManyThings
	}
	thing.Values = declared(thing.Values, kind.Fields)
	s.around.things.put(thing)
	delete(s.hearsay.things, thing.ID)
	return nil
}

func (s *Session) applyGone(item protocol.Item) error {
	gone, err := item.Gone()
	if err == nil {
		s.around.things.remove(gone.ID)
	}
	return err
}

func (s *Session) applyForget(item protocol.Item) error {
	cell, err := item.Forget()
	if err == nil {
		s.around.things.forget(cell)
	}
	return err
}
