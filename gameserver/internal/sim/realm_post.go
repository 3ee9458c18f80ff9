package sim

import (
	"errors"
	"slices"

	"ridgeline/gameserver/internal/realm"
	"ridgeline/gameserver/rules"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
)

const (
	// A letter is sent every resendTicks until it is delivered, or for letterTicks, which outlasts a tile's change of owner.
	resendTicks = 4
	letterTicks = 12 * movement.TickRate
	maxLetters  = 20000
)

var errPostFull = errors.New("too many messages are waiting for their targets")

// post is what has been sent to other servers, and awaits a receipt.
type post struct {
	numbered int64
	letters  []posted // by number
}

type posted struct {
	realm.Letter
	dueAt, expiresAt uint32
}

// Post implements things.Realm.
func (m *member) Post(to int64, message rules.Message) {
	p := &m.post
	if len(p.letters) == maxLetters {
		m.complain(errPostFull)
		return
	}
	p.numbered++
	letter := realm.Letter{ID: realm.LetterID{Run: m.Run, Number: p.numbered}, To: to, Tick: m.sim.tick, Message: message}
	p.letters = append(p.letters, posted{Letter: letter, expiresAt: m.sim.tick + letterTicks})
}

// deliverLetters is for those whose targets have come to this server since they were posted.
func (m *member) deliverLetters() {
	s := m.sim
	m.post.letters = slices.DeleteFunc(m.post.letters, func(l posted) bool { return s.tick >= l.expiresAt || s.things.Deliver(l.Letter) })
}

func (m *member) sendLetters() {
	s := m.sim
	for i := range m.post.letters {
		l := &m.post.letters[i]
		if s.tick < l.dueAt {
			continue
		}
		l.dueAt = s.tick + resendTicks
		if l.To < protocol.FirstThingID {
			m.send(realm.ToCharacter(l.To), realm.Note{Letter: &l.Letter})
		} else if tile, known := s.things.TileOf(l.To); known {
			m.send(realm.ToOwner(tile), realm.Note{Letter: &l.Letter})
		}
	}
}

func (m *member) hearLetter(from int64, l realm.Letter) {
	if m.sim.things.Deliver(l) {
		m.send(realm.ToRun(from), realm.Note{Receipt: &realm.Receipt{Number: l.ID.Number}})
	}
}

func (m *member) hearReceipt(r realm.Receipt) {
	p := &m.post
	p.letters = slices.DeleteFunc(p.letters, func(l posted) bool { return l.ID.Number == r.Number })
}

// spread passes on a line, for those nearby or for a team, that this server's own players have been given.
func (m *member) spread(from *player, said speech) {
	subject := realm.ToAll
	if said.Line.Channel == protocol.Say {
		subject = m.tileUnder(from.state.Feet).watchers()
	}
	m.send(subject, realm.Note{Chat: &realm.Chat{Line: said.Line, Account: said.Account, At: from.state.Feet, Team: from.status.Team}})
}

func (m *member) hearChat(c realm.Chat) {
	for _, p := range m.sim.players {
		if p.inAudience(c.Line.Channel, c.At, c.Team) {
			p.overhear(speech{Line: c.Line, Account: c.Account})
		}
	}
}
