package sim

import (
	"ridgeline/internal/social"
	"ridgeline/shared/protocol"
)

// contactsInTurn keeps a long list from holding up other news.
const contactsInTurn = 20

// toldContacts is the circle that a client will have, once it has been sent the changes.
type toldContacts struct {
	circle  *social.Circle // nil on a new connection
	changes []protocol.Contact
}

func (p *player) briefContacts() {
	t := &p.told.contacts
	if len(t.changes) == 0 {
		if t.circle == p.circle || p.circle == noCircle || !p.has(protocol.FeatureSocial) {
			return
		}
		t.follow(p.circle)
	}
	count := min(len(t.changes), contactsInTurn)
	for _, contact := range t.changes[:count] {
		p.news = p.news.AddContact(contact)
	}
	t.changes = t.changes[count:]
}

func (t *toldContacts) follow(now *social.Circle) {
	if t.circle == nil {
		t.circle = noCircle
		t.changes = append(t.changes, protocol.Contact{})
	}
	for _, c := range t.circle.Contacts {
		if now.Contact(c.ID).ID == 0 {
			t.changes = append(t.changes, protocol.Contact{ID: c.ID})
		}
	}
	for _, c := range now.Contacts {
		if c != t.circle.Contact(c.ID) {
			t.changes = append(t.changes, protocol.Contact{ID: c.ID, Ties: tiesOf(c), Server: c.Server, Name: c.Name, Place: c.Place})
		}
	}
	t.circle = now
}

func tiesOf(c social.Contact) (ties protocol.Ties) {
	set := func(tie protocol.Ties, holds bool) {
		if holds {
			ties |= tie
		}
	}
	set(protocol.TieFriend, c.Friend)
	set(protocol.TieAsking, c.Asking)
	set(protocol.TieAsked, c.Asked)
	set(protocol.TieMember, c.Member)
	set(protocol.TieLeader, c.Leader)
	set(protocol.TieOnMap, c.OnMap)
	set(protocol.TieInvites, c.Invites)
	set(protocol.TieIgnored, c.Ignored)
	return ties
}
