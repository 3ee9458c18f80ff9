//go:build unix

package e2e

import (
	"fmt"
	"slices"
	"testing"

	"ridgeline/client/session"
	"ridgeline/gameserver"
	"ridgeline/gameserver/rules"
	"ridgeline/internal/socket"
	"ridgeline/internal/testenv"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/shared/world"
	"ridgeline/terrain"
)

const joiningXP = 100

// pasture stands an ox just east of the border, and rewards logging in.
type pasture struct{}

func (pasture) Start(g rules.Game)  { g.Ensure("ox", "ox", terrain.Vec3{X: border + 0.25, Z: 200}, 0) }
func (pasture) Join(p rules.Player) { p.Award(joiningXP) }
func (pasture) Leave(rules.Player)  {}
func (pasture) Tick()               {}

// The servers run in this process, where the race detector sees them. Each part has a stretch of the border to itself.
func TestRealmPlayersOnDifferentServersShareOneWorld(t *testing.T) {
	r := startRealm(t)
	land := testenv.Load(t, world.Load, frontierFile(t, testenv.Flat, 1))
	for _, name := range quarters {
		r.game(gameserver.Config{Name: name, Realm: "home", World: land, Rules: pasture{}})
	}
	r.awaitShares(len(quarters))

	for _, part := range []struct {
		name string
		z    float32
		play func(r *realm, west, east *player)
	}{
		{"see, bump and talk", 50, seeBumpAndTalk},
		{"fight", 70, fightEachOther},
		{"trade", 90, tradeCoins},
		{"pass a pile", 150, passAPile},
		{"share a chest", 175, shareAChest},
		{"hunt one creature", 201, huntOneCreature},
	} {
		t.Run(part.name, func(t *testing.T) {
			r := &realm{T: t, Addresses: r.Addresses, db: r.db}
			west := r.joinAt("West"+part.name[:3], border-1, part.z)
			east := r.joinAt("East"+part.name[:3], border+1, part.z)
			awaitSight(west, east)
			r.expectApart(west, east)
			part.play(r, west, east)
			west.expectNeverDisconnected()
			east.expectNeverDisconnected()
		})
	}
	t.Run("with a client that cannot cross", func(t *testing.T) {
		stayWhereJoined(&realm{T: t, Addresses: r.Addresses, db: r.db})
	})
	t.Run("with a client that calls its login a hand-over", func(t *testing.T) {
		feignAHandOver(&realm{T: t, Addresses: r.Addresses, db: r.db})
	})
}

func seeBumpAndTalk(r *realm, west, east *player) {
	west.hold(goEast)
	west.until("she reaches him", func() bool { return west.report.Feet.X > border+0.3 })
	west.ticks(movement.TickRate / 2)
	east.until("he sees her stopped against him", func() bool {
		her, _ := east.drawn(west)
		gap := east.report.Feet.X - her.Feet.X
		return gap > 0.55 && gap < 0.75
	})

	far := r.joinAt("Far", 250, 250)
	r.expectApart(west, far)
	for _, line := range []protocol.Chat{
		{Channel: protocol.Say, Text: "nearby"},
		{Channel: protocol.Global, Text: "everyone"},
		{Channel: protocol.Whisper, To: "far", Text: "psst"},
	} {
		west.do(func() { testenv.Must(r, west.session.Chat(line)) })
	}
	east.hears("nearby")
	east.hears("everyone")
	far.hears("psst")
	far.do(func() {
		if len(far.heard) != 2 || far.heard[0].Text != "everyone" {
			r.Errorf("far away, these were heard: %v", far.heard)
		}
	})
	west.leave()
	east.until("she has gone", func() bool { return !east.sees(west) })
	west.do(func() { west.suspended, west.err = true, nil })
}

func fightEachOther(r *realm, west, east *player) {
	west.perform(protocol.Action{Name: protocol.ActionAttack, Target: east.id})
	west.perform(protocol.Action{Name: protocol.ActionAttack, Target: east.id})
	east.perform(protocol.Action{Name: protocol.ActionAttack, Target: west.id})
	for _, p := range []*player{west, east} {
		p.until("both are seen to be hurt", func() bool {
			return p.session.Look(west.id).Health == 9990 && p.session.Look(east.id).Health == 9980
		})
	}
	r.expectApart(west, east)
}

func tradeCoins(r *realm, west, east *player) {
	west.perform(protocol.Action{Name: protocol.ActionTrade, Target: east.id})
	east.until("he is invited", func() bool { return east.session.Trade().Stage == protocol.TradeInvited })
	east.perform(protocol.Action{Name: protocol.ActionTrade, Target: west.id})
	east.perform(protocol.Action{Name: protocol.ActionOffer, From: east.awaitStack("coin", 20), Count: 5})
	for _, p := range []*player{west, east} {
		var trade protocol.Trade
		p.until("the offer is shown", func() bool {
			trade = p.session.Trade()
			return len(trade.Giving)+len(trade.Getting) == 1
		})
		p.perform(protocol.Action{Name: protocol.ActionAccept, Count: trade.Version})
	}
	west.until("the trade is done", func() bool { return west.session.Trade().Stage == protocol.TradeDone })
	east.until("he has been handed over, which is no logging in", func() bool {
		return east.session.Stats().Handovers == 1 && east.session.Status().XP == joiningXP
	})
	const bags = "SELECT string_agg(count::text, ' ' ORDER BY holder) FROM admin.items WHERE kind = 'coin' AND holder LIKE '%tra'"
	if got := testenv.Query(r, r.db, bags); got != "15 25" {
		r.Errorf("once it is done, the stored coins are %s", got)
	}
}

