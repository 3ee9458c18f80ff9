package things

import (
	"slices"

	"ridgeline/gameserver/rules"
	"ridgeline/shared/protocol"
	"ridgeline/terrain"
)

const (
	// actionsPerTick is more than anyone can click.
	actionsPerTick = 4
	// strayMetres is how far someone can move before a timed action is given up.
	strayMetres = 1.5
	// patienceTicks is the longest that an action waits for its cooldown, in place of being refused.
	patienceTicks = 20
	// maxOutcomes is how many are kept, to be repeated after a reconnection.
	maxOutcomes = 2 * protocol.MaxUnanswered
)

const refusalStopped = rules.Refusal("Stopped.")

// errands are the actions that a character has asked for.
type errands struct {
	last      uint32 // the highest number seen
	waiting   []protocol.Action
	timed     *timed
	outcomes  []protocol.Outcome // the latest
	untold    []protocol.Outcome
	readyAt   map[string]uint32 // ticks at which short cooldowns end, by action
	timedTold bool
	// wants is where the first of those waiting has to be done, if that is on another server. It has waited since wantedAt.
	wants    *Destination
	wantedAt uint32
}

// timed is an action that is under way.
type timed struct {
	request  protocol.Action
	progress protocol.Progress
	from     terrain.Vec3
	roams    bool // it can be done on the move
}

// Ask takes in an action. One whose number has been seen is not done again.
func (c *Character) Ask(request protocol.Action) {
	e := &c.errands
	if request.Number <= e.last {
		seen := slices.IndexFunc(e.outcomes, func(o protocol.Outcome) bool { return o.Number == request.Number })
		if seen >= 0 && !slices.Contains(e.untold, e.outcomes[seen]) {
			e.untold = appendLatest(e.untold, e.outcomes[seen])
		}
		return
	}
	e.last = request.Number
	switch {
	case !c.world.content.HasThings():
		e.answer(request, "This game has no actions.")
	case len(e.waiting) >= protocol.MaxUnanswered:
		e.answer(request, "You are asking for too much at once.")
	default:
		e.waiting = append(e.waiting, request)
	}
}

func (e *errands) answer(request protocol.Action, refusal rules.Refusal) {
	outcome := protocol.Outcome{Number: request.Number, Refusal: string(refusal)}
	e.outcomes = appendLatest(e.outcomes, outcome)
	e.untold = appendLatest(e.untold, outcome)
}

func appendLatest(outcomes []protocol.Outcome, outcome protocol.Outcome) []protocol.Outcome {
	if len(outcomes) == maxOutcomes {
		outcomes = slices.Delete(outcomes, 0, 1)
	}
	return append(outcomes, outcome)
}

func (c *Character) runErrands() {
	e := &c.errands
	if e.timed != nil {
		c.continueTimed()
	}
	for range min(actionsPerTick, len(e.waiting)) {
		request := e.waiting[0]
		if wait := c.cooldownLeft(request.Name); wait > 0 && wait <= patienceTicks {
			return
		}
		if !c.begin(request) {
			return
		}
		e.waiting = slices.Delete(e.waiting, 0, 1)
	}
}

// begin does an action, or starts the wait for one that takes time. It reports false if the action is to be tried again.
func (c *Character) begin(request protocol.Action) bool {
	e := &c.errands
	now := c.world.tick
	if e.wants == nil {
		e.wantedAt = now
	}
	e.wants = nil
	var wait delay
	refusal := c.world.attempt(request.Name, func() error {
		d, err := c.check(request)
		if err != nil {
			return err
		}
		if d.verb.delay != nil {
			wait = d.verb.delay(d)
		}
		if ticks(wait.seconds) == 0 {
			return d.perform()
		}
		// What could not be done now is refused now, and not after the wait.
		if err := d.verb.do(d); err != nil {
			return err
		}
		return errRehearsed
	})
	if e.wants != nil && now-e.wantedAt < elsewhereTicks {
		return false
	}
	e.wants = nil
	if refusal != "" || ticks(wait.seconds) == 0 {
		e.answer(request, refusal)
		return true
	}
	c.stopTimed()
	progress := protocol.Progress{Number: request.Number, Title: wait.title, From: now, To: now + ticks(wait.seconds)}
	e.timed = &timed{request: request, progress: progress, from: c.Feet(), roams: wait.roams}
	e.timedTold = false
	return true
}

func (c *Character) continueTimed() {
	w := c.world
	e := &c.errands
	under := e.timed
	if !under.roams && apart(c.Feet(), under.from) > strayMetres {
		c.stopTimed()
		return
	}
	if w.tick < under.progress.To {
		c.labour(under)
		return
	}
	e.timed = nil
	refusal := w.attempt(under.request.Name, func() error {
		d, err := c.check(under.request)
		if err != nil {
			return err
		}
		return d.perform()
	})
	if refusal == refusalElsewhere { // its tile has changed hands meanwhile, so it starts again
		e.wants = nil
		e.waiting = slices.Insert(e.waiting, 0, under.request)
		return
	}
	e.answer(under.request, refusal)
}

func (c *Character) stopTimed() {
	if e := &c.errands; e.timed != nil {
		e.answer(e.timed.request, refusalStopped)
		e.timed = nil
	}
}
