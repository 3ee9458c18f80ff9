package stage

import (
	"slices"
	"testing"

	"ridgeline/client/internal/model"
	"ridgeline/client/internal/render"
	"ridgeline/client/session"
	"ridgeline/internal/art"
	"ridgeline/internal/bake"
	"ridgeline/internal/gltf/gltftest"
	"ridgeline/internal/stock"
	"ridgeline/internal/testenv"
	"ridgeline/shared/protocol"
)

func TestStandInsGiveWayToAModelWhenItComes(t *testing.T) {
	recipe := bake.Recipe{Hand: "Hand", Animations: [art.States]string{art.Cheer: "Wave"}}
	baked, err := bake.Bake(gltftest.MustRead(t, gltftest.Walker()), recipe)
	testenv.Must(t, err)
	file := baked.Pack()
	asset := protocol.AssetOf(file)
	broken := protocol.AssetOf([]byte("not a sound"))

	g := newGrove(t)
	library := &g.Cast.Stage.Library
	c := &g.catalogue
	c.Sounds = protocol.Sounds{stock.Cheer: broken}
	c.Models = map[string]protocol.FileModel{"bush": {Asset: asset, StandIn: "person"}}
	c.Looks = []protocol.OfferedLook{
		{Model: "bush", Size: 1, Palettes: []protocol.Palette{{Tint: 2, Colours: []string{"own", "#0000ff"}}}},
		{Model: "person", Size: 1, Style: "bald", Palettes: []protocol.Palette{{Tint: 1, Colours: []string{"own", "#0000ff"}}}},
	}
	blue := model.ParseColour("#0000ff")
	who := session.Character{Identity: protocol.Identity{ID: 7}, Feet: g.tree.At}
	draw := func(look uint8) render.Figure {
		return g.Character(&who, protocol.Look{Held: axeKind, Chosen: protocol.ChosenLook{Number: look, Colours: [4]uint8{1}}})
	}
	if person := draw(2); person.Body != nil || person.Dress.Hair != blue || person.Dress.Style == 0 {
		t.Errorf("the built-in look is drawn as %+v", person)
	}
	if standIn := draw(1); standIn.Body != nil || !standIn.Settler || !slices.Equal(library.Follow(c), []protocol.Asset{broken, asset}) {
		t.Errorf("before its model has come, the other is drawn as %+v", standIn)
	}

	work, err := DecodeWork(c, asset, file)
	testenv.Must(t, err)
	testenv.Must(t, library.Add(asset, work))
	nothing, err := DecodeWork(c, broken, []byte("not a sound"))
	testenv.Must(t, library.Add(broken, nothing))
	if err == nil || len(library.Follow(c)) > 0 || !g.Begin(c) || g.Begin(c) {
		t.Fatal("what has come is still missing, or the things are not set again just once")
	}
	g.Set([]protocol.Thing{{ID: 1, Kind: bushKind, At: g.tree.At}, {ID: 2, Kind: bushKind, At: g.tree.At, Pile: 1}})
	g.Ghost(protocol.Thing{Kind: bushKind, At: g.tree.At}, true)
	body := draw(1).Body
	for i, thing := range append(g.frame.Things, g.frame.Ghost.Thing, *body) {
		if thing.Shape.Art != work.Model || len(g.frame.Things) != 2 {
			t.Errorf("thing %d is not drawn with the model", i)
		}
	}
	g.Show(protocol.Event{Subject: who.ID, Name: stock.Cheer})
	for range 4 {
		draw(1)
	}
	if hand := body.Puppet.Pose().Hand.Origin; body.Held == nil || body.Tints[2] != blue || hand.Y < 1.9 {
		t.Errorf("the character is drawn as %+v, with its hand at %v", body, hand)
	}
}
