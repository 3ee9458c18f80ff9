package app

import (
	"fmt"
	"image"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"ridgeline/client/internal/gui"
	"ridgeline/client/internal/gui/paint"
	"ridgeline/client/session"
	"ridgeline/internal/testenv"
	"ridgeline/shared/loginapi"
	"ridgeline/shared/protocol"
)

// table is an app at the sample game, whose server is played by the test.
type table struct {
	*App
	t         *testing.T
	toldBag   protocol.Bag
	toldOpen  protocol.Window
	toldTrade protocol.Trade
	sent      []protocol.Action
}

func newTable(t *testing.T, c *protocol.Catalogue) *table {
	b := &table{App: idleApp(t), t: t, toldBag: sampleBag()}
	b.UI.Resize(image.Pt(800, 560), 1)
	b.beginGame(c)
	b.game.send = func(a protocol.Action) (uint32, error) {
		b.sent = append(b.sent, a)
		return uint32(len(b.sent)), nil
	}
	b.frame()
	return b
}

func (b *table) frame() {
	b.windows.follow(b.toldBag, b.toldOpen, b.toldTrade, false)
	b.UI.Update(&gui.Input{Now: b.Now, Pointer: paint.Point{X: -1}})
}

// expect checks what has been sent since it was last called, and answers that.
func (b *table) expect(want ...protocol.Action) {
	b.t.Helper()
	if !slices.Equal(b.sent, want) {
		b.t.Errorf("sent %+v; want %+v", b.sent, want)
	}
	for i := range b.sent {
		b.game.hear(protocol.Outcome{Number: uint32(i + 1)})
	}
	b.sent = nil
}

func move(from, to protocol.Slot, count int32) protocol.Action {
	return protocol.Action{Name: protocol.ActionMove, From: from, To: to, Count: count}
}

func TestClicksInTheBagMoveUseAndSplit(t *testing.T) {
	b := newTable(t, sampleCatalogue())
	b.windows.bagAsked = true
	b.frame()
	b.bag.pack.OnClick(0, gui.ShiftClick)
	b.bag.pack.OnClick(0, gui.RightClick)
	b.bag.hotbar.OnClick(1, gui.RightClick)
	b.bag.equipment.OnClick(1, gui.ShiftClick)
	b.bag.pack.OnDrag(1, &b.bag.equipment, 0)
	b.bag.pack.OnDrag(2, nil, 0)
	b.bag.pack.OnClick(9, gui.ShiftClick) // empty
	b.windows.close()
	b.expect(
		move(ownSlot(8), ownSlot(protocol.Anywhere), 24),
		move(ownSlot(8), ownSlot(11), 12),
		protocol.Action{Name: protocol.ActionConsume, From: ownSlot(1)},
		move(ownSlot(33), ownSlot(protocol.Anywhere), 1),
		move(ownSlot(9), ownSlot(32), 11),
		protocol.Action{Name: protocol.ActionDrop, From: ownSlot(10), Count: 135},
	)
	if facts := b.bag.hotbar.All()[0].Tip.Facts; facts != "Axe, tier 1\nDamage 8\n35 of 60 uses left" {
		t.Errorf("the axe's tooltip says %q", facts)
	}
}

func TestTheHotbarShowsAChoiceAtOnceAndThenObeysTheServer(t *testing.T) {
	b := newTable(t, sampleCatalogue())
	b.bag.turnWheel(0.5)
	b.bag.turnWheel(0.5)
	b.frame()
	if b.bag.hotbar.Selected != 7 {
		t.Errorf("a notch up from the first slot chose %d", b.bag.hotbar.Selected)
	}
	b.expect(protocol.Action{Name: protocol.ActionHold, From: ownSlot(7)})
	b.frame()
	if b.bag.hotbar.Selected != 0 || b.bag.heldTitle != "Axe" {
		t.Errorf("once the server had kept the axe in hand, %d was chosen", b.bag.hotbar.Selected)
	}
}

