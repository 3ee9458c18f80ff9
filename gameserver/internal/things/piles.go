package things

import (
	"math"
	"time"

	"ridgeline/gameserver/rules"
	"ridgeline/shared/loginapi"
	"ridgeline/terrain"
)

const (
	// decayTime is how long items lie on the ground after the last was added.
	decayTime = 10 * time.Minute
	// mergeMetres is how near a pile must be for items of its kind to join it.
	mergeMetres = 1.5
)

func (t *Thing) makePile() {
	t.pile = true
	t.slots = make([]stack, 1)
}

// drop leaves items on the ground. They come from a holder or, if that is nil, are new.
func (w *World) drop(items stack, at terrain.Vec3, from *holder) {
	pile := w.pileFor(items, at)
	pile.touch()
	fill(pile.slots, items, pile.limit(items.kind))
	pile.setTimer(timerDecay, decayTime)
	if from != nil {
		w.enter(items, from.inLedger(), pile.inLedger())
	} else if items.serial != 0 {
		w.enter(items, loginapi.Holder{}, pile.inLedger())
	}
}

func (w *World) pileFor(items stack, at terrain.Vec3) *Thing {
	lifted := at.Add(terrain.Vec3{Y: pileBounds.High.Y})
	for t := range w.stillIn(terrain.Box{Low: at, High: at}.Grown(mergeMetres)) {
		joins := t.pile && t.kind == items.kind && t.at.Sub(at).Len() <= mergeMetres && t.room(items.kind) >= items.count
		if joins && w.inSight(lifted, t.bounds(), nil) {
			return t
		}
	}
	pile := w.newThing(w.newID(), items.kind, at, 0)
	pile.makePile()
	w.add(pile)
	return pile
}

// dropAround sets out the n'th of several piles near a point, so that each can be aimed at.
func (w *World) dropAround(items stack, at terrain.Vec3, n int, from *holder) {
	const goldenAngle, spacing = 2.39996, 0.55
	sin, cos := math.Sincos(goldenAngle * float64(n))
	away := terrain.Vec3{X: float32(cos), Z: float32(sin)}.Scale(spacing * float32(math.Sqrt(float64(n))))
	w.drop(items, w.restingPlace(at, away), from)
}

// restingPlace returns the ground some way from a point, or the point itself if a wall is in between.
func (w *World) restingPlace(at, away terrain.Vec3) terrain.Vec3 {
	spot := w.onGround(at.Add(away))
	knee := terrain.Vec3{Y: pileBounds.High.Y}
	if w.clear(at.Add(knee), spot.Add(knee), nil) && !w.blocked(pileBounds.Moved(spot)) {
		return spot
	}
	return w.onGround(at)
}

// spill drops a thing's items round it.
func (t *Thing) spill() {
	for slot, items := range t.slots {
		if items.kind != nil {
			t.world.dropAround(t.takeFrom(slot, items.count), t.at, slot, &t.holder)
		}
	}
}

func drop(d *deed) error {
	items, err := d.takeCount()
	if err != nil {
		return err
	}
	const tossMetres = 1.25
	x, z := d.actor.body.Facing().Heading()
	at := d.world.restingPlace(d.actor.Feet(), terrain.Vec3{X: x, Z: z}.Scale(tossMetres))
	d.world.drop(items, at, d.source)
	return nil
}

// pickUp takes as much of a pile as fits.
func pickUp(d *deed) error {
	pile := d.target.thing
	if pile == nil || !pile.pile || pile.slots[0].kind == nil {
		return rules.Refuse("That cannot be picked up.")
	}
	d.item = pile.kind
	count := min(pile.slots[0].count, d.actor.room(pile.kind))
	if count == 0 {
		return d.actor.full()
	}
	items := pile.takeFrom(0, count)
	if pile.slots[0].kind == nil {
		pile.Remove()
	}
	return d.actor.receive(items, d.target)
}
