package things

import (
	"maps"
	"slices"

	"ridgeline/gameserver/internal/content"
	"ridgeline/gameserver/rules"
	"ridgeline/internal/spelling"
)

// OnAction implements rules.Things.
func (w *World) OnAction(name string, handle func(rules.Action) error) {
	if w.content.Actions[name] == nil {
		panic(unknown("action", name, w.content.Actions))
	}
	w.handlers.actions[name] = handle
}

// Before implements rules.Things.
func (w *World) Before(name string, veto func(rules.Action) error) {
	w.needAction(name)
	w.handlers.before[name] = append(w.handlers.before[name], veto)
}

// After implements rules.Things.
func (w *World) After(name string, handle func(rules.Action) error) {
	w.needAction(name)
	w.handlers.after[name] = append(w.handlers.after[name], handle)
}

// OnMessage implements rules.Things.
func (w *World) OnMessage(name string, handle func(rules.Entity, rules.Message) error) {
	w.handlers.messages[name] = append(w.handlers.messages[name], handle)
}

// OnTimer implements rules.Things.
func (w *World) OnTimer(name string, handle func(rules.Thing) error) {
	w.handlers.timers[name] = handle
}

func (w *World) needAction(name string) {
	if _, ok := w.verb(name); !ok {
		names := slices.AppendSeq(slices.Collect(maps.Keys(builtIn)), maps.Keys(w.content.Actions))
		panic(spelling.Unknown("action", name, names))
	}
}

// described is what content has by name.
type described interface {
	*content.Kind | *content.Action | *content.Field | string
}

// unknown words the complaint about a name that a game's code has, and its content lacks.
func unknown[T described](what, name string, valid map[string]T) string {
	return spelling.Unknown(what, name, slices.Collect(maps.Keys(valid)))
}
