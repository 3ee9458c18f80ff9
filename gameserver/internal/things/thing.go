package things

import (
	"time"

	"ridgeline/gameserver/internal/content"
	"ridgeline/gameserver/rules"
	"ridgeline/shared/loginapi"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/terrain"
)

// origin is how a thing came to be.
type origin uint8

const (
	made    origin = iota // during play
	grown                 // by the content, at each start
	scenery               // with the world, so that clients have it already
)

// Thing implements rules.Thing.
type Thing struct {
	kind   *content.Kind
	at     terrain.Vec3
	yaw    movement.Angle
	origin origin
	pile   bool // it is items of its kind, lying on the ground
	thingState

	name     string // if there is only one
	owner    loginapi.Person
	creature *creature // nil for a still thing
	place    int32     // in its layer
	inVault  bool
	// In a realm, a thing is fresh from when it is made until it is stored, and is this server's until then wherever it stands.
	// One that Ensure made in Start is founding until some server has stored it.
	fresh, founding bool
	holder
}

// thingState is what a transaction can change. Its slice and its map are replaced, never changed.
type thingState struct {
	removed  bool
	spent    bool
	gathered int32
	health   int32
	access   string
	allowed  []loginapi.Person
	timers   map[string]int64
}

// newThing returns a thing that is not yet in the world.
func (w *World) newThing(id int64, kind *content.Kind, at terrain.Vec3, yaw movement.Angle) *Thing {
	const wholeSteps = ^movement.Angle(0xff)
	t := &Thing{kind: kind, at: protocol.Snapped(at), yaw: yaw & wholeSteps}
	t.holder = holder{world: w, id: id, thing: t, slots: make([]stack, kind.Slots)}
	if kind.Solid {
		t.yaw = movement.Angle(protocol.QuarterTurns(yaw) << 14)
	}
	if kind.Creature != nil {
		t.health = int32(kind.Creature.Health)
	}
	return t
}

// install puts a thing in the world's indices.
func (w *World) install(t *Thing) {
	if t.origin == made {
		w.made[t.id] = t
	}
	if t.name != "" {
		w.named[t.name] = t
	}
	if t.owner.ID != 0 {
		w.placed[t.owner.ID]++
	}
	if t.kind.Creature != nil && !t.pile {
		w.herd.add(t)
	} else {
		w.file(t)
	}
}

// uninstall takes a removed thing out of them. That waits until nothing can undo its removal.
func (w *World) uninstall(t *Thing) {
	delete(w.made, t.id)
	if w.named[t.name] == t {
		delete(w.named, t.name)
	}
	if t.owner.ID != 0 {
		w.placed[t.owner.ID]--
	}
	if t.creature != nil {
		w.dropCreature(t)
	} else {
		w.unfile(t)
	}
}

// add puts a new thing in the world.
func (w *World) add(t *Thing) {
	t.fresh = true
	w.install(t)
	w.onUndo(func() {
		t.removed = true
		w.uninstall(t)
	})
	t.announce()
	t.countForOwner(1)
	if t.pile {
		return
	}
	if t.kind.Becomes != "" {
		t.setTimer(timerBecome, duration(t.kind.BecomesSeconds))
	}
	if t.creature == nil {
		w.clearUnder(t)
	}
}

// announce has a thing stored, and shown whether or not it changes.
func (t *Thing) announce() {
	t.touch()
	t.shown = protocol.News{}
}

func (t *Thing) countForOwner(change int) {
	if owner := t.world.playing[t.owner.ID]; owner != nil && !owner.away {
		owner.touchUnstored()
		owner.placed += change
	}
}

// onGround returns the nearest point that is over the map, on the ground or on the floor of the building that it is in.
func (w *World) onGround(at terrain.Vec3) terrain.Vec3 {
	if w.land.Contains(at) && w.land.Site.Indoors(at) {
		return at
	}
	return movement.Stand(at, w.land).Feet
}

// Spawn implements rules.Things.
func (w *World) Spawn(kind string, at terrain.Vec3, facing movement.Angle) rules.Thing {
	t := w.newThing(w.newID(), w.kind(kind), w.onGround(at), facing)
	w.add(t)
	return t
}

