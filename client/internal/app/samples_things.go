package app

import (
	"cmp"
	"slices"
	"strings"

	"ridgeline/client/internal/gui"
	"ridgeline/client/internal/gui/paint"
	"ridgeline/client/session"
	"ridgeline/internal/panel"
	"ridgeline/internal/stock"
	"ridgeline/shared/protocol"
)

// The numbers of the sample kinds.
const (
	sampleLog protocol.KindNumber = iota + 1
	sampleStone
	sampleBerries
	sampleCoin
	sampleAxe
	sampleTunic
	sampleChest
	sampleBench
	sampleTrader
	sampleTree
)

func sampleCatalogue() *protocol.Catalogue {
	amount := func(kind protocol.KindNumber, count int) []protocol.Amount {
		return []protocol.Amount{{Kind: kind, Count: count}}
	}
	hairs := protocol.Palette{Name: "hair", Tint: 1, Colours: []string{"own", "#4a3020", "#d9ab4e"}}
	shirts := protocol.Palette{Name: "shirt", Tint: 2, Colours: []string{"#4f86c0", "#c9553f", "#e0b040"}}
	return &protocol.Catalogue{
		HUD:         stock.HUDParts,
		BagSlots:    32,
		HotbarSlots: 8,
		Equipment:   []string{"head", "body"},
		Looks: []protocol.OfferedLook{
			{Name: "settler", Title: "Settler", Model: "person", Size: 1, Palettes: []protocol.Palette{shirts}},
			{Name: "guard", Title: "Guard", Model: "person", Size: 1, Palettes: []protocol.Palette{hairs, shirts}},
		},
		Kinds: []protocol.ThingKind{
			{Name: "log", Title: "Log", Model: "log", Stack: 50, About: "Cut from a tree."},
			{Name: "stone", Title: "Stone", Model: "stone", Stack: 50},
			{Name: "berries", Title: "Berries", Model: "berries", Stack: 20, Heals: 5},
			{Name: "coin", Title: "Coins", Model: "coin", Stack: protocol.MaxCount},
			{Name: "axe", Title: "Axe", Model: "axe", Stack: 1, Tool: "axe", Tier: 1, Damage: 8, Lasts: 60, About: "It fells trees."},
			{Name: "tunic", Title: "Tunic", Model: "tunic", Stack: 1, Worn: "body", Armour: 20},
			{Name: "chest", Title: "Chest", Model: "chest", Stack: 5, Placeable: true},
			{Name: "bench", Title: "Workbench", Model: "workbench", Stack: 5, Placeable: true},
			{
				Name:     "trader",
				Title:    "Trader",
				Model:    "person",
				Currency: sampleCoin,
				Sells:    slices.Concat(amount(sampleTunic, 200), amount(sampleBerries, 3), amount(sampleAxe, 40)),
				Buys:     slices.Concat(amount(sampleBerries, 1), amount(sampleLog, 2)),
			},
			{Name: "tree", Title: "Pine", Model: "pine", Uses: []protocol.Use{
				{Action: protocol.ActionGather, Title: "Fell", Reach: stock.UseReach, Tool: "axe"},
				{Action: "tap", Title: "Tap for resin", Reach: stock.UseReach, Tool: "knife"},
			}},
		},
		Recipes: []protocol.Recipe{
			{Name: "chest", Takes: amount(sampleLog, 8), Gives: amount(sampleChest, 1), Station: sampleBench, Seconds: 3},
			{Name: "bench", Takes: amount(sampleLog, 30), Gives: amount(sampleBench, 1), Seconds: 3},
			{Name: "axe", Takes: slices.Concat(amount(sampleLog, 2), amount(sampleStone, 3)), Gives: amount(sampleAxe, 1), Seconds: 2},
		},
	}
}

func sampleBag() protocol.Bag {
	slots := make([]protocol.Stack, 34)
	slots[0] = protocol.Stack{Kind: sampleAxe, Count: 1, Wear: 25}
	slots[1] = protocol.Stack{Kind: sampleBerries, Count: 7}
	slots[2] = protocol.Stack{Kind: sampleChest, Count: 1}
	slots[8] = protocol.Stack{Kind: sampleLog, Count: 24}
	slots[9] = protocol.Stack{Kind: sampleStone, Count: 11}
	slots[10] = protocol.Stack{Kind: sampleCoin, Count: 135}
	slots[33] = protocol.Stack{Kind: sampleTunic, Count: 1}
	return protocol.Bag{Slots: slots}
}

// fillThingsWithSamples gives a layout the window that it is meant for. It opens no layout itself.
func (a *App) fillThingsWithSamples(layout string) {
	a.game.begin(sampleCatalogue())
	a.game.blaster = true // so that the controls of both kinds of game show
	a.bag.follow(sampleBag())
	a.wardrobe.follow(a.game.catalogue)
	a.wardrobe.try(protocol.ChosenLook{Number: 2})

	window := protocol.Window{Target: 1, Kind: sampleChest, Access: protocol.AccessList, Allowed: []string{"Ranger"}}
	window.Slots = make([]protocol.Stack, 16)
	window.Slots[0] = protocol.Stack{Kind: sampleStone, Count: 50}
	trade := protocol.Trade{Stage: protocol.TradeInvited, PartnerName: "Ranger"}
	switch layout {
	case bagWindow:
		window = protocol.Window{}
	case shopWindow:
		window.Kind = sampleTrader
	case tradeWindow:
		trade.Stage = protocol.TradeOpen
		trade.Giving = []protocol.Offer{{Slot: 10, Stack: protocol.Stack{Kind: sampleCoin, Count: 40}}}
		trade.Getting = []protocol.Offer{{Stack: protocol.Stack{Kind: sampleAxe, Count: 1, Wear: 10}}}
		trade.PartnerAccepted = true
		a.trade.chosen = 10
	}
	a.trade.told = trade
	a.trade.describe()
	a.windows.take(window)
	a.windows.fill()
	a.bag.mark()
	a.container.followAccess()

	a.aim.take(session.Target{ID: 1, Kind: sampleTree}, protocol.Thing{}, "")
	a.aim.describe()
	a.game.refuse("Your bag is full.")
	a.labels.gains.Append(gui.Row{Cells: []gui.Cell{{Text: "+2 Log", Colour: "good"}}, At: a.Now}, keptGains)
	if layout != bagWindow {
		a.game.task = "Fell"
		a.game.taskShare = 0.6
	}
}

// samplePanel gives every value that a server's panel names a sample. One that is only ever written out shows its name.
func (a *App) samplePanel(used panel.Names) *gui.Scope {
	const sample = 3
	scope := gui.NewScope()
	for _, name := range used.Texts {
		scope.Texts[name] = new("‹" + name + "›")
	}
	for _, name := range slices.Concat(used.Texts, used.Numbers) {
		if strings.HasPrefix(name, "bag.") || slices.Contains(used.Numbers, name) {
			delete(scope.Texts, name)
			scope.Numbers[name] = new(float64(sample))
		}
	}
	scope.Icons = func(kind string, pixels int) *paint.Picture {
		return cmp.Or(a.game.icon(kind, pixels), a.game.icon("log", pixels))
	}
	return scope
}
