package sim_test

import (
	"bytes"
	"io/fs"
	"log/slog"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"ridgeline/gameserver/internal/content"
	"ridgeline/gameserver/internal/sim"
	"ridgeline/gameserver/internal/things"
	"ridgeline/gameserver/rules"
	"ridgeline/internal/testenv"
	"ridgeline/shared/loginapi"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/shared/world"
	"ridgeline/terrain"
)

// told is what a peer has decoded of things.
type told struct {
	stills   map[int64]protocol.Thing
	looks    map[int64]protocol.Look
	fresh    []protocol.Thing // told of, or said to be gone, since the test last cleared it
	events   []protocol.Event
	outcomes []protocol.Outcome
	bag      protocol.Bag
	window   protocol.Window
	trade    protocol.Trade
	crossing protocol.Crossing
	spawn    protocol.Spawn
	asked    uint32
}

func (k *told) read(item protocol.Item) (err error) {
	switch item.Kind {
	case protocol.ItemThing:
		thing, err := item.Thing()
		k.stills[thing.ID] = thing
		k.fresh = append(k.fresh, thing)
		return err
	case protocol.ItemGone:
		gone, err := item.Gone()
		k.fresh = append(k.fresh, k.stills[gone.ID])
		delete(k.stills, gone.ID)
		return err
	case protocol.ItemForget:
		cell, err := item.Forget()
		maps.DeleteFunc(k.stills, func(_ int64, t protocol.Thing) bool { return protocol.CellAt(t.At) == cell })
		return err
	case protocol.ItemLook:
		look, err := item.Look()
		k.looks[look.ID] = look
		return err
	case protocol.ItemEvent:
		k.events, err = collect(k.events, item, protocol.Item.Event)
	case protocol.ItemOutcome:
		k.outcomes, err = collect(k.outcomes, item, protocol.Item.Outcome)
	case protocol.ItemBag:
		k.bag, err = item.Bag()
	case protocol.ItemSpawn:
		k.spawn, err = protocol.Read[protocol.Spawn](item)
	case protocol.ItemWindow:
		k.window, err = item.Window()
	case protocol.ItemTrade:
		k.trade, err = item.Trade()
	case protocol.ItemCrossing:
		k.crossing, err = item.Crossing()
	default:
	}
	return err
}

// vault is a database that the test can hold up, and look into after each store.
type vault struct {
	things.Memory
	ledger     []loginapi.Entry
	deliveries []loginapi.Delivery
	absent     []int64
	renamed    []loginapi.Person
	lag        int64
	backlogged bool
	stored     func()
}

func (v *vault) Store(changes loginapi.Changes) int64 {
	v.ledger = append(v.ledger, changes.Ledger...)
	v.deliveries = append(v.deliveries, changes.Deliveries...)
	number := v.Memory.Store(changes)
	if v.stored != nil {
		v.stored()
	}
	return number
}

func (v *vault) StoredUpTo() int64 { return v.Memory.StoredUpTo() - v.lag }
func (v *vault) Backlogged() bool  { return v.backlogged }

func (v *vault) TakeAbsent() (absent []int64) {
	absent, v.absent = v.absent, nil
	return absent
}

func (v *vault) TakeRenamed() []loginapi.Person {
	renamed := v.renamed
	v.renamed = nil
	return renamed
}

// items returns every stored item.
func (v *vault) items() (all []loginapi.Item) {
	for _, c := range v.Characters {
		all = append(all, c.Items...)
	}
	for _, t := range v.Things {
		all = append(all, t.Items...)
	}
	return all
}

func (v *vault) total(kind string) (count int) {
	for _, item := range v.items() {
		if item.Kind == kind {
			count += item.Count
		}
	}
	return count
}

// camp is an arena that plays the content in testdata/camp.
type camp struct {
	*arena
	rules.Game
	content *content.Content
	vault   *vault
	now     time.Time
	log     bytes.Buffer
}

// camper is a peer, and its player as rules have it.
type camper struct {
	*peer
	player rules.Player
	camp   *camp
}

// campContent returns the content with some more TOML, and with some texts replaced by others.
func campContent(t testing.TB, more string, replacements ...string) *content.Content {
	files := fstest.MapFS{"more.toml": {Data: []byte(more)}}
	for _, name := range []string{"camp.toml", "panels/notice.xml"} {
		text, err := fs.ReadFile(os.DirFS("testdata/camp"), name)
		testenv.Must(t, err)
		files[name] = &fstest.MapFile{Data: []byte(strings.NewReplacer(replacements...).Replace(string(text)))}
	}
	loaded, err := content.Load(files, "camp")
	testenv.Must(t, err)
	return loaded
}

func flatWorld(t testing.TB) *world.World {
	return testenv.Load(t, world.Load, testenv.WorldFile(t, 257, testenv.Flat, testenv.SpawnAt(200, 200, 5)))
}

func newCamp(t testing.TB) *camp { return newCampIn(t, flatWorld(t), campContent(t, "")) }

func newCampIn(t testing.TB, w *world.World, game *content.Content) *camp {
	c := &camp{content: game, vault: &vault{}, now: time.Unix(2e9, 0)}
	c.start(t, w)
	return c
}

func (c *camp) config(w *world.World) sim.Config {
	config := configFor(w, ampleBudget)
	config.Content = c.content
	config.Vault = c.vault
	config.Now = func() time.Time { return c.now }
	config.Log = slog.New(slog.NewTextHandler(&c.log, nil))
	return config
}

