package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"ridgeline/client/session"
	"ridgeline/internal/testenv"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
)

// ownTrade is a player's own trade.xml, which puts what the test clicks on where it can say.
const ownTrade = `<layout keyboard="false">
	<grid value="hotbar" anchor="top-left" size="50" gap="0"/>
	<grid value="trade.giving" anchor="top-left" y="100" size="50" gap="0"/>
	<button anchor="top-left" y="300" width="100" enabled="trade.can-accept" on-click="accept-trade"/>
</layout>`

// eventually repeats some keys or clicks until a player sees their effect, since a busy machine may lose them.
func (p *player) eventually(what string, try func(), happened func() bool) {
	p.t.Helper()
	testenv.Eventually(p.t, what, func() (yes bool) {
		try()
		p.ticks(15)
		p.do(func() { yes = happened() })
		return yes
	})
}

// It does not run in parallel, since drawing without a GPU takes every core.
func TestAWindowHoldsAnItemAndTradesItByDragging(t *testing.T) {
	testenv.Long(t)
	d := desktop{t, testenv.Display(t)}
	config := t.TempDir()
	layouts := t.TempDir()
	testenv.Write(t, layouts, "trade.xml", []byte(ownTrade))
	_, r := up(t, nil, "--game", "homestead")
	env := []string{d.display, "XDG_CONFIG_HOME=" + config, "RIDGELINE_QUALITY=low"}
	game := testenv.Start(t, env, testenv.Program(t, "ridgeline"), "--login", r.LoginURL, "--gui", layouts, "--no-discover")
	partner := r.join("Partner", r.serverID("local-1"))
	d.focusWindow()
	d.xdotool("getwindowfocus", "windowsize", "800", "560")
	register(d, r, partner, "Settler")
	dismissControls(t, d, func() string {
		content, _ := os.ReadFile(filepath.Join(config, "ridgeline", "settings.toml"))
		return string(content)
	})

	s := partner.session
	var settler session.Character
	var coin protocol.KindNumber
	partner.do(func() {
		settler = partner.others()[0]
		coin = s.Catalogue().Number("coin")
		partner.steer = func() {
			way := settler.Feet.Sub(s.Self().Feet)
			partner.controls = movement.Input{}
			partner.controls.Yaw, _ = movement.Towards(way)
			if way.Len() > protocol.TradeMetres/2 {
				partner.controls.Buttons = movement.Forward
			}
		}
	})
	testenv.Query(t, r.db, "SELECT admin.give('Settler', 'coin', 7)::text")
	slot := -1
	nextSlot := func() {
		slot = (slot + 1) % 3
		d.press(fmt.Sprint(slot + 1))
	}
	partner.eventually("a number key takes the coins in hand", nextSlot, func() bool { return s.Look(settler.ID).Held == coin })
	partner.until("the two are near", func() bool { return partner.controls.Buttons == 0 })

	partner.ask(protocol.Action{Name: protocol.ActionTrade, Target: settler.ID})
	partner.eventually("F takes up the invitation", func() { d.press("f") }, func() bool { return s.Trade().Stage == protocol.TradeOpen })
	drag := func() {
		d.xdotool("mousemove", fmt.Sprint(25+50*slot), "25", "sleep", "0.4", "mousedown", "1", "sleep", "0.4",
			"mousemove", "25", "125", "sleep", "0.4", "mouseup", "1")
	}
	partner.eventually("the coins are dragged into the offer", drag, func() bool { return len(s.Trade().Getting) == 1 })

	var version int32
	partner.do(func() { version = s.Trade().Version })
	partner.ask(protocol.Action{Name: protocol.ActionAccept, Count: version})
	accept := func() { d.xdotool("mousemove", "50", "318", "sleep", "0.3", "click", "1") }
	partner.eventually("the trade is done", accept, func() bool {
		isTheCoins := func(stack protocol.Stack) bool { return stack.Kind == coin && stack.Count == 7 }
		return s.Trade().Stage == protocol.TradeDone && slices.ContainsFunc(s.Bag().Slots, isTheCoins)
	})
	interrupt(t, game)
}
