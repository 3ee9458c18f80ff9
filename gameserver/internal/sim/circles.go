package sim

import (
	"fmt"
	"slices"
	"strings"

	"ridgeline/gameserver/rules"
	"ridgeline/internal/social"
	"ridgeline/shared/movement"
)

// goneTicks is long enough for a release to be stored, after which a player's friends would find them offline.
const goneTicks = movement.TickRate

// noCircle stands in until a player's own has been fetched, and for those who have none.
var noCircle = &social.Circle{}

// departure is someone who has left, and whose contacts are yet to be told.
type departure struct {
	circle *social.Circle
	at     uint32
}

// Party implements rules.Player.
func (p *player) Party() int64 { return p.circle.Party }

// Ignores implements things.Body.
func (p *player) Ignores(other rules.Player) bool {
	return p.circle.Ignores(other.(*player).circle.Account)
}

// followCircle takes up a change to a player's ties, and tells them of it.
func (s *Sim) followCircle(p *player) {
	if p.seat == nil {
		return
	}
	was := p.circle
	now := p.seat.Circle()
	if now == nil || now == was {
		return
	}
	p.circle = now
	switch {
	case was != noCircle:
		p.tellOfRequests(was)
		p.tellOfFriends(was)
		p.tellOfParty(was)
	case !p.seat.Character().Passed:
		p.tellOfRequests(was)
		s.alertContacts(now)
	}
}

// alertContacts has those who are shown where a player is fetch their circles again.
func (s *Sim) alertContacts(c *social.Circle) {
	for _, contact := range c.Contacts {
		if contact.Server != 0 && contact.ID != c.Character {
			s.sendTo(contact.ID, memo{Stale: true})
		}
	}
}

func (s *Sim) noteDeparture(p *player) {
	if len(p.circle.Contacts) > 0 {
		s.departures = append(s.departures, departure{p.circle, s.tick})
	}
}

func (s *Sim) tellOfDepartures() {
	for len(s.departures) > 0 && s.tick-s.departures[0].at >= goneTicks {
		s.alertContacts(s.departures[0].circle)
		s.departures = slices.Delete(s.departures, 0, 1)
	}
}

func (p *player) tellOfRequests(was *social.Circle) {
	for _, c := range p.circle.Contacts {
		before := was.Contact(c.ID)
		if c.Asking && !before.Asking {
			p.notify(fmt.Sprintf("%s asks to be your friend. To agree, type %s", c.Name, p.howToType("/friend accept "+c.Name)))
		}
		if c.Invites && !before.Invites {
			p.notify(fmt.Sprintf("%s invites you to a party. To join, type %s", c.Name, p.howToType("/party accept "+c.Name)))
		}
	}
}

func (p *player) tellOfFriends(was *social.Circle) {
	for _, c := range p.circle.Contacts {
		before := was.Contact(c.ID)
		switch {
		case !c.Friend:
		case !before.Friend:
			p.notify(c.Name + " is now your friend.")
		case c.Server != 0 && before.Server == 0:
			p.notify(fmt.Sprintf("%s is online, on %s.", c.Name, c.Place))
		}
	}
}

func (p *player) tellOfParty(was *social.Circle) {
	now := p.circle
	joined := strings.Join(membersMissingFrom(was, now), ", ")
	left := strings.Join(membersMissingFrom(now, was), ", ")
	switch {
	case now.Party == 0 && was.Party != 0:
		p.notify("You are no longer in a party.")
	case now.Party != was.Party:
		others := strings.Join(membersMissingFrom(noCircle, now), ", ")
		p.notify(fmt.Sprintf("You are in a party with %s. To talk to it, start with %s", others, p.howToType("/p")))
	default:
		if joined != "" {
			p.notify(joined + " joined the party.")
		}
		if left != "" {
			p.notify(left + " left the party.")
		}
	}
}

// membersMissingFrom names the others of one circle's party that are not in another's.
func membersMissingFrom(lacking, having *social.Circle) (names []string) {
	for _, c := range having.Contacts {
		if c.Member && c.ID != having.Character && !lacking.Contact(c.ID).Member {
			names = append(names, c.Name)
		}
	}
	return names
}
