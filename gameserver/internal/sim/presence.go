package sim

import (
	"cmp"
	"maps"
	"slices"

	"ridgeline/gameserver/internal/interest"
	"ridgeline/gameserver/internal/things"
	"ridgeline/gameserver/rules"
	"ridgeline/internal/social"
	"ridgeline/shared/loginapi"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/terrain"
)

const (
	// graceTicks is how long a character waits in the world for a lost connection.
	graceTicks = 15 * movement.TickRate
	// stuckTicks is how long a client may take no snapshots before it counts as lost.
	stuckTicks = 10 * movement.TickRate
	// lingerTicks is how long a character stays after its player has left a fight. Another server waits longer for it.
	lingerTicks = 8 * movement.TickRate
)

var (
	goodbyeLeft    = protocol.Goodbye{Code: protocol.CodeLeft, Message: "you left the game"}
	goodbyeResumed = protocol.Goodbye{Code: protocol.CodeReplaced, Message: "this character was resumed on another connection"}
	goodbyeStuck   = protocol.Goodbye{Retry: true, Code: protocol.CodeTimeout, Message: "the connection took no updates for 10 seconds"}
)

// Join puts a character in the world, where it was saved if that place is real.
func (s *Sim) Join(seat Seat, client Client) (rules.Player, *things.Character) {
	who := seat.Character()
	p := s.newPerson(seat, client)
	if s.realm != nil {
		s.realm.makeWay(who.CharacterID, true)
	}
	s.enter(p, protocol.Identity{ID: who.CharacterID, Name: who.Name}, who)
	return p, p.Character
}

func (s *Sim) newPerson(seat Seat, client Client) *player {
	who := seat.Character()
	p := &player{
		sim:      s,
		seat:     seat,
		epoch:    who.Epoch,
		circle:   noCircle,
		nameKey:  social.NameKey(who.Name),
		progress: loginapi.Progress{XP: who.XP, Stats: maps.Clone(who.Stats)},
		status:   protocol.Status{XP: who.XP},
	}
	s.bySeat[seat] = p
	s.attach(p, client)
	return p
}

func (s *Sim) enter(p *player, who protocol.Identity, stored loginapi.Grant) {
	p.identity = who
	p.index = s.scene.Add(who)
	p.life = uint8(stored.Epoch) // so that a ghost of its last visit is not taken to have walked here
	p.Character = s.things.Join(p, p.index, stored.Belongings, stored.Placed)
	s.stand(p, stored.Position)
	s.list(p)
	if s.game.rules != nil {
		s.game.rules.Join(p)
	}
}

// stand puts a player where it was saved or, if that is nil or no real place, at the spawn.
func (s *Sim) stand(p *player, saved *loginapi.Position) {
	p.returning = false
	if saved != nil {
		at := terrain.Vec3{X: saved.X, Y: saved.Y, Z: saved.Z}
		p.returning = s.world.Contains(at) && p.settle(at)
	}
	if p.returning {
		p.input.Yaw = movement.AngleOf(float64(saved.Yaw))
		return
	}
	at := s.things.SpawnPoint()
	p.state = movement.Stand(at, s.world)
	if !p.settle(at) { // so crowded that it must walk out of someone
		p.history.fill(p.state)
	}
}

func (s *Sim) list(p *player) {
	s.players = append(s.players, p)
	s.game.players = append(s.game.players, p)
	s.byID[p.ID()] = p
	s.setIndex(p.index, p)
	if p.seat != nil {
		s.listen(p)
		s.followCircle(p)
	}
	if s.realm != nil {
		s.realm.welcome(p)
	}
}

// unlist is for a player who has been handed over, and whom the rules have already stopped listing.
func (s *Sim) unlist(p *player) {
	s.players = slices.DeleteFunc(s.players, func(other *player) bool { return other == p })
	delete(s.byID, p.ID())
	s.stopListening(p)
}

// Resume gives a character that is still in the world a new connection.
func (s *Sim) Resume(seat Seat, client Client) bool {
	p := s.bySeat[seat]
	if p == nil || p.leaving != nil {
		return false
	}
	s.detach(p, goodbyeResumed)
	s.attach(p, client)
	p.Forget()
	return true
}

func (s *Sim) attach(p *player, client Client) {
	p.client = client
	p.viewer = interest.NewViewer(s.budget)
	p.servedAt = s.tick
	p.input.Seq, p.told = 0, told{}
}

func (s *Sim) detach(p *player, why protocol.Goodbye) {
	if p.client != nil {
		p.client.Close(why)
	}
	p.client = nil
	p.viewer = nil
	p.news = nil
	p.servedAt = s.tick
}

// remove leaves the player in the lists, marked as gone.
func (s *Sim) remove(p *player, why protocol.Goodbye) {
	here := p.crossing == nil // otherwise it has been stored and released
	if s.game.rules != nil && here {
		s.game.rules.Leave(p)
	}
	p.Leave()
	delete(s.byID, p.ID())
	if p.seat != nil {
		s.stopListening(p)
		s.noteDeparture(p)
	}
	if s.realm != nil {
		s.realm.dismiss(p, here)
	}
	if p.seat != nil && here {
		s.saveEarnings()
		p.seat.Save(p.position())
		p.seat.Release()
		delete(s.bySeat, p.seat)
	}
	s.detach(p, why)
	s.scene.Remove(p.index)
	s.byIndex[p.index] = nil
	p.seat = nil
	p.gone = true
}

// dismiss takes out whoever has left, lost their seat or been away too long.
func (s *Sim) dismiss() {
	removed := false
	for _, p := range s.players {
		if why := s.reasonToGo(p); why != nil && !s.lingers(p, why) {
			s.remove(p, *why)
			removed = true
		}
	}
	if removed {
		s.players = slices.DeleteFunc(s.players, func(p *player) bool { return p.gone })
		s.game.players = slices.DeleteFunc(s.game.players, func(p rules.Player) bool { return p.(*player).gone })
	}
}

func (s *Sim) reasonToGo(p *player) *protocol.Goodbye {
	if p.brain != nil {
		if p.dismissed {
			return &goodbyeLeft
		}
		return nil
	}
	if p.crossing != nil {
		p.watchConnection()
		return nil
	}
	if why := cmp.Or(p.seat.Revoked(), p.leaving); why != nil {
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

// lingers keeps a character in the world for a while if its player leaves in a fight, or joins somewhere else.
func (s *Sim) lingers(p *player, why *protocol.Goodbye) bool {
	byChoice := why.Code == protocol.CodeLeft || why.Code == protocol.CodeReplaced
	if !byChoice || p.seat == nil || !p.InFight() {
		return false
	}
	if p.leaving == nil {
		p.leaving = why
		p.leftAt = s.tick
		s.detach(p, *why)
	}
	return s.tick-p.leftAt < lingerTicks
}

// Close saves and removes everyone, telling them why.
func (s *Sim) Close(why protocol.Goodbye) {
	for _, p := range s.players {
		if !p.gone {
			s.remove(p, why)
		}
	}
	if s.realm != nil {
		s.realm.close(why)
	}
	s.players = nil
	s.crew.stop()
}

// DropRules readies a world whose rules have panicked for Close. They are not called again. What
// they awarded in the tick that they did not finish is not saved, since it may be half of a trade.
func (s *Sim) DropRules() {
	s.game.rules = nil
	s.halted = true
}