func TestAToolInThePackIsFetchedWithoutDisplacingFood(t *testing.T) {
	b := newTable(t, sampleCatalogue())
	slots := b.toldBag.Slots
	slots[20] = slots[0]
	for i := range 8 {
		slots[i] = protocol.Stack{Kind: sampleBerries, Count: 1}
	}
	slots[5].Kind = sampleStone
	b.frame()
	b.aim.take(session.Target{ID: 4, Kind: sampleTree}, protocol.Thing{}, "")
	b.hands.use(b.aim.uses[0])
	b.expect(
		move(ownSlot(20), ownSlot(5), 1),
		protocol.Action{Name: protocol.ActionHold, From: ownSlot(5)},
		protocol.Action{Name: protocol.ActionGather, Target: 4},
	)
}

func TestWhatCanBeMadeComesFirstAndTheChoiceFollowsIt(t *testing.T) {
	b := newTable(t, sampleCatalogue())
	b.windows.bagAsked = true
	b.frame()
	b.Scope.Handlers["craft-most"]()
	b.expect(protocol.Action{Name: protocol.ActionCraft, Text: "axe", Count: 3})

	b.toldBag.Slots[9].Count = 2
	b.frame()
	b.Scope.Handlers["craft"]()
	b.expect()
	if stones := b.crafting.takes.Rows()[1].Cells[1]; b.crafting.chosen != "axe" || stones.Text != "2 / 3" || stones.Colour != "alarm" {
		t.Errorf("%s is chosen, and its stones show as %+v", b.crafting.chosen, stones)
	}
}

func TestAWindowStaysShutWhileTheServerHearsOfIt(t *testing.T) {
	b := newTable(t, sampleCatalogue())
	b.toldOpen = protocol.Window{Target: 7, Kind: sampleChest, Slots: []protocol.Stack{{Kind: sampleLog, Count: 5}}}
	b.frame()
	if !b.UI.IsOpen(containerWindow) || !b.inMenu() {
		t.Fatal("the chest did not open")
	}
	b.container.slots.OnClick(0, gui.RightClick)
	b.windows.takeEscape()
	b.frame()
	if b.inMenu() {
		t.Error("the chest is still open")
	}
	b.expect(move(containerSlot(0), ownSlot(protocol.Anywhere), 1), protocol.Action{Name: protocol.ActionClose})
}

func TestAShopOffersWhatThePurseAllows(t *testing.T) {
	b := newTable(t, sampleCatalogue())
	b.toldOpen = protocol.Window{Target: 7, Kind: sampleTrader}
	b.frame()
	if first := b.shop.goods[0]; first.kind != sampleBerries {
		t.Errorf("the list starts with %+v, and not with the cheapest", first)
	}
	b.shop.table.Selected = b.shop.find(sampleAxe)
	b.Scope.Handlers["choose-good"]()
	if h := &b.shop; !h.canBuy || h.canBuySeveral || h.canSell {
		t.Errorf("with 135 coins and an axe at 40: buy %v, buy five %v, sell %v", h.canBuy, h.canBuySeveral, h.canSell)
	}
	b.Scope.Handlers["buy"]()
	b.bag.pack.OnClick(0, gui.ShiftClick)
	b.bag.pack.OnClick(1, gui.ShiftClick) // which the shop does not buy
	b.expect(
		protocol.Action{Name: protocol.ActionBuy, Target: 7, Text: "axe", Count: 1},
		protocol.Action{Name: protocol.ActionSell, Target: 7, Text: "log", Count: 24},
	)
	if b.shop.chosen().kind != sampleAxe {
		t.Errorf("selling moved the choice to %+v", b.shop.chosen())
	}
}

