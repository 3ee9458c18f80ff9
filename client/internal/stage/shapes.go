package stage

import (
	"cmp"

	"ridgeline/client/internal/geometry"
	"ridgeline/client/internal/model"
	"ridgeline/client/internal/render"
	"ridgeline/shared/protocol"
	"ridgeline/shared/world"
)

// shapes builds the models of a catalogue's kinds, each when it is first wanted.
type shapes struct {
	catalogue *protocol.Catalogue
	library   *Library
	version   int            // the library's, when the shapes were begun
	byKind    []*model.Shape // by number
	byName    map[tintedModel]*model.Shape
	props     [world.Stone + 1][model.PropVariants]*model.Shape
}

type tintedModel struct {
	name   string
	colour geometry.Colour
	bulky  bool // an author's model that is shrunk to be carried
}

func newShapes(c *protocol.Catalogue, library *Library) shapes {
	return shapes{
		catalogue: c,
		library:   library,
		version:   library.version,
		byKind:    make([]*model.Shape, len(c.Kinds)+1),
		byName:    map[tintedModel]*model.Shape{},
	}
}

// named returns nil for no name.
func (s *shapes) named(name string) *model.Shape { return s.of(tintedModel{name: name}) }

func (s *shapes) of(key tintedModel) *model.Shape {
	if s.byName[key] != nil || key.name == "" {
		return s.byName[key]
	}
	own, builtIn := s.library.Model(s.catalogue, key.name)
	if own == nil {
		s.byName[key] = model.NewColouredShape(builtIn, key.colour)
	} else {
		s.byName[key] = model.NewArtShape(own, builtIn, key.colour, key.bulky)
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
		s.byKind[number] = s.of(tintedModel{cmp.Or(kind.Model, "sack"), model.ParseColour(kind.Colour), kind.Placeable})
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
