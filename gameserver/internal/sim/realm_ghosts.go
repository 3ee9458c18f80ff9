package sim

import (
	"slices"

	"ridgeline/gameserver/internal/realm"
	"ridgeline/gameserver/internal/things"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
)

// idleFrameTicks is how often the owner of a tile where nothing moves says that it is still there.
const idleFrameTicks = 5

// ghost is what a player has if it is another server's. It is in the scene and in the crowd like anyone, and nothing else.
type ghost struct {
	run     int64
	tick    uint32 // of its last frame
	heardAt uint32
	passage *realm.Passage // if it has just been handed over from here
}

func (m *member) publishFrames() {
	s := m.sim
	for _, p := range s.players {
		draft := &m.tileUnder(p.state.Feet).draft
		draft.Bodies = append(draft.Bodies, realm.Body{
			ID:       p.identity.ID,
			Epoch:    p.epoch,
			Life:     p.life,
			Feet:     p.state.Feet,
			Yaw:      p.input.Yaw,
			Pitch:    p.input.Pitch,
			Stance:   p.pose().Stance,
			Team:     p.identity.Team,
			Computer: p.identity.Computer,
			Name:     p.nameBytes,
			Look:     p.Look(),
		})
	}
	for body := range s.things.Creatures() {
		draft := &m.tileUnder(body.Feet).draft
		draft.Bodies = append(draft.Bodies, body)
	}
	for event := range s.things.Events {
		draft := &m.tileUnder(event.At).draft
		draft.Events = append(draft.Events, event.Event)
	}

	sender := realm.Sender{URL: m.URL, Draining: m.Dealer.Draining(), Players: len(s.players), Capacity: m.Capacity}
	sender.Room = !sender.Draining && m.HasRoom()
	for i := range m.tiles {
		t := &m.tiles[i]
		if m.worthPublishing(t) {
			m.publishFrame(t, sender)
		}
		t.draft.Clear()
	}
}

// worthPublishing is false for the tiles deep in a server's own land, to which nobody else listens.
func (m *member) worthPublishing(t *tile) bool {
	now := m.sim.tick
	if !t.owned {
		return !t.draft.Empty()
	}
	return now < t.watchedUntil && (!t.draft.Empty() || now-t.publishedAt >= idleFrameTicks)
}

func (m *member) publishFrame(t *tile, sender realm.Sender) {
	f := &t.draft
	f.Run = m.Run
	f.Tick = m.sim.tick
	f.Tile = t.Tile
	f.Sender = sender
	f.Epoch = 0
	f.Seq = 0
	if t.owned {
		f.Epoch = t.epoch
		f.Seq = t.seq
	}
	t.publishedAt = f.Tick
	m.Bus.Publish(t.watchers(), f.Encode())
}

func (m *member) hearFrame(message []byte) {
	s := m.sim
	f := &m.frame
	if err := f.Decode(message); err != nil {
		m.complain(err)
		return
	}
	if m.peers[f.Run] == nil {
		m.peers[f.Run] = &peer{}
	}
	*m.peers[f.Run] = peer{Sender: f.Sender, heardAt: s.tick}
	if t := m.tileAt(f.Tile); t != nil && !t.owned && f.Epoch > 0 && f.Epoch >= t.epoch {
		t.owner = f.Run
		t.ownerHeardAt = s.tick
		t.noteProgress(f.Epoch, f.Seq)
	}

	for i := range f.Bodies {
		switch body := &f.Bodies[i]; {
		case !s.world.Contains(body.Feet):
		case body.ID >= protocol.FirstThingID:
			s.things.HearCreature(body)
		default:
			m.hearCharacter(f, body)
		}
	}
	for _, event := range f.Events {
		s.things.HearEvent(event)
	}
	m.beams = append(m.beams, f.Beams...)
	for _, id := range f.Left {
		if g := m.ghostByID[id]; g != nil && g.ghost.run == f.Run {
			m.exorcise(g)
		}
	}
}

