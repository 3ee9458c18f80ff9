package session

import (
	"slices"

	"ridgeline/shared/protocol"
	"ridgeline/shared/world"
)

// content is a catalogue, and what is worked out from it. It never changes, and sessions share it.
type content struct {
	hash      protocol.AssetHash
	catalogue *protocol.Catalogue
	numbers   map[string]protocol.KindNumber
	scenery   map[world.PropKind]protocol.KindNumber
	reach     float32 // the furthest that any kind's boxes go from where it stands, in metres along x or z
}

func contentOf(catalogue *protocol.Catalogue) *content {
	c := &content{
		catalogue: catalogue,
		numbers:   map[string]protocol.KindNumber{},
		scenery:   map[world.PropKind]protocol.KindNumber{},
	}
	for i, kind := range catalogue.Kinds {
		number := protocol.KindNumber(i + 1)
		c.numbers[kind.Name] = number
		for _, prop := range kind.Scenery {
			c.scenery[prop] = number
		}
		for _, box := range append(slices.Clone(kind.Solids), kind.Bounds) {
			c.reach = max(c.reach, -box.Low.X, box.High.X, -box.Low.Z, box.High.Z)
		}
	}
	return c
}

// firstRelease is the content of a server that sends no catalogue.
func firstRelease() *content {
	return contentOf(&protocol.Catalogue{Hand: "blaster", HUD: []string{"health", "level", "minimap", "match", "feed"}})
}

// Catalogue describes the game being played. It is never nil, and must not be changed. The pointer changes only if a
// server that is reconnected to has other content. Every kind and field that the session's other methods name is in it.
func (s *Session) Catalogue() *protocol.Catalogue { return s.link.content.catalogue }

// declared drops the values of fields that the catalogue lacks.
func declared(values []protocol.Value, fields []protocol.Field) []protocol.Value {
	return slices.DeleteFunc(values, func(v protocol.Value) bool { return int(v.Field) >= len(fields) })
}

// knows reports whether a number is a kind's, or is 0 for none.
func (c *content) knows(kind protocol.KindNumber) bool { return int(kind) <= len(c.catalogue.Kinds) }

// admit reports whether a stack is of a known kind or is empty, and drops its undeclared fields.
func (c *content) admit(stack *protocol.Stack) bool {
	if kind := c.catalogue.Kind(stack.Kind); kind != nil {
		stack.Values = declared(stack.Values, kind.Fields)
	}
	return c.knows(stack.Kind)
}