func (c *camp) start(t testing.TB, w *world.World) {
	c.arena = newArena(t, c.config(w))
	c.Game = c.Sim.Game()
}

// crash starts again from what was stored, with no warning.
func (c *camp) crash() {
	c.DropRules()
	c.start(c.t, c.world)
}

func (c *camp) wait(d time.Duration) {
	c.now = c.now.Add(d)
	c.idle(2)
}

// enter joins the character with an id, from 1. Its name is Ann, Bob and so on.
func (c *camp) enter(id int64, x, z float32) camper {
	p := c.newPeer(&loginapi.Position{X: x, Z: z})
	p.grant.CharacterID = id
	p.grant.Name = []string{"Ann", "Bob", "Cat", "Dan"}[(id-1)%4]
	p.grant.Belongings = c.vault.Belongings(id)
	player, _ := c.Join(p, p)
	return camper{p, player, c}
}

// arrive is enter, with some items, and then waits for the first news.
func (c *camp) arrive(id int64, x, z float32, items content.Amounts) camper {
	p := c.enter(id, x, z)
	for _, kind := range slices.Sorted(maps.Keys(items)) {
		testenv.Must(c.t, p.player.Bag().Add(kind, items[kind]))
	}
	c.idle(3)
	return p
}

func (c *camp) put(kind string, x, z float32) rules.Thing {
	return c.Spawn(kind, terrain.Vec3{X: x, Z: z}, 0)
}

func (p camper) ask(action protocol.Action) uint32 {
	p.told.asked++
	action.Number = p.told.asked
	action.View = protocol.ViewTime(p.header.Tick * protocol.ViewTimePerTick)
	p.asks = append(p.asks, action)
	return action.Number
}

// await returns the refusal of an action, or "".
func (p camper) await(number uint32) string {
	for range 20 * movement.TickRate {
		i := slices.IndexFunc(p.told.outcomes, func(o protocol.Outcome) bool { return o.Number == number })
		if i >= 0 {
			return p.told.outcomes[i].Refusal
		}
		p.camp.step()
	}
	p.t.Fatalf("action %d was never answered", number)
	return ""
}

func (p camper) does(action protocol.Action) {
	p.t.Helper()
	if refusal := p.await(p.ask(action)); refusal != "" {
		p.t.Fatalf("%s was refused to %s: %s", action.Name, p.grant.Name, refusal)
	}
}

func (p camper) isRefused(action protocol.Action, words string) {
	p.t.Helper()
	if refusal := p.await(p.ask(action)); refusal == "" || !strings.Contains(refusal, words) {
		p.t.Fatalf("%+v: the refusal is %q, and should have %q", action, refusal, words)
	}
}

// slot and has go by what the client was told.
func (p camper) slot(kind string) protocol.Slot {
	number := p.camp.content.Kinds[kind].Number
	return protocol.Slot{Index: int16(slices.IndexFunc(p.told.bag.Slots, func(s protocol.Stack) bool { return s.Kind == number }))}
}

func (p camper) has(kind string, want int) {
	p.t.Helper()
	count := 0
	for _, s := range p.told.bag.Slots {
		if s.Kind == p.camp.content.Kinds[kind].Number {
			count += s.Count
		}
	}
	if count != want || p.player.Bag().Count(kind) != want {
		p.t.Fatalf("%s has %d %s and was told of %d; want %d", p.grant.Name, p.player.Bag().Count(kind), kind, count, want)
	}
}

func (p camper) placing(kind string, x, z float32) protocol.Action {
	return protocol.Action{Name: protocol.ActionPlace, From: p.slot(kind), X: x, Z: z}
}

func (p camper) places(kind string, x, z float32) rules.Thing {
	p.t.Helper()
	p.does(p.placing(kind, x, z))
	near := p.camp.ThingsNear(terrain.Vec3{X: x, Z: z}, 0.1)
	return near[slices.IndexFunc(near, func(t rules.Thing) bool { return t.Kind() == kind })]
}

func (p camper) goTo(x, z float32) {
	p.player.Place(movement.Stand(terrain.Vec3{X: x, Z: z}, p.camp.world).Feet, 0)
	p.camp.idle(2)
}

func (p camper) piles() (piles []protocol.Thing) {
	for _, t := range p.told.stills {
		if t.Pile > 0 {
			piles = append(piles, t)
		}
	}
	return piles
}

func on(name string, target rules.Entity) protocol.Action {
	return protocol.Action{Name: name, Target: target.ID()}
}

func (p camper) stowing(kind string, count int32) protocol.Action {
	to := protocol.Slot{Container: true, Index: protocol.Anywhere}
	return protocol.Action{Name: protocol.ActionMove, From: p.slot(kind), To: to, Count: count}
}

func taking(slot int16, count int32) protocol.Action {
	from := protocol.Slot{Container: true, Index: slot}
	return protocol.Action{Name: protocol.ActionMove, From: from, To: protocol.Slot{Index: protocol.Anywhere}, Count: count}
}

func (p camper) offering(kind string, count int32) protocol.Action {
	return protocol.Action{Name: protocol.ActionOffer, From: p.slot(kind), Count: count}
}

func (p camper) accepting() protocol.Action {
	return protocol.Action{Name: protocol.ActionAccept, Count: p.told.trade.Version}
}

func beginTrade(ann, bob camper) {
	ann.does(on(protocol.ActionTrade, bob.player))
	bob.does(on(protocol.ActionTrade, ann.player))
}
