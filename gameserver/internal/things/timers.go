package things

import (
	"maps"
	"strings"
	"time"
)

// The names under which timers are stored.
const (
	timerRegrow = "regrow"
	timerBecome = "become"
	timerDecay  = "decay"
	gameTimers  = "game." // and then the game's name for it
)

const (
	// timersPerTick spreads out those that fell due while the server was stopped.
	timersPerTick = 200
	// coveredWait is how long a thing waits to grow back, each time that it finds its spot taken.
	coveredWait = 2 * time.Minute
)

// timer is an entry in the queue. It is void if the thing's timer of that name has since been changed.
type timer struct {
	thing *Thing
	name  string
}

func (t *Thing) setTimer(name string, after time.Duration) {
	w := t.world
	due := w.now().Add(after).UnixMilli()
	t.touch()
	t.timers = with(t.timers, name, due)
	w.Later(func() { w.timers.Push(due, timer{t, name}) })
}

func (t *Thing) queueTimers() {
	for name, due := range t.timers {
		t.world.timers.Push(due, timer{t, name})
	}
}

func (w *World) fireTimers() {
	now := w.now().UnixMilli()
	// Those that a handler sets wait for the next tick.
	for range min(timersPerTick, w.timers.Len()) {
		due := w.timers.Lowest()
		if due > now {
			return
		}
		next := w.timers.Pop()
		if next.thing.mayChange() && next.thing.timers[next.name] == due {
			w.fire(next.thing, next.name)
		}
	}
}

func (w *World) fire(t *Thing, name string) {
	own, isGames := strings.CutPrefix(name, gameTimers)
	handle := w.handlers.timers[own]
	if isGames && handle == nil {
		w.reportStray("timer", own)
		return
	}
	t.touch() // outside the transaction, so that a handler that fails is not called for ever
	t.timers = maps.Clone(t.timers)
	delete(t.timers, name)
	w.transact(own, func() error {
		switch name {
		case timerRegrow:
			t.regrow()
		case timerBecome:
			t.become()
		case timerDecay:
			t.Remove()
		default:
			return handle(t)
		}
		return nil
	})
}

func (t *Thing) regrow() {
	if t.world.covered(t) {
		t.setTimer(timerRegrow, coveredWait)
		return
	}
	t.touch()
	t.spent = false
	if t.creature != nil {
		t.health = int32(t.kind.Creature.Health)
		t.world.Later(t.returnHome)
	}
}

// become replaces a thing by one of the kind that it turns into, which has the same owner, name and stored items.
func (t *Thing) become() {
	w := t.world
	if t.kind.Becomes == "" { // the content has changed
		return
	}
	next := w.newThing(w.newID(), w.kind(t.kind.Becomes), t.at, t.yaw)
	next.owner = t.owner
	next.name = t.name
	next.access = t.access
	next.allowed = t.allowed
	w.add(next)
	for slot, items := range t.slots {
		if items.kind != nil && next.receive(t.takeFrom(slot, items.count), &t.holder) != nil {
			w.drop(items, t.at, &t.holder)
		}
	}
	t.Remove()
}