// Ensure implements rules.Things.
func (w *World) Ensure(name, kind string, at terrain.Vec3, facing movement.Angle) rules.Thing {
	name = storable(name)
	if name == "" {
		panic("Ensure needs a name")
	}
	if t := w.Named(name); t != nil {
		return t
	}
	before := w.named[name] // removed in this tick, which may yet be undone
	w.onUndo(func() {
		if before != nil {
			w.named[name] = before
		}
	})
	t := w.newThing(w.newID(), w.kind(kind), w.onGround(at), facing)
	t.name = name
	if w.founding && w.realm != nil && w.made[foundingID(name)] == nil {
		t.id = foundingID(name)
		t.founding = true
	}
	w.add(t)
	return t
}

// Named implements rules.Things.
func (w *World) Named(name string) rules.Thing {
	if t := w.named[name]; t != nil && !t.removed {
		return t
	}
	return nil
}

// Thing implements rules.Things.
func (w *World) Thing(id int64) rules.Thing {
	if t := w.thing(id); t != nil {
		return t
	}
	return nil
}

func (w *World) thing(id int64) *Thing {
	if _, _, wild := protocol.WildSpot(id); wild {
		return w.wildThing(id)
	}
	if t := w.made[id]; t != nil && !t.removed {
		return t
	}
	return nil
}

// ThingsNear implements rules.Things.
func (w *World) ThingsNear(at terrain.Vec3, metres float32) (near []rules.Thing) {
	for t := range w.stillIn(terrain.Box{Low: at, High: at}.Grown(metres)) {
		if apart(t.at, at) <= metres && !t.untouchedScenery() {
			near = append(near, t)
		}
	}
	for _, t := range w.herd.all {
		if apart(t.at, at) <= metres && !t.removed {
			near = append(near, t)
		}
	}
	return near
}

// ID implements rules.Entity.
func (t *Thing) ID() int64 { return t.id }

// Name implements rules.Entity.
func (t *Thing) Name() string { return t.kind.Title }

// Kind implements rules.Entity.
func (t *Thing) Kind() string { return t.kind.Name }

// Feet implements rules.Entity.
func (t *Thing) Feet() terrain.Vec3 { return t.at }

// Owner implements rules.Thing.
func (t *Thing) Owner() int64 { return t.owner.ID }

// Spent implements rules.Thing.
func (t *Thing) Spent() bool { return t.spent }

// Health implements rules.Entity.
func (t *Thing) Health() (now, most int) {
	if t.creature == nil {
		return 0, 0
	}
	return int(t.health), t.kind.Creature.Health
}

// Remove implements rules.Thing.
func (t *Thing) Remove() {
	if !t.mayChange() {
		return
	}
	t.touch()
	for slot, items := range t.slots {
		if items.kind != nil {
			t.world.enter(t.takeFrom(slot, items.count), t.inLedger(), loginapi.Holder{})
		}
	}
	if t.origin == made {
		t.removed = true
		t.countForOwner(-1)
	} else {
		t.spend()
	}
}

// SetTimer implements rules.Thing.
func (t *Thing) SetTimer(name string, after time.Duration) {
	if t.mayChange() {
		t.setTimer(gameTimers+storable(name), after)
	}
}

// spend uses it up. It grows back if its kind does.
func (t *Thing) spend() {
	t.touch()
	t.spent = true
	t.gathered = 0
	if t.kind.RegrowSeconds > 0 {
		t.setTimer(timerRegrow, duration(t.kind.RegrowSeconds))
	}
}

func (t *Thing) untouchedScenery() bool { return t.origin == scenery && !t.spent && noneSet(t.fields) }

// solid reports whether its kind's boxes are in the way. Scenery is the world's own business.
func (t *Thing) solid() bool { return !t.removed && !t.spent }

// pileBounds is what is aimed at of items on the ground.
var pileBounds = terrain.Box{Low: terrain.Vec3{X: -0.25, Z: -0.25}, High: terrain.Vec3{X: 0.25, Y: 0.5, Z: 0.25}}

func (t *Thing) bounds() terrain.Box {
	if t.pile {
		return pileBounds.Moved(t.at)
	}
	return protocol.Placed(t.kind.Shown.Bounds, t.at, t.yaw)
}
