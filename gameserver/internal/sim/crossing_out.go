package sim

import (
	"slices"

	"ridgeline/gameserver/internal/realm"
	"ridgeline/gameserver/internal/things"
	"ridgeline/gameserver/rules"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/terrain"
)

// A hand-over goes like this. The character's items and actions are frozen, and it is stored and released with a ticket, while
// its body walks on here. Its client takes the ticket to the next server, and sends inputs to both. That server redeems
// the ticket and claims the body, which leaves here after one tick and goes on there in the next.

const (
	// depthMetres is how far beyond this server's tiles a character must be, so that walking along a border is no crossing.
	depthMetres = 8
	// restTicks is the least time between hand-overs for walking, and backOffTicks that after one which failed.
	restTicks    = 2 * movement.TickRate
	backOffTicks = 20 * movement.TickRate
	// claimTicks is how long the next server has to claim a character, before this one takes it back.
	claimTicks = 4 * movement.TickRate
	// crowdPlayers is the fewest that are worth spreading, since a ghost on each server is then cheaper than they are on one.
	crowdPlayers = 64
	// maxCrossing is how many can be on their way out at once, which is about what a login server redeems in half a second.
	maxCrossing = 48
	// farewellTicks is how long the old connection stays open, so that the client switches before it hears it close.
	farewellTicks = movement.TickRate / 2
	// A server that is stopping waits strandedTicks for its tiles to have new owners, and then hands characters to anyone.
	strandedTicks = 4 * movement.TickRate
)

var goodbyeCrossed = protocol.Goodbye{
	Retry:   true,
	Code:    protocol.CodeCrossed,
	Message: "another server of the realm has this character now",
}

// crossing is a hand-over to another server that is under way.
type crossing struct {
	order     protocol.Crossing
	stored    bool
	orderedAt uint32 // when the client was told; 0 before
	claimant  int64  // the run that has asked for the body; 0 before
	claim     realm.Claim
	reclaimed <-chan Seat
}

type farewell struct {
	client Client
	at     uint32
}

func (p *player) canCross() bool {
	return p.crossing == nil && p.leaving == nil && p.has(protocol.FeatureCrossing)
}

func (m *member) steerCrossings() {
	s := m.sim
	for len(m.farewells) > 0 && s.tick >= m.farewells[0].at {
		m.farewells[0].client.Close(goodbyeCrossed)
		m.farewells = m.farewells[1:]
	}
	if m.drainingAt == 0 && m.Dealer.Draining() {
		m.drainingAt = s.tick
	}

	m.underWay = 0
	for _, p := range slices.Backward(s.players) { // which may take the player off the list
		if p.crossing != nil {
			m.underWay++
			m.continueCrossing(p)
		}
	}
	if !m.Dealer.Healthy() { // a character walks on where it is
		return
	}
	for _, p := range s.players {
		if m.underWay >= maxCrossing {
			return
		}
		if !p.canCross() {
			continue
		}
		if url := m.destination(p); url != "" {
			m.beginCrossing(p, url)
			m.underWay++
		}
	}
}

// destination returns the URL of the server that a player should go to, or "".
func (m *member) destination(p *player) string {
	now := m.sim.tick
	summoned := p.summonedTo
	p.summonedTo = ""
	switch wants := p.Wants(); {
	case m.drainingAt != 0:
		return m.refuge(p)
	case wants != nil:
		return m.venue(p, *wants)
	case summoned != "" && !p.Engaged():
		return summoned
	case now < p.restsUntil || (now+uint32(p.index))%surveyTicks != 0 || p.Busy():
		return ""
	}
	owner := m.ownerOf(m.tileUnder(p.state.Feet))
	if owner == nil || !owner.Room || m.crowded(owner) || m.nearOwnTile(p.state.Feet) {
		return ""
	}
	return owner.URL
}

// crowded reports whether another server is so much fuller than this one that those who walk into its tiles had better stay
// here. That is what spreads a crowd in one tile over several servers.
func (m *member) crowded(other *peer) bool {
	const fuller = 1.5
	theirs := other.Players + m.underWay
	own := len(m.sim.players) - m.underWay
	return theirs >= crowdPlayers && float64(theirs*m.Capacity) > fuller*float64(own*other.Capacity)
}

func (m *member) nearOwnTile(at terrain.Vec3) bool {
	for _, way := range [...]terrain.Vec3{{X: 1, Z: 1}, {X: 1, Z: -1}, {X: -1, Z: 1}, {X: -1, Z: -1}} {
		if m.Owns(m.grid.TileAt(at.Add(way.Scale(depthMetres)))) {
			return true
		}
	}
	return false
}

// venue returns where an action has to be done. Two players meet on the server of the one with the lower id.
func (m *member) venue(p *player, wants things.Destination) string {
	host := m.ownerOf(m.tileAt(wants.Tile))
	if wants.Character != 0 {
		other := m.ghostByID[wants.Character]
		if other == nil {
			return ""
		}
		host = m.livePeer(other.ghost.run)
		if p.ID() < other.ID() && m.sim.tick%resendTicks == 0 {
			m.send(realm.ToCharacter(other.ID()), realm.Note{Summons: &realm.Summons{Character: other.ID(), URL: m.URL}})
		}
		if p.ID() < other.ID() {
			return ""
		}
	}
	if host == nil || host.Draining {
		return ""
	}
	return host.URL
}

func (m *member) hearSummons(n realm.Summons) {
	if p := m.sim.byID[n.Character]; p != nil && p.canCross() {
		p.summonedTo = n.URL
	}
}