// The pile falls in the other server's tile, which adopts it.
func passAPile(r *realm, west, east *player) {
	west.hold(movement.Input{Yaw: goEast.Yaw})
	west.ticks(5)
	west.perform(protocol.Action{Name: protocol.ActionDrop, From: west.awaitStack("coin", 20), Count: 3})
	pile := east.awaitThing("coin")
	r.expectApart(west, east)
	east.perform(protocol.Action{Name: protocol.ActionPickUp, Target: pile})
	east.awaitStack("coin", 23)
	west.until("the pile has gone", func() bool { return west.thing("coin") == 0 })
}

// The chest is placed over the border. Its owner then goes home, and comes back to reach for the coins as the other does.
func shareAChest(r *realm, west, east *player) {
	chest := west.stock(border+0.5, 177)
	west.walkTo(border-10, 175)
	west.until("she is home again", func() bool { return west.session.Stats().Handovers == 2 })
	west.walkTo(border-1, 175)
	r.expectApart(west, east)
	for _, p := range []*player{west, east} {
		p.perform(protocol.Action{Name: protocol.ActionOpen, Target: chest})
	}
	west.ask(takeStock)
	east.ask(takeStock)
	if hers, his := west.awaitOutcome(), east.awaitOutcome(); (hers == "") == (his == "") {
		r.Errorf("they were told %q and %q", hers, his)
	}
	r.await("no coin is doubled", `
		SELECT sum(count) = 40 AND bool_and(holder_kind = 'character') FROM admin.items
		WHERE kind = 'coin' AND (holder LIKE '%sha' OR holder_kind = 'thing')`)
}

func huntOneCreature(r *realm, west, east *player) {
	var ox int64
	west.until("she sees the ox", func() bool {
		for _, c := range west.session.AppendCreatures(nil) {
			ox = c.ID
		}
		return ox != 0
	})
	east.until("he sees it too", func() bool { return east.session.Look(ox).Health == 15 })
	east.perform(protocol.Action{Name: protocol.ActionAttack, Target: ox})
	west.until("she sees it hurt", func() bool { return west.session.Look(ox).Health > 0 && west.session.Look(ox).Health < 15 })
	west.perform(protocol.Action{Name: protocol.ActionAttack, Target: ox})
	west.until("she is rewarded", func() bool { return west.session.Status().XP == joiningXP+7 })
	east.until("he sees it fall", func() bool {
		return slices.ContainsFunc(east.session.AppendCreatures(nil), func(c session.Creature) bool { return c.Out })
	})
	r.expectApart(west, east)
	west.perform(protocol.Action{Name: protocol.ActionPickUp, Target: west.awaitThing("coin")})
	west.awaitStack("coin", 21)
}

// greet joins with a Hello that no session would send.
func (r *realm) greet(c session.Config, hello protocol.Hello) *socket.Socket {
	r.Helper()
	ticket, err := c.Login.Ticket(r.Context(), c.ServerID, c.CharacterID)
	testenv.Must(r, err)
	conn, err := socket.Dial(r.Context(), ticket.URL, protocol.MaxServerMessage, false)
	testenv.Must(r, err)
	r.Cleanup(func() { conn.Close(nil, func() {}) })
	hello.Credential = ticket.Ticket
	testenv.Must(r, conn.Write(r.Context(), hello.Append(nil)))
	_, err = conn.Read(r.Context()) // the Welcome
	testenv.Must(r, err)
	testenv.Must(r, conn.Write(r.Context(), []byte{byte(protocol.KindReady)}))
	return conn
}

func feignAHandOver(r *realm) {
	r.greet(r.settle("Sly", 30, 200), protocol.Hello{Crossing: true, Features: protocol.KnownFeatures()})
	r.await("the rules hear of it", fmt.Sprintf("SELECT count(*) = 1 FROM admin.progress WHERE name = 'Sly' AND xp = %d", joiningXP))
}

func stayWhereJoined(r *realm) {
	const z = 110
	watcher := r.joinAt("Watcher", border+14, z+3)
	c := r.settle("Old", border-1, z)
	old := &player{id: c.CharacterID}
	conn := r.greet(c, protocol.Hello{Features: protocol.KnownFeatures() &^ protocol.FeatureCrossing})
	home := r.serverOf(old)

	var decoder protocol.SnapshotDecoder
	seesWatcher := false
	for seq, x := uint16(1), float32(0); x < border+18; seq++ { // twice as deep as a hand-over needs
		message, err := conn.Read(r.Context())
		testenv.Must(r, err)
		snapshot, err := decoder.Decode(message)
		testenv.Must(r, err)
		x = snapshot.Self.Feet.X
		for _, record := range snapshot.Records {
			seesWatcher = seesWatcher || record.ID == watcher.id
		}
		testenv.Must(r, conn.Write(r.Context(), protocol.Input{Seq: seq, Input: goEast, Received: seq}.Append(nil)))
	}
	watcher.until("it is seen deep in the next tile", func() bool {
		seen, _ := watcher.drawn(old)
		return seen.Feet.X > border+17
	})
	r.expectApart(old, watcher)
	if now := r.serverOf(old); now != home || !seesWatcher {
		r.Errorf("it joined %q and is on %q; seeing the other is %v", home, now, seesWatcher)
	}
}
