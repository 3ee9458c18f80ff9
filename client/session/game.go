package session

import (
	"fmt"

	"ridgeline/shared/protocol"
	"ridgeline/shared/world"
)

// game is what the server's rules have told the client. In a world with none, it is empty.
type game struct {
	status  protocol.Status
	match   protocol.Match
	scores  []protocol.Score
	markers []protocol.Marker // by number
	shown   []protocol.Marker // those of them that have not been removed

	looks    map[int64]protocol.Look
	events   []protocol.Event // waiting to be shown, oldest first
	bag      protocol.Bag
	window   protocol.Window
	trade    protocol.Trade
	progress protocol.Progress
	spawn    protocol.Spawn
	contacts contacts
}

// Status returns the health, team and score of the player's own character.
func (s *Session) Status() protocol.Status { return s.game.status }

// Match returns how the round stands.
func (s *Session) Match() protocol.Match { return s.game.match }

// Scores returns the scoreboard, best first. It is updated only while the Scores button is
// held or the round is over, and is valid until the next Update.
func (s *Session) Scores() []protocol.Score { return s.game.scores }

// Markers returns the health packs and zones, each as it was last seen. They are valid until
// the next Update.
func (s *Session) Markers() []protocol.Marker {
	g := &s.game
	g.shown = append(g.shown[:0], s.hearsay.markers...)
	for _, m := range g.markers {
		if m.Kind != protocol.Removed {
			g.shown = append(g.shown, m)
		}
	}
	return g.shown
}

// Spawn returns where a game with things has players start, or the zero value if it leaves that to the world.
func (s *Session) Spawn() protocol.Spawn { return s.game.spawn }

// Tick returns the server's tick in the last snapshot.
func (s *Session) Tick() uint32 { return s.around.tick }

var errBadItem = fmt.Errorf("%w: an item names something that is not in the world or the catalogue", protocol.ErrMalformed)

func (s *Session) applyNews(news protocol.News, tick uint32) error {
	for item := range news.Items {
		if err := s.applyItem(item, tick); err != nil {
			return err
		}
	}
	return nil
}

// applyItem skips the kinds that it does not know.
func (s *Session) applyItem(item protocol.Item, tick uint32) (err error) {
	switch item.Kind {
	case protocol.ItemChat:
		return pass(item, protocol.Item.Chat, s.config.OnChat)
	case protocol.ItemFeed:
		return pass(item, protocol.Item.Feed, s.config.OnFeed)
	case protocol.ItemCue:
		return pass(item, protocol.Read[protocol.Cue], s.config.OnCue)
	case protocol.ItemBeam:
		return s.applyBeam(item, tick)
	case protocol.ItemDoor:
		return s.applyDoor(item)
	case protocol.ItemCar:
		return s.applyCar(item)
	case protocol.ItemMarker:
		return s.applyMarker(item)
	case protocol.ItemScore:
		return s.applyScore(item)
	case protocol.ItemThing:
		return s.applyThing(item)
	case protocol.ItemGone:
		return s.applyGone(item)
	case protocol.ItemForget:
		return s.applyForget(item)
	case protocol.ItemLook:
		return s.applyLook(item)
	case protocol.ItemEvent:
		return s.applyEvent(item, tick)
	case protocol.ItemBag:
		return s.applyBag(item)
	case protocol.ItemWindow:
		return s.applyWindow(item)
	case protocol.ItemTrade:
		return s.applyTrade(item)
	case protocol.ItemOutcome:
		return s.applyOutcome(item)
	case protocol.ItemCrossing:
		return s.applyCrossing(item)
	case protocol.ItemSpawn:
		return s.applySpawn(item)
	case protocol.ItemContact:
		return s.game.contacts.applyContact(item)
	case protocol.ItemBeacon:
		return s.game.contacts.applyBeacon(item, tick)
	case protocol.ItemProgress:
		s.game.progress, err = item.Progress()
	case protocol.ItemStatus:
		s.game.status, err = protocol.Read[protocol.Status](item)
	case protocol.ItemMatch:
		s.game.match, err = item.Match()
	}
	return err
}

// event is news that the session does not keep, but passes to a handler.
type event interface {
	protocol.Chat | protocol.Feed | protocol.Cue
}

// pass decodes an item for a handler, if there is one.
func pass[T event](item protocol.Item, decode func(protocol.Item) (T, error), handler func(T)) error {
	if handler == nil {
		return nil
	}
	value, err := decode(item)
	if err == nil {
		handler(value)
	}
	return err
}

func (s *Session) applyDoor(item protocol.Item) error {
	door, err := protocol.Read[protocol.Door](item)
	if err != nil || int(door.Number) >= len(s.around.machines.Doors) {
		return errBadItem
	}
	s.around.machines.Doors[door.Number] = door.DoorState
	delete(s.hearsay.doors, door.Number)
	return nil
}

func (s *Session) applyCar(item protocol.Item) error {
	car, err := protocol.Read[protocol.Car](item)
	elevators := s.around.world.Site.Lifts
	if err != nil || int(car.Number) >= len(elevators) {
		return errBadItem
	}
	stops := len(elevators[car.Number].Doors)
	if int(car.From) >= stops || int(car.To) >= stops {
		return errBadItem
	}
	s.around.machines.Cars[car.Number] = car.CarState
	delete(s.hearsay.cars, car.Number)
	return nil
}

func (s *Session) applyMarker(item protocol.Item) error {
	m, err := protocol.Read[protocol.Marker](item)
	if err != nil || int(m.Number) > len(s.game.markers) {
		return errBadItem
	}
	if int(m.Number) == len(s.game.markers) {
		s.game.markers = append(s.game.markers, protocol.Marker{})
		s.hearsay.replaceMarker(m, s.around.tick)
	}
	drawable := s.around.world.Contains(m.At) && m.Radius >= 0 && m.Radius < world.MaxViewRadius
	if drawable {
		s.game.markers[m.Number] = m
	}
	return nil
}

func (s *Session) applySpawn(item protocol.Item) error {
	spawn, err := protocol.Read[protocol.Spawn](item)
	if err == nil && s.around.world.Contains(spawn.At) {
		s.game.spawn = spawn
	}
	return err
}

func (s *Session) applyScore(item protocol.Item) error {
	row, err := item.Score()
	if err != nil {
		return err
	}
	above := min(int(row.Rank), len(s.game.scores))
	s.game.scores = append(s.game.scores[:above], row)
	return nil
}
