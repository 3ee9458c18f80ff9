package app

import (
	"testing"

	"ridgeline/shared/protocol"
)

func TestALookIsTriedOnAndOnlyThenKept(t *testing.T) {
	b := newTable(t, sampleCatalogue())
	press := func(handlers ...string) {
		for _, name := range handlers {
			b.Scope.Handlers[name]()
			b.frame()
		}
	}
	own := protocol.ChosenLook{Number: 1}
	b.wardrobe.try(own)
	b.UI.Open(wardrobeWindow)
	press("previous-colour-1", "next-colour-4", "previous-look")
	b.expect()
	if tried := b.wardrobe.worn(own); tried != (protocol.ChosenLook{Number: 2, Colours: [4]uint8{0, 2}}) || !b.inMenu() {
		t.Errorf("it tries on %+v", tried)
	}
	press("keep-look")
	if b.wardrobe.worn(own) == own {
		t.Error("the old look is back before the server has answered")
	}
	b.expect(protocol.Action{Name: protocol.ActionChooseLook, Text: "guard hair=own shirt=#e0b040"})
	if b.wardrobe.worn(own) != own || b.inMenu() {
		t.Error("the wardrobe is still open")
	}
}
