package app

import (
	"cmp"
	"fmt"
	"slices"

	"ridgeline/client/internal/gui"
	"ridgeline/shared/protocol"
)

// several is how many the shop's second button buys.
const several = 5

// shop is the window of something that buys and sells.
type shop struct {
	app   *App
	goods []good
	table gui.Table

	currency, currencyTitle        string
	purse                          float64
	canBuy, canBuySeveral, canSell bool
}

// good is a kind that a shop deals in. A price of 0 means that it does not deal that way.
type good struct {
	kind        protocol.KindNumber
	costs, pays int
}

func (h *shop) bind(a *App) {
	h.app = a
	h.table.Fields = []string{"item", "costs", "pays", "have"}
	s := a.Scope
	s.Tables["goods"] = &h.table
	s.Texts["shop.currency"] = &h.currency
	s.Texts["shop.currency-title"] = &h.currencyTitle
	s.Numbers["shop.purse"] = &h.purse
	s.Flags["shop.can-buy"] = &h.canBuy
	s.Flags["shop.can-buy-five"] = &h.canBuySeveral
	s.Flags["shop.can-sell"] = &h.canSell
	s.Handlers["choose-good"] = h.describe
	s.Handlers["buy"] = func() { h.deal(protocol.ActionBuy, h.chosen(), 1) }
	s.Handlers["buy-five"] = func() { h.deal(protocol.ActionBuy, h.chosen(), several) }
	s.Handlers["sell"] = func() { h.deal(protocol.ActionSell, h.chosen(), 1) }
	s.Handlers["sell-all"] = func() { h.deal(protocol.ActionSell, h.chosen(), a.bag.count(h.chosen().kind)) }
}

func (h *shop) find(kind protocol.KindNumber) int {
	return slices.IndexFunc(h.goods, func(g good) bool { return g.kind == kind })
}

func (h *shop) chosen() good {
	if h.table.Selected >= len(h.goods) {
		return good{}
	}
	return h.goods[h.table.Selected]
}

func (h *shop) fill() {
	g := &h.app.game
	seller := g.kind(h.app.windows.window.Kind)
	h.goods = nil
	for _, price := range seller.Sells {
		h.goods = append(h.goods, good{kind: price.Kind, costs: price.Count})
	}
	slices.SortStableFunc(h.goods, func(a, b good) int { return cmp.Compare(a.costs, b.costs) }) // what a newcomer can afford comes first
	for _, price := range seller.Buys {
		if i := h.find(price.Kind); i >= 0 {
			h.goods[i].pays = price.Count
		} else {
			h.goods = append(h.goods, good{kind: price.Kind, pays: price.Count})
		}
	}
	h.currency = g.kind(seller.Currency).Name
	h.currencyTitle = g.kind(seller.Currency).Title
	purse := h.app.bag.count(seller.Currency)
	h.purse = float64(purse)

	var rows []gui.Row
	for _, good := range h.goods {
		have := h.app.bag.count(good.kind)
		cells := []gui.Cell{
			g.itemCell(good.kind, 1),
			numberCell(good.costs, "accent", good.costs <= purse),
			numberCell(good.pays, "good", have > 0),
			numberCell(have, "ink", true),
		}
		rows = append(rows, gui.Row{Cells: cells, Tip: g.tip(protocol.Stack{Kind: good.kind})})
	}
	h.table.Set(rows)
	h.describe()
}

// numberCell is blank for 0.
func numberCell(n int, colour string, lit bool) gui.Cell {
	if n == 0 {
		return gui.Cell{}
	}
	if !lit {
		colour = "faint"
	}
	return gui.Cell{Text: fmt.Sprint(n), Colour: colour, Bold: lit}
}

func (h *shop) describe() {
	chosen := h.chosen()
	h.canBuy = chosen.costs > 0 && float64(chosen.costs) <= h.purse
	h.canBuySeveral = h.canBuy && float64(several*chosen.costs) <= h.purse
	h.canSell = chosen.pays > 0 && h.app.bag.count(chosen.kind) > 0
}

func (h *shop) deal(action string, chosen good, count int) {
	g := &h.app.game
	if chosen.kind != 0 && count > 0 {
		count = min(count, protocol.MaxCount)
		g.act(protocol.Action{Name: action, Target: h.app.windows.window.Target, Text: g.kind(chosen.kind).Name, Count: int32(count)})
	}
}

func (h *shop) hint(kind protocol.KindNumber) string {
	i := h.find(kind)
	if i < 0 || h.goods[i].pays == 0 {
		return "Cannot be sold here"
	}
	return fmt.Sprintf("Sells for %d each\nShift-click: sell all · Right-click: sell one", h.goods[i].pays)
}

// clickOwn answers a click on a stack in the bag. Selling leaves the list where it is.
func (h *shop) clickOwn(stack protocol.Stack, how gui.Click) {
	i := h.find(stack.Kind)
	if i < 0 {
		return
	}
	switch how {
	case gui.ShiftClick:
		h.deal(protocol.ActionSell, h.goods[i], stack.Count)
	case gui.RightClick:
		h.deal(protocol.ActionSell, h.goods[i], 1)
	default:
		h.table.Selected = i
		h.describe()
	}
}
