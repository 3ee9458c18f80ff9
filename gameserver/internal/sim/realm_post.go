package sim

import (
	"errors"
	"fmt"
	"slices"
	"strings"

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
	// whisperTicks is how long a whisper waits for its receipt, before the speaker is told that nobody has that name.
	whisperTicks = movement.TickRate
)

var errPostFull = errors.New("too many messages are waiting for their targets")

// post is what has been sent to other servers, and awaits a receipt.
type post struct {
	numbered int64
	letters  []posted // by number
	whispers []whisper
}

type posted struct {
	realm.Letter
	dueAt, expiresAt uint32
}

type whisper struct {
	number    int64
	from      *player
	line      protocol.Chat
	expiresAt uint32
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
	if i := slices.IndexFunc(p.whispers, func(w whisper) bool { return w.number == r.Number }); i >= 0 {
		w := p.whispers[i]
		w.line.To = r.Name
		w.from.hear(w.line)
		p.whispers = slices.Delete(p.whispers, i, i+1)
	}
}

// spread passes on a line that this server's own players have been given.
func (m *member) spread(from *player, line protocol.Chat) {
	subject := realm.ToAll
	if line.Channel == protocol.Say {
		subject = m.tileUnder(from.state.Feet).watchers()
	}
	m.send(subject, realm.Note{Chat: &realm.Chat{Line: line, At: from.state.Feet, Team: from.status.Team}})
}

func (m *member) whisper(from *player, line protocol.Chat) {
	p := &m.post
	p.numbered++
	p.whispers = append(p.whispers, whisper{number: p.numbered, from: from, line: line, expiresAt: m.sim.tick + whisperTicks})
	m.send(realm.ToName(fmt.Sprintf("%.32s", line.To)), realm.Note{Chat: &realm.Chat{Line: line, Number: p.numbered}})
}

func (m *member) expireWhispers() {
	for len(m.post.whispers) > 0 && m.sim.tick >= m.post.whispers[0].expiresAt {
		w := m.post.whispers[0]
		w.from.hear(protocol.Chat{Channel: protocol.Notice, Text: nobodyNamed(w.line.To, "in this realm")})
		m.post.whispers = slices.Delete(m.post.whispers, 0, 1)
	}
}

func (m *member) hearChat(from int64, c realm.Chat) {
	s := m.sim
	if c.Line.Channel != protocol.Whisper {
		if c.Line.Channel != protocol.Global || s.globalChats.take(globalRate, s.tick) {
			s.broadcast(c.Line, c.At, c.Team)
		}
		return
	}
	i := slices.IndexFunc(s.players, func(p *player) bool { return p.client != nil && strings.EqualFold(p.Name(), c.Line.To) })
	if i >= 0 {
		c.Line.To = s.players[i].Name()
		s.players[i].hear(c.Line)
		m.send(realm.ToRun(from), realm.Note{Receipt: &realm.Receipt{Number: c.Number, Name: c.Line.To}})
	}
}
