package things

import (
	"bytes"
	"slices"

	"ridgeline/gameserver/internal/interest"
	"ridgeline/shared/protocol"
	"ridgeline/terrain"
)

// eventMetres is how far off an event is shown.
const eventMetres = 60

// Events this near may overdraw the room by so much. Otherwise the bag that a tree fills crowds out its fall on a slow link.
const nearEventMetres, nearEventBytes = 8, 200

// lookTicks is how often looks are compared anyway, for a change that was missed by a client which had fallen behind.
const lookTicks = 20

// view is what a character's client has been told. It is kept as versions, not as a queue, so nothing can be dropped.
type view struct {
	revision, windowRevision uint32
	bag, look, window, trade protocol.News // as last sent
	spawn                    protocol.Spawn
	lookOwed                 bool // its own may have changed
	looksDueAt               uint32
	stills                   [layerCount]survey
}

// briefing is one call of Brief.
type briefing struct {
	*Character
	feet    terrain.Vec3
	news    protocol.News
	room    int // bytes of news that the next snapshot will carry
	viewer  *interest.Viewer
	scratch *interest.Scratch
}

// Forget is for a new connection, which knows nothing.
func (c *Character) Forget() {
	c.view = view{revision: c.revision - 1}
	c.errands.timedTold = false
}

// Brief appends a character's news of the frozen tick. Any number of characters can be briefed at once.
func (c *Character) Brief(news protocol.News, viewer *interest.Viewer, scratch *interest.Scratch) protocol.News {
	b := briefing{Character: c, feet: c.Feet(), news: news, room: int(viewer.NewsRoom()), viewer: viewer, scratch: scratch}
	if !c.world.content.HasThings() {
		b.tellOutcomes()
		return b.news
	}
	// An outcome comes after what it has changed, and the wild comes last, since it takes whatever room is left.
	b.tellSpawn()
	caughtUp := len(b.news) < b.room
	b.tellOwn(caughtUp)
	c.view.stills[madeLayer].update(&b, madeLayer)
	b.tellEvents()
	b.tellOutcomes()
	b.tellLooks()
	c.view.stills[wildLayer].update(&b, wildLayer)
	return b.news
}

func (b *briefing) tellSpawn() {
	spawn := b.world.spawn
	if spawn != b.view.spawn {
		b.view.spawn = spawn
		b.news = protocol.Add(b.news, spawn)
	}
}

// tellOwn holds the character's look back from a client that is behind. A game's fields can be long and change often, and
// stale copies of them would delay all else.
func (b *briefing) tellOwn(caughtUp bool) {
	v := &b.view
	about := b.window.about
	unchanged := v.revision == b.revision && (about == nil || v.windowRevision == about.revision)
	if unchanged && (!v.lookOwed || !caughtUp) {
		return
	}
	v.revision = b.revision
	if about != nil {
		v.windowRevision = about.revision
	}
	b.tellIfNew(&v.bag, b.news.AddBag(b.seenBag()))
	v.lookOwed = !caughtUp && v.look != nil
	if !v.lookOwed {
		b.tellIfNew(&v.look, b.news.AddLook(b.look(true)))
	}
	b.tellIfNew(&v.window, b.news.AddWindow(b.seenWindow()))
	b.tellIfNew(&v.trade, b.news.AddTrade(b.seenTrade()))
}

// tellIfNew keeps the item that has been added to the news, unless it is the one that was last sent.
func (b *briefing) tellIfNew(last *protocol.News, longer protocol.News) {
	if item := longer[len(b.news):]; !bytes.Equal(item, *last) {
		*last = append((*last)[:0], item...)
		b.news = longer
	}
}

func (b *briefing) tellOutcomes() {
	e := &b.errands
	for _, outcome := range e.untold {
		b.news = b.news.AddOutcome(outcome)
	}
	e.untold = e.untold[:0]
	if e.timed != nil && !e.timedTold {
		e.timedTold = true
		b.news = b.news.AddProgress(e.timed.progress)
	}
}

func (b *briefing) tellLooks() {
	s := &b.world.showing
	v := &b.view
	radius := b.world.land.ViewRadius
	changedNear := slices.ContainsFunc(s.restyled, func(at terrain.Vec3) bool {
		dx, dz := at.X-b.feet.X, at.Z-b.feet.Z
		return dx*dx+dz*dz <= radius*radius
	})
	entered := b.viewer.TakeEntered()
	if !entered && !changedNear && b.world.tick < v.looksDueAt {
		return
	}
	v.looksDueAt = 0
	for index, known := range b.viewer.Looks(b.world.scene) {
		if body := &s.bodies[index]; *known != body.version {
			if len(b.news) >= b.room {
				return
			}
			*known = body.version
			b.news = append(b.news, body.holder.shown...)
		}
	}
	v.looksDueAt = b.world.tick + lookTicks
}

// tellEvents leaves out those of others when there is no room, since a late one would mean nothing.
func (b *briefing) tellEvents() {
	events := b.world.showing.events
	for i := range events {
		e := &events[i]
		dx, dz := e.At.X-b.feet.X, e.At.Z-b.feet.Z
		if dx*dx+dz*dz > eventMetres*eventMetres {
			continue
		}
		room := b.room
		if dx*dx+dz*dz < nearEventMetres*nearEventMetres {
			room += nearEventBytes
		}
		if e.subject == &b.holder || (!e.private && len(b.news) < room && b.knows(e.subject)) {
			b.news = append(b.news, e.News...)
		}
	}
}

func (b *briefing) knows(h *holder) bool {
	scene := b.world.scene
	switch {
	case h.character != nil:
		return !h.character.left && b.viewer.Sees(scene, h.character.index)
	case h.thing.creature != nil:
		return b.viewer.Sees(scene, h.thing.creature.index)
	}
	return b.sees(h.thing.target())
}

// target is how a still thing's sight is tested.
type target struct {
	at     terrain.Vec3
	height float32 // of the point that must be in sight
	reach  float32 // within which it could be bumped into
}

func (t *Thing) target() target {
	const (
		lowest = 0.5
		// The scene raises the far end of the line by a little more than this.
		raised     = 2
		bumpMetres = 3
	)
	found := target{at: t.at, height: lowest}
	if t.pile {
		return found
	}
	corner := t.kind.Shown.Bounds.High
	if !t.spent {
		found.height = max(corner.Y-raised, lowest)
	}
	if t.kind.Solid {
		found.reach = bumpMetres + max(corner.X, corner.Z)
	}
	return found
}

// sees tests the sight of a still thing, as the scene tests that of a character. One that could be bumped into is always seen.
func (b *briefing) sees(t target) bool {
	way := t.at.Sub(b.feet)
	return way.Dot(way) < t.reach*t.reach || b.world.scene.Shows(b.index, b.scratch, t.at.Add(terrain.Vec3{Y: t.height}))
}
