package stage

import (
	"cmp"
	"slices"

	"ridgeline/client/internal/geometry"
	"ridgeline/client/internal/model"
	"ridgeline/client/internal/render"
	"ridgeline/client/session"
	"ridgeline/internal/stock"
	"ridgeline/shared/protocol"
)

// wear gives a settler the look that its player has chosen.
func (t *Things) wear(figure *render.Figure, who *session.Character, offered *protocol.OfferedLook, chosen protocol.ChosenLook) {
	var tints model.Tints
	for i, palette := range offered.Palettes {
		tints[palette.Tint] = model.ParseColour(palette.Colours[chosen.Colours[i]])
	}
	own, builtIn := t.shapes.library.Model(t.shapes.catalogue, offered.Model)
	_, isStandIn := t.shapes.catalogue.Models[offered.Model]
	if own == nil && builtIn == "person" {
		figure.Size = offered.Size
		if !isStandIn {
			dress(&figure.Dress, offered.Style, tints)
		}
		return
	}

	if who.Team != 0 {
		tints[0] = figure.Team
	}
	shape := t.shapes.tinted(offered.Model, tints[0])
	b, footfall := t.moveBeast(who, shape, offered.Size)
	b.Held = figure.Held
	b.Tints = tints
	figure.Body = &b.Thing
	figure.Dress.Shirt = shape.Main // of the arm that its own player sees
	actor := t.Cast.actors[who.ID]
	actor.puppeted = b.Puppet != nil
	if footfall {
		t.Cast.soundStep(who, actor)
	}
}

// dress applies a style, and colours in the order of stock.PersonTints. A team's shirt stays.
func dress(d *model.Dress, style string, tints model.Tints) {
	d.Style = model.Style(1 + slices.Index(stock.Styles, style))
	d.Skin = tints[0]
	d.Hair = tints[1]
	d.Shirt = cmp.Or(d.Shirt, tints[2])
	d.Trousers = tints[3]
}

// tinted returns a look's shape. A built-in model has its colour built in, and an author's is given its own as it is drawn.
func (s *shapes) tinted(name string, main geometry.Colour) *model.Shape {
	if own, _ := s.library.Model(s.catalogue, name); own != nil {
		main = geometry.Colour{}
	}
	return s.of(tintedModel{name: name, colour: main})
}
