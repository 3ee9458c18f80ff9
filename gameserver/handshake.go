package gameserver

import (
	"context"
	"net/http"
	"time"

	"ridgeline/gameserver/internal/leases"
	"ridgeline/gameserver/internal/link"
	"ridgeline/internal/lobby"
	"ridgeline/internal/socket"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
)

const (
	helloTimeout = 10 * time.Second
	loadTimeout  = 5 * time.Minute // the largest world over a slow line
	// lobbyPatience is short of the eight seconds that a client waits for the upgrade.
	lobbyPatience = 5 * time.Second
	// circlePatience is how long a player's friends, party and ignored are waited for. After that they come in play.
	circlePatience = 500 * time.Millisecond
)

var (
	goodbyeNoHello       = tryAgain(protocol.CodeTimeout, "no Hello came within 10 seconds")
	goodbyeBusy          = tryAgain(protocol.CodeBusy, "too many are joining at once; try again shortly")
	goodbyeSlowLoad      = tryAgain(protocol.CodeTimeout, "the world was not loaded within 5 minutes")
	goodbyeResumeExpired = tryAgain(protocol.CodeResumeExpired, "the character is no longer waiting; join again with a new ticket")

	goodbyeOldClient = protocol.Goodbye{
		Code:    protocol.CodeOldClient,
		Message: "this server's game needs a newer client; update Ridgeline, or choose another server",
	}
)

func tryAgain(code, message string) protocol.Goodbye {
	return protocol.Goodbye{Retry: true, Code: code, Message: message}
}

var clientLimits = socket.Limits{
	MessageBytes:   protocol.MaxClientMessage,
	BytesPerSecond: 32 << 10, // bounds the work of reading frames that make no message, such as empty fragments
	PingsPerSecond: link.MaxMessageRate,
}

func (s *Server) accept(w http.ResponseWriter, r *http.Request) {
	s.admitting.RLock()
	defer s.admitting.RUnlock()
	if s.serving.Err() != nil {
		http.Error(w, goodbyeShutdown.Message, http.StatusServiceUnavailable)
		return
	}
	if !s.allowsOrigin(r) {
		s.refuseOrigin(w, r)
		return
	}

	greeting, evict := context.WithCancelCause(s.serving)
	defer evict(nil)
	queueing, cancel := context.WithTimeoutCause(s.serving, lobbyPatience, goodbyeBusy)
	defer cancel()
	visitor, turnedAway := s.lobby.Enter(queueing, r.RemoteAddr, func() { evict(goodbyeBusy) })
	if turnedAway == nil {
		defer visitor.Leave()
	}

	ws, err := socket.Accept(w, r, clientLimits)
	if err != nil {
		return
	}
	conn := link.New(ws, &s.connections)
	if turnedAway != nil { // a browser is shown nothing of a refused upgrade, so the reason goes in a Goodbye
		s.meters.joined(turnedAway)
		conn.Fail(turnedAway)
		return
	}
	if err := s.handshake(greeting, conn, visitor); err != nil {
		conn.Fail(err)
	}
}

// handshake takes a connection from its Hello to the door of the world. It leaves the lobby once the
// credential has been accepted.
func (s *Server) handshake(greeting context.Context, conn *link.Conn, visitor *lobby.Visitor) (err error) {
	greeting, cancel := context.WithTimeoutCause(greeting, helloTimeout, goodbyeNoHello)
	defer cancel()
	hello, err := conn.Hello(greeting)
	if err != nil {
		return err
	}
	visitor.Busy()
	if hello.ForArt {
		return s.sendArt(conn, hello.Credential, visitor)
	}

	defer func() { s.meters.joined(err) }()

	if err := s.checkClient(conn); err != nil {
		return err
	}

	ctx, abort := context.WithCancelCause(s.serving)
	defer abort(nil)
	a := arrival{conn: conn, resumed: hello.Resume, crossed: hello.Crossing && !hello.Resume && s.bus != nil}
	a.lease, err = s.leaseFor(ctx, hello.Credential, a, abort)
	if err != nil {
		return err
	}
	defer func() {
		if err != nil && !a.resumed {
			a.lease.Release()
		}
	}()

	a.crossed = a.crossed && a.lease.Character().Passed // or a client could log in without the rules hearing of it

	visitor.Leave()
	if err := s.welcome(ctx, a); err != nil {
		return err
	}
	if a.lease.Circle() == nil {
		s.desk.Await(ctx, a.lease.Character().CharacterID, circlePatience)
	}
	return s.queue(ctx, a)
}

// checkClient reports whether a client can be told of this server's game. It comes before the ticket is redeemed, so that a
// client which cannot play here does not put its character out of another game.
func (s *Server) checkClient(conn *link.Conn) error {
	lacksThings := s.content.HasThings() && !conn.Features().Has(protocol.FeatureThings)
	lacksArt := s.content.HasArt() && !conn.Features().Has(protocol.FeatureThings|protocol.FeatureArt)
	if lacksThings || lacksArt {
		return goodbyeOldClient
	}
	if err := s.assets.pack(s.content); err != nil {
		s.config.Log.Error("cannot tell clients of the game's content", "error", err)
		return protocol.Goodbye{Code: protocol.CodeMalformed, Message: "the server's content cannot be sent: " + err.Error()}
	}
	return nil
}

// queue hands an arrival to the tick. A newcomer waits for their turn only now, so that those who are slow to load the
// world hold up nobody.
func (s *Server) queue(ctx context.Context, a arrival) error {
	newcomer := !a.resumed && !a.crossed
	if newcomer {
		if err := s.entrance.pass(ctx); err != nil {
			return err
		}
	}
	select {
	case s.arrivals <- a:
		return nil
	case <-ctx.Done():
		if newcomer {
			s.entrance.turnBack()
		}
		return context.Cause(ctx)
	}
}

// leaseFor finds the lease of someone who is resuming, or takes one for a newcomer.
func (s *Server) leaseFor(ctx context.Context, credential string, a arrival, revoked context.CancelCauseFunc) (*leases.Lease, error) {
	if a.crossed {
		return s.keeper.RedeemCrossing(ctx, credential, revoked)
	}
	if a.resumed {
		lease := s.keeper.Find(credential)
		if lease == nil {
			return nil, goodbyeResumeExpired
		}
		return lease, nil
	}
	if s.entrance.closed() {
		return nil, goodbyeOverloaded
	}
	return s.keeper.Redeem(ctx, credential, revoked)
}

// welcome sends the Welcome and, if asked, the world and the catalogue, and waits for Ready.
func (s *Server) welcome(ctx context.Context, a arrival) error {
	ctx, cancel := context.WithTimeoutCause(ctx, loadTimeout, goodbyeSlowLoad)
	defer cancel()
	who := a.lease.Character()
	welcome := protocol.Welcome{
		CharacterID: who.CharacterID,
		Name:        who.Name,
		ResumeToken: a.lease.ResumeToken,
		WorldHash:   s.worldHash,
		WorldBytes:  s.worldBytes,
		Features:    a.conn.Features(),
		Catalogue:   s.assets.catalogue,
	}
	welcome.Day.Hour, welcome.Day.Length = s.config.World.TimeOfDay(s.keeper.RealmNow())
	if who.Position != nil {
		welcome.Yaw = movement.AngleOf(float64(who.Position.Yaw))
	}
	if err := a.conn.Deliver(ctx, welcome.Append(nil)); err != nil {
		return err
	}
	return a.conn.AwaitReady(ctx, s.worldChunks, s.assets.chunks)
}
