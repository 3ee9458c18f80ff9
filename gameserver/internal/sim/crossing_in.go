package sim

import (
	"slices"

	"ridgeline/gameserver/internal/realm"
	"ridgeline/shared/protocol"
)

// passageTicks is how long a character that has arrived waits for its body, before it goes on from what was stored, which
// its player feels. It outlasts a stall of the last server or the bus, and is short of the inputs that a connection keeps.
const passageTicks = protocol.MaxUnacked * 3 / 4

// repeatTicks is how often a claim and a passage are sent again, in case the bus has lost one.
const repeatTicks = 2

// arrival is a character that has been handed to this server, and whose body is still on the last.
type arrival struct {
	seat      Seat
	client    Client
	claim     realm.Claim
	at        uint32
	claimedAt uint32
	waited    int // ticks that were played here, since a stall of this server's is no sign that the passage is lost
}

// Arrive is Join for a character that another server of the realm is handing over. The rules are not told.
func (s *Sim) Arrive(seat Seat, client Client) {
	m := s.realm
	lease := seat.Character().Lease
	a := &arrival{seat: seat, client: client, claim: realm.Claim{Character: lease.CharacterID, Epoch: lease.Epoch}, at: s.tick}
	m.arrivals = append(m.arrivals, a)
	m.claim(a)
}

func (m *member) claim(a *arrival) {
	a.claimedAt = m.sim.tick
	m.send(realm.ToCharacter(a.claim.Character), realm.Note{Claim: &a.claim})
}

func (m *member) hearPassage(passage *realm.Passage) {
	i := slices.IndexFunc(m.arrivals, func(a *arrival) bool { return a.claim == passage.Claim })
	if i >= 0 && m.sim.world.Contains(passage.State.Feet) {
		m.admit(m.arrivals[i], passage)
		m.arrivals = slices.Delete(m.arrivals, i, i+1)
	}
}

func (m *member) admitLateArrivals() {
	now := m.sim.tick
	m.arrivals = slices.DeleteFunc(m.arrivals, func(a *arrival) bool {
		a.waited++
		late := a.waited > passageTicks
		if late {
			m.admit(a, nil)
		} else if now-a.claimedAt >= repeatTicks {
			m.claim(a)
		}
		return late
	})
}

// admit puts a character in the place of its ghost, if it has one. The passage is nil if none came.
func (m *member) admit(a *arrival, passage *realm.Passage) {
	s := m.sim
	who := a.seat.Character()
	p := s.newPerson(a.seat, a.client)
	p.identity = protocol.Identity{ID: who.CharacterID, Name: who.Name}
	p.returning = true
	p.restsUntil = s.tick + restTicks
	m.makeWay(who.CharacterID, false)

	g := m.ghostByID[who.CharacterID]
	if g != nil {
		m.unlistGhost(g)
		p.index = g.index
		p.identity = g.identity
		p.life = g.life
		p.state = g.state
		p.history = g.history
		p.status.Team = g.status.Team
	} else {
		p.index = s.scene.Add(p.identity)
	}
	p.Character = s.things.Join(p, p.index, who.Belongings, who.Placed)
	p.pace.owed = int(s.tick - a.at)
	switch {
	case passage != nil:
		p.unpack(passage)
	case g == nil:
		s.stand(p, who.Position)
	}
	if g == nil {
		p.history.fill(p.state)
	}
	s.list(p)
	m.tally.In++
}

func (p *player) unpack(passage *realm.Passage) {
	p.life = passage.Life
	p.state = passage.State
	p.input = passage.Input
	p.repeats = true
	p.pace.owed = passage.Owed + max(int(int32(p.sim.tick-passage.Tick))-1, 0)
	p.chats.fullAt = passage.ChatsAt
	passage.Status.XP = p.status.XP
	p.status = passage.Status
	p.Unpack(passage.Kit)
}

// makeWay is for a character that is entering. This server may still have the body of a hand-over that was never claimed, and
// unless the ghost is to be kept, it may have that.
func (m *member) makeWay(id int64, ghostToo bool) {
	s := m.sim
	if stale := s.byID[id]; stale != nil && stale.crossing != nil {
		s.detach(stale, goodbyeCrossed)
		m.letGo(stale, 0)
	}
	if g := m.ghostByID[id]; g != nil && ghostToo {
		m.exorcise(g)
	}
}

// close ends the connections that belong to no player.
func (m *member) close(why protocol.Goodbye) {
	for _, a := range m.arrivals {
		a.seat.Release()
		a.client.Close(why)
	}
	for _, f := range m.farewells {
		f.client.Close(goodbyeCrossed)
	}
	m.arrivals = nil
	m.farewells = nil
}
