package content

import (
	"slices"
	"strings"

	"ridgeline/internal/stock"
	"ridgeline/shared/protocol"
)

// ownColour leaves a part as its model has it.
const ownColour = "own"

func (l *loader) settleLook(look *Look) {
	t := l.tables["look."+look.Name]
	t.name("", look.Name)
	if len(l.offered) == maxLooks {
		t.fail("", "the content is over the limit of %d looks", maxLooks)
	}
	t.title(&look.Title, look.Name)
	number(t, "size", &look.Size, 1, 0.25, 4)
	if !t.has("model") {
		t.fail("", `needs a model, such as model = "person"`)
		return
	}
	look.Model = t.model("model", look.Model)
	t.checkFit(look.Model, look.Size)
	isPerson := look.Model == "person" && l.Models[look.Model] == nil
	t.needs("style", isPerson, `the built-in model "person"`)
	if look.Style != "" {
		t.oneOf("style", "style", look.Style, stock.Styles)
	}

	tints := []string{mainTint}
	if m := l.Models[look.Model]; m != nil {
		tints = m.tints
	} else if isPerson {
		tints = stock.PersonTints
	}
	offered := protocol.OfferedLook{Name: look.Name, Title: look.Title, Model: look.Model, Size: look.Size, Style: look.Style}
	for _, name := range inFileOrder(t.within("colours"), look.Colours) {
		offered.Palettes = append(offered.Palettes, settlePalette(t, name, look.Colours[name], tints))
	}
	l.offered = append(l.offered, offered)
}

func settlePalette(t table, name string, colours, tints []string) protocol.Palette {
	key := "colours." + name
	if len(tints) == 0 {
		t.fail(key, "its model has no tints; in its [model] table, say which parts take this colour, as in tints = { %s = [\"Cape\"] }",
			printable(name))
	} else {
		t.oneOf(key, "tint", name, tints)
	}
	if len(colours) == 0 {
		t.fail(key, `needs at least one colour, such as ["#c08040"]`)
	}
	palette := protocol.Palette{Name: name, Tint: slices.Index(tints, name)}
	for _, colour := range t.list(key, colours, maxColours) {
		colour = strings.ToLower(colour)
		if colour != ownColour && !validColour.MatchString(colour) {
			t.fail(key, `each must be "own", or # and six hexadecimal digits, such as "#c08040", not %.30q`, colour)
		}
		palette.Colours = append(palette.Colours, colour)
	}
	return palette
}
