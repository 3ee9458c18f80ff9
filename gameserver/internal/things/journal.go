package things

import (
	"cmp"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"

	"ridgeline/gameserver/rules"
)

// journal is the open transaction. One may be begun within another, and undone by itself.
type journal struct {
	savepoint  uint64 // of the innermost; 0 if none is open
	savepoints uint64 // ever begun
	undo       []func()
	effects    []func() // for when the outermost has succeeded
	event      string   // what the ledger calls it
}

const refusalBug = rules.Refusal("Something went wrong, and nothing was changed.")

// errRehearsed undoes work that was done only to see whether it could be.
var errRehearsed = errors.New("it was only tried")

// InTransaction reports whether what is asked now may yet be undone.
func (w *World) InTransaction() bool { return w.journal.savepoint != 0 }

// Later does something that cannot be undone: when the open transaction has succeeded, or now if there is none.
func (w *World) Later(effect func()) {
	if w.InTransaction() {
		w.journal.effects = append(w.journal.effects, effect)
	} else {
		effect()
	}
}

func (w *World) onUndo(undo func()) {
	if w.InTransaction() {
		w.journal.undo = append(w.journal.undo, undo)
	}
}

// Atomically implements rules.Things.
func (w *World) Atomically(work func() error) error {
	j := &w.journal
	outer := j.savepoint
	undos := len(j.undo)
	effects := len(j.effects)
	j.savepoints++
	j.savepoint = j.savepoints

	err := guard(work)
	j.savepoint = outer
	if err != nil {
		for _, undo := range slices.Backward(j.undo[undos:]) {
			undo()
		}
		j.undo = slices.Delete(j.undo, undos, len(j.undo))
		j.effects = slices.Delete(j.effects, effects, len(j.effects))
	}
	if outer == 0 {
		j.finish()
	}
	return err
}

func (j *journal) finish() {
	j.undo = slices.Delete(j.undo, 0, len(j.undo))
	for _, effect := range j.effects {
		effect()
	}
	j.effects = slices.Delete(j.effects, 0, len(j.effects))
}

func guard(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	return work()
}

// transact is attempt for work that no player has asked for, so that nobody is told of a refusal.
func (w *World) transact(event string, work func() error) { _ = w.attempt(event, work) }

// attempt runs a handler, and returns what the player is to be told, or "". Any failure but a refusal is logged.
func (w *World) attempt(event string, work func() error) rules.Refusal {
	w.journal.event = event
	err := w.Atomically(work)
	w.journal.event = ""
	if err == nil || errors.Is(err, errRehearsed) {
		return ""
	}
	if refusal, ok := errors.AsType[rules.Refusal](err); ok {
		return cmp.Or(refusal, "You cannot do that.")
	}
	w.complaints.Do(func() { w.log.Error("a handler failed, and was undone", "handler", event, "error", err) })
	return refusalBug
}
