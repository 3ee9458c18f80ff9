package session

import (
	"slices"

	"ridgeline/shared/protocol"
)

// Creature is a thing that moves, as it should be drawn. It is Out while it lies defeated.
type Creature struct {
	Character
	Kind protocol.KindNumber
}

func isCreature(id int64) bool { return id >= protocol.FirstThingID }

// AppendCreatures appends every creature that the client knows, as they were a little before the last Update.
func (s *Session) AppendCreatures(dst []Creature) []Creature {
	for i := range s.around.others {
		if r := &s.around.others[i]; r.present && r.kind != 0 {
			dst = append(dst, Creature{Character: s.character(r), Kind: r.kind})
		}
	}
	return dst
}

// Look returns the health, the items in use and the fields of a creature or a character, the player's own included.
// It is the zero value for one that the client does not know, or has not yet been told this of.
func (s *Session) Look(id int64) protocol.Look { return s.game.looks[id] }

func (s *Session) applyLook(item protocol.Item) error {
	look, err := item.Look()
	if err != nil {
		return err
	}
	unknown := func(kind protocol.KindNumber) bool { return !s.link.content.knows(kind) }
	if unknown(look.Held) || slices.ContainsFunc(look.Worn, unknown) {
		return errBadItem
	}

	fields := s.Catalogue().Fields
	if look.ID != s.link.welcome.CharacterID {
		r := s.around.other(look.ID)
		if r == nil {
			return nil
		}
		if kind := s.Catalogue().Kind(r.kind); kind != nil {
			fields = kind.Fields
		}
	}
	look.Values = declared(look.Values, fields)
	if s.game.looks == nil {
		s.game.looks = map[int64]protocol.Look{}
	}
	s.game.looks[look.ID] = look
	return nil
}
