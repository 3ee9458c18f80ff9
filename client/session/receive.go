package session

import (
	"errors"
	"time"

	"ridgeline/internal/plain"
	"ridgeline/internal/transport"
	"ridgeline/shared/protocol"
	"ridgeline/terrain"
)

// silenceLimit is how long without a snapshot means that the link is dead.
const silenceLimit = 5 * time.Second

var (
	errClosed  = errors.New("the session is closed")
	errSilence = plain.Wrap(errors.New("the game server has stopped answering"), "The game server has stopped answering.")
)

// Report is one snapshot, as it came off the wire. It is reused for the next.
type Report struct {
	Tick    uint32
	Feet    terrain.Vec3 // according to the server, not the prediction
	Known   []int64      // the other characters that the client now knows, some perhaps from before a hand-over
	Updated []int64      // those that entered or moved
	// CreatureUpdates counts the creatures that entered or moved.
	CreatureUpdates int
	Bytes           int // WebSocket framing included
	// RecordBits is the part of Bytes spent on characters and creatures entering, moving and leaving.
	RecordBits int
	// AckDelay is how long ago the oldest input that this snapshot acknowledges was sent, or 0 if there is none.
	AckDelay time.Duration
}

// receive applies the messages that have arrived.
func (s *Session) receive() error {
	if err := s.applyNews(s.firstNews, s.around.tick); err != nil {
		return err
	}
	s.firstNews = nil
	if s.crossing != nil {
		if err := s.pollCrossing(); err != nil {
			return err
		}
	}
	if err := s.applyArrived(); err != nil {
		if s.crossing == nil || final(err) {
			return err
		}
		s.crossing.broken = err // the next server is on its way
		s.link.drop()
	}
	if s.now.Sub(s.clock.heardAt) > silenceLimit {
		return errSilence
	}
	return nil
}

// applyArrived applies the snapshots that are waiting on the link.
func (s *Session) applyArrived() error {
	for s.link.conn != nil {
		m, ok, err := s.link.nextSnapshot()
		if err != nil || !ok {
			return err
		}
		if err := s.apply(m); err != nil {
			return err
		}
	}
	return nil
}

func (s *Session) apply(m transport.Message) error {
	snapshot, err := s.decoder.Decode(m.Bytes)
	if err != nil {
		return err
	}
	s.link.heardAt = m.At
	s.clock.observe(snapshot.Tick, m.At)

	r := &s.report
	*r = Report{
		Tick:       snapshot.Tick,
		Feet:       snapshot.Self.Feet,
		Known:      r.Known,
		Updated:    r.Updated[:0],
		Bytes:      len(m.Bytes) + protocol.Framing(len(m.Bytes)),
		RecordBits: snapshot.RecordBits,
	}
	if oldest, newest, ok := s.self.acknowledge(snapshot.Ack); ok {
		r.AckDelay = m.At.Sub(oldest)
		slack := time.Duration(snapshot.SlackMs) * time.Millisecond
		tickTime := time.Duration(snapshot.TickMs) * time.Millisecond
		s.pacer.observe(slack)
		s.stats.roundTrip(m.At.Sub(newest) - slack - tickTime)
	}
	s.stats.count(r.Bytes, m.At)

	s.applyRecords(snapshot)
	if !s.self.started {
		// Handlers are called only from Update, so the news that comes during Join waits for it.
		s.firstNews = snapshot.News
	} else if err := s.applyNews(snapshot.News, snapshot.Tick); err != nil {
		return err
	}

	s.dropHearsay(&snapshot.Header)

	s.self.ride(snapshot.Tick)
	s.around.tick = snapshot.Tick
	correction := s.self.reconcile(snapshot.Self, s.pacer.phase(s.now))
	s.stats.corrected(correction)
	if s.config.OnSnapshot != nil {
		s.config.OnSnapshot(r)
	}
	return nil
}
