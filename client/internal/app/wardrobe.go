package app

import (
	"fmt"
	"math"
	"slices"

	"ridgeline/client/internal/gui/paint"
	"ridgeline/internal/art"
	"ridgeline/shared/protocol"
)

const wardrobeWindow = "look.xml"

// wardrobe is choosing a look for the character. What is being tried on is seen only here, until it is kept.
type wardrobe struct {
	app     *App
	offered bool // the game has more than one way to look
	several bool // of the looks themselves
	trial   protocol.ChosenLook
	title   string
	parts   [art.MaxTints]swatches
	turn    float64 // degrees by which the camera has gone round from the front
}

// swatches is the drawing of one of a look's palettes.
type swatches struct {
	title   string // "" if there is none to choose from
	colours []string
	chosen  int
	changed bool
}

func (w *wardrobe) bind(a *App) {
	w.app = a
	s := a.Scope
	s.Flags["look.offered"] = &w.offered
	s.Flags["look.several"] = &w.several
	s.Texts["look.title"] = &w.title
	s.Numbers["look.turn"] = &w.turn
	s.Handlers["show-look"] = w.open
	s.Handlers["previous-look"] = func() { w.stepLook(-1) }
	s.Handlers["next-look"] = func() { w.stepLook(1) }
	s.Handlers["keep-look"] = w.keep
	s.Handlers["close-look"] = func() { a.UI.Close(wardrobeWindow) }
	for i := range w.parts {
		s.Texts[fmt.Sprint("look.part-", i+1)] = &w.parts[i].title
		s.Drawings[fmt.Sprint("look.colours-", i+1)] = &w.parts[i]
		s.Handlers[fmt.Sprint("previous-colour-", i+1)] = func() { w.stepColour(i, -1) }
		s.Handlers[fmt.Sprint("next-colour-", i+1)] = func() { w.stepColour(i, 1) }
	}
}

// follow takes up a catalogue.
func (w *wardrobe) follow(c *protocol.Catalogue) {
	w.trial = protocol.ChosenLook{}
	w.several = len(c.Looks) > 1
	w.offered = w.several
	for _, look := range c.Looks {
		for _, palette := range look.Palettes {
			w.offered = w.offered || len(palette.Colours) > 1
		}
	}
}

func (w *wardrobe) open() {
	a := w.app
	if a.play == nil || !w.offered {
		return
	}
	s := a.play.session
	w.turn = 0
	w.try(s.Look(s.Self().ID).Chosen)
	a.UI.Close("pause.xml")
	a.windows.close()
	a.UI.Open(wardrobeWindow)
}

func (w *wardrobe) try(chosen protocol.ChosenLook) {
	catalogue := w.app.game.catalogue
	if catalogue.Offered(chosen) == nil {
		chosen = protocol.ChosenLook{Number: 1}
	}
	look := catalogue.Offered(chosen)
	w.trial = chosen
	w.title = shorten(visible(look.Title), 64)
	for i := range w.parts {
		w.parts[i] = swatches{changed: true}
		if i < len(look.Palettes) && len(look.Palettes[i].Colours) > 1 {
			p := look.Palettes[i]
			w.parts[i].title = capital(shorten(visible(p.Name), 32))
			w.parts[i].colours = p.Colours
			w.parts[i].chosen = int(chosen.Colours[i])
		}
	}
}

// stepLook keeps those of the chosen colours that the next look has too.
func (w *wardrobe) stepLook(by int) {
	catalogue := w.app.game.catalogue
	before := catalogue.Offered(w.trial)
	if before == nil {
		return
	}
	count := len(catalogue.Looks)
	next := protocol.ChosenLook{Number: uint8(1 + (int(w.trial.Number)-1+by+count)%count)}
	for i, palette := range catalogue.Offered(next).Palettes {
		for j, old := range before.Palettes {
			if place := slices.Index(palette.Colours, old.Colours[w.trial.Colours[j]]); old.Name == palette.Name && place >= 0 {
				next.Colours[i] = uint8(place)
			}
		}
	}
	w.try(next)
}

func (w *wardrobe) stepColour(part, by int) {
	count := len(w.parts[part].colours)
	if count > 0 && w.app.game.catalogue.Offered(w.trial) != nil {
		w.trial.Colours[part] = uint8((w.parts[part].chosen + by + count) % count)
		w.try(w.trial)
	}
}

func (w *wardrobe) keep() {
	a := w.app
	a.UI.Close(wardrobeWindow)
	a.game.act(protocol.Action{Name: protocol.ActionChooseLook, Text: a.game.catalogue.LookText(w.trial)})
}

// worn returns the look to draw the player's character in: the one being tried on, or on its way to the server, or else its own.
func (w *wardrobe) worn(own protocol.ChosenLook) protocol.ChosenLook {
	if w.app.UI.IsOpen(wardrobeWindow) || w.app.game.awaits(protocol.ActionChooseLook) {
		return w.trial
	}
	return own
}

// view returns the way that the camera looks. While the wardrobe is open, that is back at the character.
func (w *wardrobe) view(yaw, pitch float64) (viewYaw, viewPitch float64, open bool) {
	if !w.app.UI.IsOpen(wardrobeWindow) {
		return yaw, pitch, false
	}
	const downwards = -0.06 // radians
	return yaw + math.Pi + w.turn*math.Pi/180, downwards, true
}

func (s *swatches) Changed() bool { return s.changed }

// Paint draws a strip of the colours, in which the chosen one stands taller. The model's own is half light and half dark.
func (s *swatches) Paint(c *paint.Canvas, area paint.Rect) {
	s.changed = false
	width := area.W / float32(max(len(s.colours), 1))
	for i, name := range s.colours {
		cell := paint.Rect{X: area.X + float32(i)*width, Y: area.Y, W: width, H: area.H}
		if i == s.chosen {
			c.Fill(cell, paint.White)
			cell = cell.Inset(2, 2)
		} else {
			cell = cell.Inset(1, area.H/5)
		}
		if colour, ok := c.Skin.Colour(name); ok {
			c.Fill(cell, colour)
			continue
		}
		light, _ := c.Skin.Colour("#b0b0b0")
		dark, _ := c.Skin.Colour("#505050")
		c.Fill(cell, light)
		c.Fill(paint.Rect{X: cell.X, Y: cell.Y + cell.H/2, W: cell.W, H: cell.H / 2}, dark)
	}
}
