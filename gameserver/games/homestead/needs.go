package homestead

import (
	"errors"
	"fmt"
	"slices"

	"ridgeline/gameserver/rules"
	"ridgeline/shared/protocol"
)

// checkNeeds reports the names that the Go uses and that edited content lacks, each of which would be a panic in play.
func checkNeeds(c rules.Content) error {
	var missing []error
	lacks := func(what string) {
		missing = append(missing, fmt.Errorf("%s: Homestead's rules need %s", c.Dir, what))
	}
	for _, name := range []string{"talk", "answer", "sleep", "drink", "ring"} {
		if !slices.Contains(c.Actions, name) {
			lacks("[action." + name + "]")
		}
	}
	if c.Catalogue.Panels[questPanel] == "" {
		lacks("panels/" + questPanel + ".xml")
	}

	numbers := slices.Concat([]string{"quests", "taken", "offered", "ready"}, haveFields[:], needFields[:])
	texts := slices.Concat([]string{"title", "hint", "speech", "reward"}, goalFields[:])
	for _, place := range []placeFields{bedFields, houseFields} {
		numbers = append(numbers, place.id, place.x, place.z)
	}
	for _, way := range []wayFields{wayOn, wayBack, wayHome} {
		numbers = append(numbers, way.x, way.z)
		texts = append(texts, way.text)
	}
	for _, name := range numbers {
		if !slices.Contains(c.Catalogue.Fields, protocol.Field{Name: name}) {
			lacks("a number called " + name + " in [character.fields]")
		}
	}
	for _, name := range texts {
		if !slices.Contains(c.Catalogue.Fields, protocol.Field{Name: name, IsText: true}) {
			lacks("a text called " + name + " in [character.fields]")
		}
	}
	return errors.Join(missing...)
}

// kind returns the kind of a name, or nil.
func (g *game) kind(name string) *protocol.ThingKind {
	return g.content.Catalogue.Kind(g.content.Catalogue.Number(name))
}

func (g *game) checkKind(m *rules.Mistakes, key, name string) {
	if g.kind(name) != nil {
		return
	}
	var valid []string
	for _, kind := range g.content.Catalogue.Kinds {
		valid = append(valid, kind.Name)
	}
	m.Unknown(key, "kind", name, valid)
}

func checkRange[N int | float32](m *rules.Mistakes, key string, n, least, most N) {
	inRange := n >= least && n <= most // and so not NaN
	if !inRange {
		m.Add(key, fmt.Sprintf("must be from %v to %v, not %v", least, most, n))
	}
}
