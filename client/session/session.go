// Package session plays one character without a window: it connects, predicts
// its own movement, interpolates everyone else's, follows the character from one
// server of a realm to the next, and reconnects when the link drops.
// The game and the load test are both built on it, and so can a bot be.
package session

import (
	"context"
	"sync"
	"time"

	"ridgeline/shared/loginapi"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/shared/world"
	"ridgeline/terrain"
)

// Config says who joins where.
type Config struct {
	Login       loginapi.Client // logged in
	ServerID    int64
	CharacterID int64
	// Worlds may be shared between sessions. If nil, the world is fetched anew.
	Worlds *WorldCache
	// Polled has Update read and write the socket itself, still without waiting,
	// instead of two goroutines. It halves the cost of a bot, on Linux.
	Polled bool
	// OnProgress, if set, is told of the world's download, on any goroutine.
	OnProgress func(bytes, total int)
	// OnSnapshot, if set, is called by Update for each snapshot, once it is applied.
	OnSnapshot func(*Report)
	// These, if set, are called by Update as things happen. OnShot gets the player's own
	// shots as they are sent. It gets those of others whom the client knows a little after
	// they arrive, when AppendOthers has caught up with the moment of the shot.
	OnChat func(protocol.Chat)
	OnFeed func(protocol.Feed)
	OnCue  func(protocol.Cue)
	OnShot func(Shot)
	// OnOutcome, if set, is called by Update once for each action that [Session.Act] took.
	OnOutcome func(protocol.Outcome)
	// OnEvent, if set, is called by Update: at once for the player's own character, and
	// otherwise when what is drawn has caught up with the event's tick.
	OnEvent func(protocol.Event)

	realm string // the one that the session must stay in, once it has joined one
}

// Character is someone as they should be drawn.
type Character struct {
	protocol.Identity
	Feet               terrain.Vec3
	Yaw, Pitch         movement.Angle
	Crouched, Airborne bool
	Out, Shielded      bool
}

// Session is a character in play. Use it from one goroutine; only Join and Close
// ever wait.
type Session struct {
	config Config
	link   *link
	rejoin *rejoin // set while reconnecting
	ended  error
	// crossing is set during a hand-over to another server of the realm.
	crossing *crossing
	// updating is set while Update runs, and so while a handler does.
	updating bool

	now       time.Time
	look      movement.Input
	decoder   protocol.SnapshotDecoder
	self      predictor
	pacer     pacer
	clock     serverClock
	around    surroundings
	game      game
	hearsay   hearsay
	blaster   blaster
	beams     []timedBeam // oldest first
	actions   actions
	unsaid    []protocol.Chat // held back during a hand-over
	nearRay   []protocol.Thing
	firstNews protocol.News
	stats     meter
	report    Report
}

// Join gets a ticket, connects, loads the world and returns once the character
// is in it. A refusal is a *loginapi.Error or a protocol.Goodbye.
func Join(ctx context.Context, c Config) (*Session, error) {
	if c.Worlds == nil {
		c.Worlds = &WorldCache{}
	}
	l, err := connectWithTicket(ctx, c)
	if err != nil {
		return nil, err
	}
	s := &Session{config: c, look: movement.Input{Yaw: l.welcome.Yaw}}
	if err := s.adopt(l, time.Now()); err != nil {
		l.drop()
		return nil, err
	}
	return s, nil
}

// adopt starts afresh on a new link, from its first snapshot.
func (s *Session) adopt(l *link, now time.Time) error {
	if s.link != nil && s.link.content.hash == l.content.hash {
		l.content = s.link.content // the cache may have made another since
	}
	s.link = l
	s.now = now
	s.config.ServerID = l.serverID
	s.config.realm = l.realm
	s.decoder = protocol.SnapshotDecoder{}
	s.game = game{}
	s.hearsay = hearsay{}
	s.beams = nil
	s.report = Report{}
	s.around = surroundings{
		world:    l.world,
		props:    l.props,
		content:  l.content,
		machines: l.world.Site.NewMachines(),
		things:   things{version: s.around.things.version + 1},
	}
	s.self = predictor{around: &s.around}
	s.pacer = pacer{next: now}
	s.clock = serverClock{}
	return s.apply(l.first)
}

// Update takes in what the server has sent, and sends the controls whenever an
// input is due. Call it every frame, at least 20 times a second. An error means
// that the session is over, and says why.
func (s *Session) Update(now time.Time, controls movement.Input) error {
	if s.ended != nil {
		return s.ended
	}
	s.updating = true
	defer func() { s.updating = false }()
	err := s.step(now, controls)
	if s.ended != nil { // a handler has called Close
		s.leave()
	} else {
		s.ended = err
	}
	return s.ended
}