func TestASwappedOfferCannotBeAcceptedUnseen(t *testing.T) {
	b := newTable(t, sampleCatalogue())
	offer := func(version int32, count int) {
		getting := []protocol.Offer{{Stack: protocol.Stack{Kind: sampleCoin, Count: count}}}
		b.toldTrade = protocol.Trade{Stage: protocol.TradeOpen, Version: version, Getting: getting}
		b.frame()
	}
	offer(1, 100)
	b.Now = b.Now.Add(time.Minute)
	offer(2, 1)
	b.Scope.Handlers["accept-trade"]()
	b.expect()

	b.Now = b.Now.Add(secondLook)
	b.frame()
	b.Scope.Handlers["accept-trade"]()
	b.expect(protocol.Action{Name: protocol.ActionAccept, Count: 2})

	b.bag.hotbar.OnClick(1, gui.RightClick)
	b.Scope.Handlers["offer-ten-more"]()
	b.Scope.Handlers["offer-ten-less"]()
	b.expect(
		protocol.Action{Name: protocol.ActionOffer, From: ownSlot(1), Count: 1},
		protocol.Action{Name: protocol.ActionOffer, From: ownSlot(1), Count: 7},
		protocol.Action{Name: protocol.ActionWithdraw, From: ownSlot(1)},
	)
}

func TestOnlyATradeThatThePartnerEndsIsRemarkedOn(t *testing.T) {
	for _, byPartner := range []bool{true, false} {
		b := newTable(t, sampleCatalogue())
		b.toldTrade = protocol.Trade{Stage: protocol.TradeOpen, PartnerName: "Ann"}
		b.frame()
		if !byPartner {
			b.windows.close()
		}
		b.toldTrade = protocol.Trade{}
		b.frame()
		if told := b.game.refusal == "The trade with Ann is off."; told != byPartner || b.inMenu() {
			t.Errorf("ended by the partner: %v; the notice is %q", byPartner, b.game.refusal)
		}
	}
}

func TestThePromptNamesKeysAndWhatIsLacking(t *testing.T) {
	b := newTable(t, sampleCatalogue())
	for _, c := range []struct {
		target session.Target
		thing  protocol.Thing
		want   string
	}{
		{session.Target{ID: 1, Kind: sampleTree}, protocol.Thing{}, "Pine: [{E Fell } {F Tap for resin needs a knife}]"},
		{session.Target{ID: 1, Kind: sampleTree, Metres: 4}, protocol.Thing{}, ": []"},
		{session.Target{ID: 1, Kind: sampleTree}, protocol.Thing{Spent: true}, "Pineused up: []"},
		{session.Target{ID: 2, Kind: sampleLog}, protocol.Thing{Pile: 3}, "Log × 3: [{E Pick up }]"},
		{session.Target{ID: 3, Kind: sampleBench}, protocol.Thing{Mine: true}, "Workbenchyours: [{X Hold to remove }]"},
		{session.Target{ID: 3, Kind: sampleBench}, protocol.Thing{Owner: "Ann"}, "WorkbenchAnn’s: []"},
	} {
		b.aim.take(c.target, c.thing, "")
		b.aim.describe()
		var lines []string
		for _, line := range b.aim.lines {
			lines = append(lines, fmt.Sprintf("{%v %s %s}", line.key, line.does, line.lack))
		}
		if got := fmt.Sprint(b.aim.title, b.aim.owner, ": ", lines); got != c.want {
			t.Errorf("got %q; want %q", got, c.want)
		}
	}

	b.bag.held = 1
	for tier, want := range []string{"0 ", "0 ", "-1 needs a better axe"} {
		if slot, lack := b.bag.toolFor(protocol.Use{Tool: "axe", Tier: tier}); fmt.Sprint(slot, " ", lack) != want {
			t.Errorf("tier %d gave slot %d and %q", tier, slot, lack)
		}
	}
}

func withPanel(name, body string) *protocol.Catalogue {
	c := sampleCatalogue()
	c.Fields = []protocol.Field{{Name: "step"}, {Name: "note", IsText: true}}
	c.Panels = map[string]string{name: `<layout layer="100">` + body + "</layout>"}
	return c
}

