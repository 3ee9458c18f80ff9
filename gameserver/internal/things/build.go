package things

import (
	"fmt"
	"slices"

	"ridgeline/gameserver/rules"
	"ridgeline/internal/siting"
	"ridgeline/internal/stock"
	"ridgeline/shared/loginapi"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/terrain"
)

// largestReach is how far the bounds of the largest kind are from its middle, in metres.
const largestReach = 12

func build(d *deed) error {
	w := d.world
	c := d.actor
	wanted := terrain.Vec3{X: d.X, Z: d.Z}
	switch {
	case !d.item.Placeable:
		return rules.Refuse("That cannot be placed.")
	case !(apart(wanted, c.Feet()) <= protocol.PlaceMetres+reachSlack):
		return rules.Refuse("That is too far away.")
	case c.placed >= w.content.Character.Quota:
		return rules.Refuse(fmt.Sprintf("You can have %d things placed. Remove one first.", w.content.Character.Quota))
	}
	t := w.newThing(w.newID(), d.item, movement.Stand(wanted, w.land).Feet, d.Yaw)
	t.owner = loginapi.Person{ID: c.id, Name: c.body.Name()}
	if !w.inSight(c.body.Body().Eye(), t.bounds(), nil) {
		return rules.Refuse("You cannot see that spot.")
	}
	if !w.owns(t.tile()) {
		return c.goTo(t.destination())
	}
	if w.nearSpawn(t.at, 0) {
		return rules.Refuse(siting.NearSpawn.Sentence)
	}
	if err := w.checkSite(t); err != nil {
		return err
	}

	items := c.takeFrom(int(d.From.Index), 1)
	t.fields = items.fields
	if t.kind.Slots > 0 {
		t.access = protocol.AccessOwner
	}
	w.add(t)
	w.enter(items, c.inLedger(), t.inLedger())
	t.Play(stock.Build)
	d.target = &t.holder
	return nil
}

// Fits implements rules.Things.
func (w *World) Fits(kind string, at terrain.Vec3, facing movement.Angle) bool {
	return w.land.Contains(terrain.Vec3{X: at.X, Z: at.Z}) &&
		w.checkSite(w.newThing(0, w.kind(kind), movement.Stand(at, w.land).Feet, facing)) == nil
}

// checkSite is for a thing that is not yet in the world.
func (w *World) checkSite(t *Thing) error {
	bounds := t.bounds()
	if fault, found := siting.Ground(w.land, bounds, t.at.Y); found {
		return rules.Refuse(fault.Sentence)
	}
	for other := range w.stillIn(bounds.Grown(largestReach + siting.DoorMetres)) {
		theirs := other.origin == made && other.owner.ID != t.owner.ID && t.owner.ID != 0
		keptFree := theirs && siting.KeepsOthersOff(other.kind.Shown, other.owner.ID != 0)
		switch {
		case other.pile:
		case keptFree && other.bounds().Overlaps(bounds.Grown(siting.DoorMetres)):
			return rules.Refuse(siting.NearOthers.Sentence)
		case other.inTheWayOf(t):
			return rules.Refuse(other.kind.Title + " is in the way.")
		}
	}
	for box := range t.boxes {
		if len(w.charactersIn(box)) > 0 {
			return rules.Refuse("Someone is standing there.")
		}
	}
	return nil
}

// inTheWayOf lets furniture stand in a hut, and anything stand on plants and on the spot of what is spent.
func (t *Thing) inTheWayOf(placed *Thing) bool {
	if !t.bounds().Grown(siting.MostFall).Overlaps(placed.bounds()) {
		return false
	}
	if t.origin != made {
		return t.kind.Solid && !t.spent && t.bounds().Overlaps(placed.bounds())
	}
	mine := t.footprint()
	return slices.ContainsFunc(placed.footprint(), func(box terrain.Box) bool {
		return slices.ContainsFunc(mine, box.Grown(-siting.Touching).Overlaps)
	})
}

// dismantle turns a placed thing back into an item.
func dismantle(d *deed) error {
	t, err := d.own()
	if err != nil {
		return err
	}
	if len(t.items()) > 0 {
		return rules.Refuse("Empty it first.")
	}
	t.Remove()
	if !t.kind.Placeable { // it has become something else
		return nil
	}
	d.item = t.kind
	items := stack{kind: t.kind, count: 1, fields: t.fields}
	if t.kind.Stack == 1 {
		items.serial = d.world.newID()
	}
	return d.actor.receive(items, d.target)
}

// own returns the target if the actor placed it.
func (d *deed) own() (*Thing, error) {
	t := d.standing()
	if t == nil || t.owner.ID != d.actor.id {
		return nil, rules.Refuse("That is not yours.")
	}
	return t, nil
}

func refuseOwner(t *Thing) error { return rules.Refuse("That belongs to " + t.owner.Name + ".") }

// footprint returns the boxes that nothing else may be placed in: its solids or, if it has none, its bounds.
func (t *Thing) footprint() []terrain.Box {
	if t.kind.Solid {
		return slices.Collect(t.boxes)
	}
	return []terrain.Box{t.bounds()}
}
