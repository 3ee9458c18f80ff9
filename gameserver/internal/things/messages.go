package things

import (
	"slices"

	"ridgeline/gameserver/rules"
)

// maxMessages bounds the queue against handlers that answer each message with several.
const maxMessages = 100_000

type letter struct {
	to int64
	rules.Message
}

// Send implements rules.Things.
func (w *World) Send(to int64, m rules.Message) {
	w.Later(func() {
		if len(w.messages) < maxMessages {
			w.messages = append(w.messages, letter{to, m})
			return
		}
		w.complaints.Do(func() { w.log.Error("too many messages wait, so one is dropped", "message", m.Name) })
	})
}

// deliverMessages leaves those that are sent meanwhile for the next tick.
func (w *World) deliverMessages() {
	waiting := len(w.messages)
	for i := range waiting {
		l := w.messages[i]
		switch to := w.holder(l.to); {
		case to != nil && !to.remote():
			w.transact(l.Name, func() error { return to.handle(l.Message) })
		case w.realm != nil && l.to != 0:
			w.realm.Post(l.to, l.Message)
		}
	}
	w.messages = slices.Delete(w.messages, 0, waiting)
}

func (h *holder) handle(m rules.Message) error {
	const most = 1 << 30
	amount := int(min(max(m.Amount, 0), most))
	switch {
	case m.Name == rules.Harm && h.character != nil:
		h.character.harm(amount, m.From)
	case m.Name == rules.Harm:
		h.thing.harm(amount, m.From)
	case m.Name == rules.Heal && h.character != nil:
		h.character.heal(amount)
	case m.Name == rules.Heal:
		h.thing.heal(amount)
	case m.Name == rules.Defeated && h.character != nil:
		h.character.award(amount)
	}
	for _, handle := range h.world.handlers.messages[m.Name] {
		if err := handle(h.entity(), m); err != nil {
			return err
		}
	}
	return nil
}