func TestAServersPanelReachesNothingOfThePlayers(t *testing.T) {
	b := newTable(t, sampleCatalogue())
	open := func(body string) {
		b.beginGame(withPanel("login", body))
		b.toldOpen = protocol.Window{Panel: "login"}
		b.frame()
	}
	for _, binding := range bindings(b.Scope) {
		kind, name, _ := strings.Cut(binding, " ")
		switch kind {
		case "text", "number", "flag":
			open(`<label visible="` + name + `"/>`)
			if !strings.Contains(b.panels.windowProblem, "unknown flag") {
				t.Errorf("a panel that reads %s gave %q", name, b.panels.windowProblem)
			}
		case "handler":
			b.Scope.Handlers[name] = func() { t.Errorf("a panel called %s", name) }
			open(`<button on-click="` + name + `"/>`)
			b.UI.Update(&gui.Input{Pointer: paint.Point{X: 400, Y: 280}, Press: true, Clicks: 1})
			b.expect(protocol.Action{Name: name})
		}
	}
	open(`<edit value="self.note" secret="true"/>`)
	if !strings.Contains(b.panels.windowProblem, `login.xml:1: unknown element "edit"`) || b.UI.IsOpen("login.xml") {
		t.Errorf("a panel that asks for a password gave %q", b.panels.windowProblem)
	}
}

func TestAServersPanelShowsFieldsAndCannotHoldBackTheMenu(t *testing.T) {
	b := newTable(t, withPanel("talk", `<button enabled="self.step" visible="bag.log" on-click="answer:Yes"/>`))
	b.toldOpen = protocol.Window{Panel: "talk", Target: 9, Kind: sampleTrader}
	b.frame()
	for step := range int64(2) {
		b.panels.update([]protocol.Value{{Number: step}}, nil)
		b.UI.Update(&gui.Input{Pointer: paint.Point{X: 400, Y: 280}, Press: true, Clicks: 1})
	}
	b.expect(protocol.Action{Name: "answer", Target: 9, Text: "Yes"})

	for _, onlyCloses := range []bool{true, false} {
		b.frame()
		if b.windows.shown != panelWindow || b.windows.takeEscape() != onlyCloses {
			t.Errorf("with the panel opened again, Escape only closes it: %v", !onlyCloses)
		}
		b.expect(protocol.Action{Name: protocol.ActionClose})
	}
}

func TestAReleasedHUDHidesNoneOfTheNewParts(t *testing.T) {
	for _, release := range releases(t) {
		a := idleApp(t)
		testenv.Must(t, a.StartGUI(t.Context(), filepath.Join(release, "gui"), screens))
		a.beginGame(sampleCatalogue())
		if !a.UI.IsOpen("hotbar.xml") || !a.UI.IsOpen("aim.xml") || a.UI.Problems() != nil {
			t.Errorf("with the layouts of %s there is no hotbar or prompt: %v", release, a.UI.Problems())
		}
	}
}

func TestTheLeaderboardHasTheGamesOwnColumns(t *testing.T) {
	l := &idleApp(t).leaderboard
	leader := loginapi.Character{Name: "Ann"}
	leader.Stats = map[string]int64{"felled": 12, "kept": 3, "tags": 5}
	game := loginapi.Game{Name: "farm", Columns: []loginapi.Column{{Title: "Kept", Stat: "kept", Of: "felled"}}}
	for want, game := range map[string]loginapi.Game{"Kept 25%": game, "Tags 5": {}} {
		l.fill(loginapi.Leaderboard{Leaders: []loginapi.Character{leader}, Game: game})
		cell := l.table.Rows()[0].Cells[slices.Index(l.table.Fields, "column-1")]
		if got := l.headings[0] + " " + cell.Text; got != want {
			t.Errorf("the first column is %q; want %q", got, want)
		}
	}
}

func TestAStationListsItsOwnRecipesAndThenThoseMadeByHand(t *testing.T) {
	b := newTable(t, sampleCatalogue())
	b.toldOpen = protocol.Window{Target: 7, Kind: sampleBench}
	b.frame()
	var names []string
	for _, recipe := range b.crafting.listed {
		names = append(names, recipe.Name)
	}
	if !slices.Equal(names, []string{"chest", "axe", "bench"}) {
		t.Errorf("it lists %v", names)
	}
}
