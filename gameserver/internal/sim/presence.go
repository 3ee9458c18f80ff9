package sim

import (
	"slices"

	"ridgeline/gameserver/internal/interest"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/terrain"
)

const (
	// graceTicks is how long a character waits in the world for a lost connection.
	graceTicks = 15 * movement.TickRate
	// stuckTicks is how long a client may take no snapshots before it counts as lost.
	stuckTicks = 10 * movement.TickRate
)

var (
	goodbyeLeft    = protocol.Goodbye{Code: protocol.CodeLeft, Message: "you left the game"}
	goodbyeResumed = protocol.Goodbye{Code: protocol.CodeReplaced, Message: "this character was resumed on another connection"}
	goodbyeStuck   = protocol.Goodbye{Retry: true, Code: protocol.CodeTimeout, Message: "the connection took no updates for 10 seconds"}
)

// Join puts a character in the world, where it was saved if that place is real.
func (s *Sim) Join(seat Seat, client Client) {
	who := seat.Character()
	p := &player{seat: seat, name: who.Name, place: s.scene.Add(who.CharacterID, who.Name)}
	if at := who.Position; at != nil && s.world.Contains(terrain.Vec3{X: at.X, Y: at.Y, Z: at.Z}) {
		p.state = movement.Stand(terrain.Vec3{X: at.X, Z: at.Z}, s.world)
		p.input.Yaw = movement.AngleOf(float64(at.Yaw))
	} else {
		p.state = movement.Stand(s.world.Spawn(s.random), s.world)
	}
	p.history.fill(p.state)
	s.players, s.bySeat[seat] = append(s.players, p), p
	if int(p.place) == len(s.byPlace) {
		s.byPlace = append(s.byPlace, nil)
	}
	s.byPlace[p.place] = p
	s.attach(p, client)
}

// Resume gives a character that is still in the world a new connection.
func (s *Sim) Resume(seat Seat, client Client) bool {
	p := s.bySeat[seat]
	if p == nil {
		return false
	}
	s.detach(p, goodbyeResumed)
	s.attach(p, client)
	return true
}

func (s *Sim) attach(p *player, client Client) {
	p.client, p.viewer, p.servedAt = client, interest.NewViewer(s.budget), s.tick
	p.input.Seq = 0
}

func (s *Sim) detach(p *player, why protocol.Goodbye) {
	if p.client != nil {
		p.client.Close(why)
	}
	p.client, p.viewer, p.news, p.servedAt = nil, nil, nil, s.tick
}

func (s *Sim) remove(p *player, why protocol.Goodbye) {
	p.seat.Save(p.position())
	p.seat.Release()
	s.detach(p, why)
	s.scene.Remove(p.place)
	s.byPlace[p.place] = nil
	delete(s.bySeat, p.seat)
}

// dismiss takes out whoever has left, lost their seat or been away too long.
func (s *Sim) dismiss() {
	s.players = slices.DeleteFunc(s.players, func(p *player) bool {
		why := s.reasonToGo(p)
		if why != nil {
			s.remove(p, *why)
		}
		return why != nil
	})
}

func (s *Sim) reasonToGo(p *player) *protocol.Goodbye {
	if why := p.seat.Revoked(); why != nil {
		return why
	}
	if p.client == nil {
		if s.tick-p.servedAt > graceTicks {
			return &goodbyeLeft
		}
		return nil
	}
	switch ended, lost := p.client.Ended(); {
	case lost || s.tick-p.servedAt > stuckTicks:
		s.detach(p, goodbyeStuck)
	case ended && p.client.Queued() == 0: // its last steps count too
		return &goodbyeLeft
	}
	return nil
}

// Close saves and removes everyone, telling them why.
func (s *Sim) Close(why protocol.Goodbye) {
	for _, p := range s.players {
		s.remove(p, why)
	}
	s.players = nil
	s.crew.stop()
}
