package stage

import (
	"cmp"

	"ridgeline/client/internal/model"
	"ridgeline/client/internal/render"
	"ridgeline/shared/protocol"
	"ridgeline/shared/world"
)

// shapes builds the models of a catalogue's kinds, each when it is first wanted.
type shapes struct {
	catalogue *protocol.Catalogue
	byKind    []*model.Shape // by number
	byName    map[tintedModel]*model.Shape
	props     [world.Stone + 1][model.PropVariants]*model.Shape
}

type tintedModel struct{ name, colour string }

func newShapes(c *protocol.Catalogue) shapes {
	return shapes{catalogue: c, byKind: make([]*model.Shape, len(c.Kinds)+1), byName: map[tintedModel]*model.Shape{}}
}

// named returns nil for no name.
func (s *shapes) named(name, colour string) *model.Shape {
	key := tintedModel{name, colour}
	if s.byName[key] == nil && name != "" {
		s.byName[key] = model.NewShape(name, colour)
	}
	return s.byName[key]
}

// ofKind returns nil for a number that is no kind's.
func (s *shapes) ofKind(number protocol.KindNumber) *model.Shape {
	kind := s.catalogue.Kind(number)
	if kind == nil {
		return nil
	}
	if s.byKind[number] == nil {
		s.byKind[number] = s.named(cmp.Or(kind.Model, "sack"), kind.Colour)
	}
	return s.byKind[number]
}

func (s *shapes) ofProp(p *render.Prop) *model.Shape {
	shape := &s.props[p.Kind][p.Variant]
	if *shape == nil {
		*shape = model.NewScenery(p.Kind, int(p.Variant))
	}
	return *shape
}