// hearCharacter keeps one body for each id: the one with the highest epoch.
func (m *member) hearCharacter(f *realm.Frame, body *realm.Body) {
	s := m.sim
	g := m.ghostByID[body.ID]
	if g == nil {
		own := s.byID[body.ID]
		switch {
		case own == nil:
			g = m.haunt(body)
		case own.crossing != nil && body.Epoch > own.epoch: // its claim was lost
			m.letGo(own, f.Run)
			g = own
		default:
			return
		}
	}
	if body.Epoch < g.epoch || (body.Epoch == g.epoch && f.Tick < g.ghost.tick) {
		return
	}
	*g.ghost = ghost{run: f.Run, tick: f.Tick, heardAt: s.tick}
	g.epoch = body.Epoch
	g.state = movement.State{
		Feet:     body.Feet,
		Grounded: body.Stance&protocol.Airborne == 0,
		Crouched: body.Stance&protocol.Crouched != 0,
		Out:      body.Stance&protocol.Out != 0,
	}
	g.input.Yaw = body.Yaw
	g.input.Pitch = body.Pitch
	g.moving = body.Stance&protocol.Moving != 0
	g.status.Shielded = body.Stance&protocol.Shielded != 0
	g.status.Team = body.Team
	if body.Life != g.life {
		g.reenter()
		g.history.fill(g.state)
		g.life = body.Life
	}
	g.SetLook(body.Look)
	s.scene.Set(g.index, g.state.Feet, g.pose())
}

func (m *member) haunt(body *realm.Body) *player {
	s := m.sim
	g := &player{sim: s, circle: noCircle, life: body.Life, ghost: &ghost{}}
	g.identity = protocol.Identity{ID: body.ID, Name: string(body.Name), Team: body.Team, Computer: body.Computer}
	g.index = s.scene.Add(g.identity)
	g.Character = s.things.Haunt(g, g.index)
	g.history.fill(movement.State{Feet: body.Feet})
	s.setIndex(g.index, g)
	m.listGhost(g)
	return g
}

func (m *member) listGhost(g *player) {
	m.ghosts = append(m.ghosts, g)
	m.ghostByID[g.identity.ID] = g
}

// unlistGhost leaves its index in the scene to the caller.
func (m *member) unlistGhost(g *player) {
	g.gone = true
	g.Leave()
	delete(m.ghostByID, g.identity.ID)
	m.ghosts = slices.DeleteFunc(m.ghosts, func(other *player) bool { return other == g })
}

func (m *member) exorcise(g *player) {
	m.unlistGhost(g)
	m.sim.scene.Remove(g.index)
	m.sim.setIndex(g.index, nil)
}

// ageGhosts removes those that are no longer heard of, and notes where the rest are, for judging blows and shots.
func (m *member) ageGhosts() {
	now := m.sim.tick
	for _, g := range slices.Backward(m.ghosts) {
		if now-g.ghost.heardAt > things.GhostTicks {
			m.exorcise(g)
			continue
		}
		g.history.record(now, g.state)
		if g.ghost.passage != nil && now-g.ghost.tick > repeatTicks {
			m.sendPassage(g)
		}
	}
}

// welcome is for a player who has entered this server.
func (m *member) welcome(p *player) {
	p.nameBytes = []byte(p.Name())
	m.Bus.Subscribe(realm.ToCharacter(p.ID()))
}

// dismiss is for one who has left it, and perhaps the realm.
func (m *member) dismiss(p *player, loggedOut bool) {
	m.Bus.Unsubscribe(realm.ToCharacter(p.ID()))
	if loggedOut {
		draft := &m.tileUnder(p.state.Feet).draft
		draft.Left = append(draft.Left, p.ID())
	}
}

// ghosts returns the characters of other servers.
func (s *Sim) ghosts() []*player {
	if s.realm == nil {
		return nil
	}
	return s.realm.ghosts
}
