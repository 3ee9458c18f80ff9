// Package things is what a world has besides people: things, creatures, items, and the actions that players take on them.
//
// Every change goes through holder.touch. That is what lets a transaction be undone, and what has the change shown and stored.
package things

import (
	"log/slog"
	"math"
	"math/rand/v2"
	"time"

	"golang.org/x/time/rate"

	"ridgeline/gameserver/internal/content"
	"ridgeline/gameserver/internal/interest"
	"ridgeline/gameserver/internal/priority"
	"ridgeline/gameserver/internal/realm"
	"ridgeline/gameserver/rules"
	"ridgeline/shared/building"
	"ridgeline/shared/loginapi"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/shared/world"
	"ridgeline/terrain"
)

// Config describes a world's things.
type Config struct {
	Land     *world.World
	Content  *content.Content
	Scene    *interest.Scene
	Machines *building.Machines
	Random   *rand.Rand
	Now      func() time.Time
	Log      *slog.Logger
	Vault    Vault
	Realm    Realm // nil for a world on one server
	// AppendNear appends the characters whose bodies reach into a box, some perhaps twice.
	AppendNear func(dst []*Character, box terrain.Box) []*Character
}

// World implements rules.Things. It belongs to one goroutine, but for Character.Brief.
type World struct {
	land       *world.World
	content    *content.Content
	scene      *interest.Scene
	machines   *building.Machines
	random     *rand.Rand
	now        func() time.Time
	log        *slog.Logger
	appendNear func([]*Character, terrain.Box) []*Character

	realm Realm
	tiles realm.Grid

	tick       uint32
	founding   bool         // until the rules have started
	characters []*Character // in order of arrival, ghosts included
	playing    map[int64]*Character
	made       map[int64]*Thing // all but what grew or came with the world
	named      map[string]*Thing
	placed     map[int64]int // how many things each character owns
	nextID     int64
	cells      cells
	wild       wild
	herd       herd
	spawn      protocol.Spawn
	timers     priority.Queue[int64, timer]
	messages   []letter
	handlers   handlers
	journal    journal
	store      store
	showing    showing
	complaints rate.Sometimes

	near []*Character // reused
}

// handlers are the game's, by name.
type handlers struct {
	actions       map[string]func(rules.Action) error
	before, after map[string][]func(rules.Action) error
	messages      map[string][]func(rules.Entity, rules.Message) error
	timers        map[string]func(rules.Thing) error
}

// New returns a world with the things that were stored. Start the rules, and then call Grow.
func New(c Config) *World {
	w := &World{
		land:       c.Land,
		content:    c.Content,
		scene:      c.Scene,
		machines:   c.Machines,
		random:     c.Random,
		now:        c.Now,
		log:        c.Log,
		appendNear: c.AppendNear,
		realm:      c.Realm,
		tiles:      realm.GridOver(c.Land.Ground),
		founding:   true,
		playing:    map[int64]*Character{},
		made:       map[int64]*Thing{},
		named:      map[string]*Thing{},
		placed:     map[int64]int{},
		store:      store{vault: c.Vault, strays: map[string]bool{}},
		complaints: rate.Sometimes{First: 20, Interval: time.Second},
		handlers: handlers{
			actions:  map[string]func(rules.Action) error{},
			before:   map[string][]func(rules.Action) error{},
			after:    map[string][]func(rules.Action) error{},
			messages: map[string][]func(rules.Entity, rules.Message) error{},
			timers:   map[string]func(rules.Thing) error{},
		},
	}
	if w.content.HasThings() {
		w.cells = newCells(c.Land)
		w.findScenery()
		w.load(c.Vault.TakeStored())
	}
	return w
}

// Step plays a tick, after the characters have moved.
func (w *World) Step(tick uint32) {
	w.tick = tick
	if w.content.HasThings() {
		for _, c := range w.characters {
			if !c.away {
				c.step()
			}
		}
		w.expireAbsent()
		w.followRenames()
		w.fireTimers()
		w.wakeCreatures()
		w.stepCreatures()
	}
	w.deliverMessages()
}

// Now implements rules.Things.
func (w *World) Now() time.Time { return w.now() }

func (w *World) newID() int64 {
	if w.nextID == w.store.firstID+loginapi.IDsPerRun {
		panic("this run has used all of its ids; restart the game server")
	}
	w.nextID++
	return w.nextID - 1
}

func (w *World) kind(name string) *content.Kind {
	kind := w.content.Kinds[name]
	if kind == nil {
		panic(unknown("kind", name, w.content.Kinds))
	}
	return kind
}

func ticks(seconds float64) uint32 { return uint32(math.Round(seconds * movement.TickRate)) }

func duration(seconds float64) time.Duration { return time.Duration(seconds * float64(time.Second)) }

// apart is the distance between two points over the map, whatever their heights.
func apart(a, b terrain.Vec3) float32 { return terrain.Vec3{X: a.X - b.X, Z: a.Z - b.Z}.Len() }
