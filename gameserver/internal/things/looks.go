package things

import (
	"math/rand/v2"
	"slices"
	"strings"

	"ridgeline/gameserver/rules"
	"ridgeline/shared/protocol"
)

// lookField holds a character's choice, by names and colours so that it outlasts changes to the content. A game's own fields
// have no dot in their names.
const lookField = "look.chosen"

func chooseLook(d *deed) error {
	c := d.actor
	chosen := c.readLook(d.Text)
	text := d.world.content.Catalogue.LookText(chosen)
	if text == "" || text != d.Text {
		return rules.Refuse("This game does not offer that look.")
	}
	c.touch()
	c.fields.Texts = with(c.fields.Texts, lookField, text)
	return nil
}

// readLook returns the choice that a text gives. What that leaves out, or the game does not offer, is drawn by lot: the same
// each time for one character.
func (c *Character) readLook(text string) (chosen protocol.ChosenLook) {
	game := c.world.content
	looks := game.Catalogue.Looks
	if len(looks) == 0 {
		return chosen
	}
	var lot rand.PCG
	lot.Seed(uint64(c.id), 0)
	number := int(lot.Uint64() % uint64(len(looks)))
	name, colours, _ := strings.Cut(text, " ")
	for _, wanted := range [...]string{game.Character.Look, name} {
		if i := slices.IndexFunc(looks, func(look protocol.OfferedLook) bool { return look.Name == wanted }); i >= 0 {
			number = i
		}
	}

	chosen.Number = uint8(number + 1)
	for i, palette := range looks[number].Palettes {
		chosen.Colours[i] = uint8(lot.Uint64() % uint64(len(palette.Colours)))
		for word := range strings.SplitSeq(colours, " ") {
			part, colour, _ := strings.Cut(word, "=")
			if place := slices.Index(palette.Colours, colour); part == palette.Name && place >= 0 {
				chosen.Colours[i] = uint8(place)
			}
		}
	}
	return chosen
}