func (s *Session) step(now time.Time, controls movement.Input) error {
	elapsed := now.Sub(s.now)
	s.now = now
	s.look = controls
	if elapsed > maxBurst { // the server rightly goes quiet while the client does
		s.clock.heardAt = now
	}
	if s.rejoin != nil {
		return s.pollRejoin()
	}
	if err := s.receive(); err != nil {
		return s.lose(err)
	}
	s.clock.advance(elapsed)
	s.self.fade(elapsed)
	s.showBeams()
	s.showEvents()
	s.sendInputs(controls)
	s.sendActions()
	s.sendChat()
	return nil
}

func (s *Session) sendInputs(controls movement.Input) {
	s.pacer.press(controls.Buttons)
	s.watchTrigger(controls)
	for s.pacer.due(s.now) {
		controls.Buttons = s.pacer.takeButtons()
		in := s.fire(controls)
		room := s.crossing != nil || s.link.hasRoom()
		s.self.step(in, s.clock.viewTime(s.now), s.now, room)
		s.self.sendTo(s.link)
	}
	s.self.sendTo(s.link) // any that there was no room for
	if c := s.crossing; c != nil && !c.readyAt.IsZero() {
		s.self.sendTo(c.next)
	}
}

// Due returns when the next input is due. A bot that draws nothing need not call
// Update before then.
func (s *Session) Due() time.Time { return s.pacer.next }

// ServerID returns the server that was joined. It can change on reconnecting. In a realm, the character may be on any other.
func (s *Session) ServerID() int64 { return s.link.serverID }

// ServerURL returns the address of the server being played on. It also changes at a hand-over.
func (s *Session) ServerURL() string { return s.link.url }

// World returns the world being played. It can change on reconnecting.
func (s *Session) World() *world.World { return s.link.world }

// Self returns the player's own character, as predicted at the last Update.
// Before the first, it faces the way it did when it was saved.
func (s *Session) Self() Character {
	feet := s.self.feet(s.pacer.phase(s.now))
	return Character{
		Identity: protocol.Identity{
			ID:   s.link.welcome.CharacterID,
			Name: s.link.welcome.Name,
			Team: s.game.status.Team,
		},
		Feet:     s.carried(feet, float64(s.around.tick)),
		Yaw:      s.look.Yaw,
		Pitch:    s.look.Pitch,
		Crouched: s.self.state.Crouched,
		Airborne: !s.self.state.Grounded,
		Out:      s.self.state.Out,
		Shielded: s.game.status.Shielded,
	}
}

// AppendOthers appends every other character that the client knows, as they
// were a little before the last Update.
func (s *Session) AppendOthers(dst []Character) []Character {
	for i := range s.around.others {
		if r := &s.around.others[i]; r.present && !isCreature(r.ID) {
			dst = append(dst, s.character(r))
		}
	}
	return dst
}

// drawn returns a character that the client knows, its own included.
func (s *Session) drawn(id int64) (Character, bool) {
	if id == s.link.welcome.CharacterID {
		return s.Self(), true
	}
	if r := s.around.other(id); r != nil {
		return s.character(r), true
	}
	return Character{}, false
}

func (s *Session) character(r *remote) Character {
	at := s.clock.tickAt(s.now)
	c := r.character(at)
	ground := s.link.world.Ground.Height(c.Feet.X, c.Feet.Z)
	c.Feet.Y = max(s.carried(c.Feet, at).Y, ground)
	return c
}

// Close leaves the game. It waits up to two seconds for the server to hear of it.
// A handler may call it: no handler is called after that, and it is the running
// Update that waits, and then returns an error.
func (s *Session) Close() {
	s.ended = errClosed
	s.config.OnSnapshot = nil
	s.config.OnChat = nil
	s.config.OnFeed = nil
	s.config.OnCue = nil
	s.config.OnShot = nil
	s.config.OnOutcome = nil
	s.config.OnEvent = nil
	if !s.updating {
		s.leave()
	}
}

func (s *Session) leave() {
	if s.rejoin != nil {
		s.rejoin.abandon()
		s.rejoin = nil
	}
	var leaving sync.WaitGroup
	if c := s.crossing; c != nil { // either server may have the character
		s.crossing = nil
		leaving.Go(c.leave)
	}
	s.link.leave()
	leaving.Wait()
}