// refuge returns where a player should go from a server that is stopping.
func (m *member) refuge(p *player) string {
	if owner := m.ownerOf(m.tileUnder(p.state.Feet)); owner != nil && !owner.Draining {
		return owner.URL
	}
	if m.sim.tick-m.drainingAt < strandedTicks {
		return ""
	}
	if heir := m.heir(); heir != nil {
		return heir.URL
	}
	return ""
}

// heir returns a server that is not stopping, one with room if there is any, or nil.
func (m *member) heir() (found *peer) {
	for run := range m.peers {
		if p := m.livePeer(run); p != nil && !p.Draining && (found == nil || p.Room) {
			found = p
		}
	}
	return found
}

// HandedOn reports whether a server that is stopping has nothing more to hand on, or nobody to hand it to.
func (s *Sim) HandedOn() bool {
	m := s.realm
	if m.drainingAt == 0 {
		return false
	}
	drained := s.tick - m.drainingAt
	waiting := slices.ContainsFunc(s.players, func(p *player) bool { return p.crossing != nil || p.canCross() })
	if waiting {
		return m.heir() == nil && drained >= strandedTicks
	}
	// Until the others have heard that it is stopping, and have its tiles, they may have sent someone on their way here.
	expecting := m.heir() != nil && drained < strandedTicks && (drained < silenceTicks || m.tally.Tiles > 0)
	return !expecting && len(m.farewells)+len(m.arrivals) == 0
}

func (m *member) beginCrossing(p *player, url string) {
	s := m.sim
	p.PackUp()
	s.saveEarnings()
	p.Depart()
	p.seat.Save(p.position())
	p.crossing = &crossing{order: protocol.Crossing{URL: url, Ticket: p.seat.Pass()}}
	delete(s.bySeat, p.seat)
	s.game.players = slices.DeleteFunc(s.game.players, func(other rules.Player) bool { return other == rules.Player(p) })
}

func (m *member) continueCrossing(p *player) {
	s := m.sim
	c := p.crossing
	c.stored = c.stored || p.seat.Passed()
	overdue := c.orderedAt != 0 && s.tick-c.orderedAt > claimTicks
	switch {
	case c.claimant != 0:
		passage := p.passage()
		m.letGo(p, c.claimant)
		p.ghost.passage = passage
		m.sendPassage(p)
	case c.reclaimed != nil:
		m.awaitReclaim(p)
	case c.stored && (overdue || (p.client == nil && c.orderedAt == 0)):
		c.reclaimed = m.Reclaim(c.order.Ticket)
	}
}

// watchConnection is for a player who cannot be removed until some server has the lease again. If the player has logged out
// meanwhile and that is this one, the character goes then.
func (p *player) watchConnection() {
	if p.client == nil {
		return
	}
	ended, lost := p.client.Ended()
	if ended && !lost {
		p.leaving = &goodbyeLeft
		p.leftAt = p.sim.tick
	}
	if ended {
		p.sim.detach(p, goodbyeLeft)
	}
}

// orderCrossing follows the outcomes of all that was done here, so the client asks the next server only for what was not.
func (p *player) orderCrossing() {
	if c := p.crossing; c.stored && c.orderedAt == 0 && c.reclaimed == nil && p.Answered() {
		c.orderedAt = p.sim.tick
		p.news = p.news.AddCrossing(c.order)
	}
}

func (m *member) hearClaim(from int64, n realm.Claim) {
	if p := m.sim.byID[n.Character]; p != nil && p.crossing != nil && n.Epoch > p.epoch { // else it is of an earlier hand-over
		p.crossing.claimant = from
		p.crossing.claim = n
	}
}

func (p *player) passage() *realm.Passage {
	return &realm.Passage{
		Claim:   p.crossing.claim,
		Tick:    p.sim.tick,
		Life:    p.life,
		State:   p.state,
		Input:   p.input,
		Owed:    p.pace.owed,
		Status:  p.status,
		ChatsAt: p.chats.fullAt,
		Kit:     p.Kit(),
	}
}

// sendPassage is repeated until a frame of the next server's has the ghost in it.
func (m *member) sendPassage(g *player) {
	m.send(realm.ToRun(g.ghost.run), realm.Note{Passage: g.ghost.passage})
}

// letGo turns a player into the ghost of itself, so that those who see it notice nothing.
func (m *member) letGo(p *player, to int64) {
	s := m.sim
	if p.client != nil {
		m.farewells = append(m.farewells, farewell{p.client, s.tick + farewellTicks})
	}
	p.client = nil
	s.detach(p, goodbyeCrossed)
	p.Forget()
	p.seat = nil
	p.crossing = nil
	p.ghost = &ghost{run: to, tick: s.tick, heardAt: s.tick}
	s.unlist(p)
	m.dismiss(p, false)
	m.listGhost(p)
	m.tally.Out++
}

func (m *member) awaitReclaim(p *player) {
	s := m.sim
	var seat Seat
	select {
	case seat = <-p.crossing.reclaimed:
	default:
		return
	}
	if seat == nil { // another server has redeemed the ticket, or the account has been banned or has logged in again
		s.detach(p, goodbyeCrossed)
		m.letGo(p, 0)
		return
	}
	p.seat = seat
	p.epoch = seat.Character().Epoch
	p.crossing = nil
	p.restsUntil = s.tick + backOffTicks
	p.Return()
	s.bySeat[seat] = p
	s.game.players = append(s.game.players, p)
	m.tally.TakenBack++
}
