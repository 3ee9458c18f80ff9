package app

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"ridgeline/client/internal/gui"
	"ridgeline/shared/loginapi"
	"ridgeline/shared/protocol"
)

// contactGroup is a part of the list of contacts, and the commands for those who are in it.
type contactGroup struct {
	tie             protocol.Ties
	title, colour   string
	accept, decline string
	remove, removal string // a command, and its button
}

// contactGroups are in the order of the list.
var contactGroups = []contactGroup{
	{tie: protocol.TieInvites, title: "Invites you to a party", colour: "accent", accept: "/party accept", decline: "/party decline"},
	{tie: protocol.TieAsking, title: "Asks to be your friend", colour: "accent", accept: "/friend accept", decline: "/friend decline"},
	{tie: protocol.TieMember, title: "Party", colour: "party", remove: "/party remove", removal: "Remove from party"},
	{tie: protocol.TieFriend, title: "Friend", colour: "ink", remove: "/friend remove", removal: "Remove friend"},
	{tie: protocol.TieAsked, title: "You have asked", colour: "dim", remove: "/friend remove", removal: "Withdraw the request"},
	{tie: protocol.TieIgnored, title: "Ignored", colour: "dim", remove: "/unignore", removal: "Stop ignoring"},
}

// entry is a row of the list. A contact has one for each of its groups.
type entry struct {
	protocol.Contact
	group contactGroup
}

// entriesOf puts those who are online first in each group.
func entriesOf(contacts []protocol.Contact) (entries []entry) {
	sorted := slices.SortedFunc(slices.Values(contacts), func(a, b protocol.Contact) int {
		return cmp.Or(cmp.Compare(min(b.Server, 1), min(a.Server, 1)), cmp.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)))
	})
	for _, group := range contactGroups {
		for _, c := range sorted {
			if c.Ties.Has(group.tie) {
				entries = append(entries, entry{c, group})
			}
		}
	}
	return entries
}

func (e entry) row() gui.Row {
	tie := gui.Cell{Text: e.group.title, Colour: e.group.colour}
	if e.group.tie == protocol.TieMember && e.Ties.Has(protocol.TieLeader) {
		tie.Text += " leader"
	}
	if e.group.tie == protocol.TieMember && e.Ties.Has(protocol.TieOnMap) {
		tie.Text += ", on the map"
	}
	var where gui.Cell
	switch {
	case e.Server != 0:
		where = gui.Cell{Text: visible(e.Place), Colour: "good"}
	case e.group.tie.Has(protocol.TieFriend | protocol.TieMember):
		where = gui.Cell{Text: "Offline", Colour: "faint"}
	}
	return gui.Row{Cells: []gui.Cell{{Text: visible(e.Name)}, tie, where}}
}

// goToNamed is the command /join.
func (f *friends) goToNamed(name string) {
	i := slices.IndexFunc(f.told, func(c protocol.Contact) bool { return strings.EqualFold(c.Name, name) })
	if i < 0 || !f.told[i].Ties.Has(protocol.TieFriend|protocol.TieMember) {
		f.app.chat.notify("Type /join and the name of a friend, or of a member of your party.")
		return
	}
	f.goTo(f.told[i])
}

// goTo takes the player to a contact's server or realm. It leaves this one only if the list says that that has room.
func (f *friends) goTo(c protocol.Contact) {
	a := f.app
	if c.Server == 0 {
		if c.Ties.Has(protocol.TieFriend | protocol.TieMember) {
			a.chat.notify(c.Name + " is offline.")
		}
		return
	}
	login := a.login
	a.work.start(func(ctx context.Context) func() {
		servers, err := login.Servers(ctx)
		return func() {
			if err != nil {
				a.chat.notify(explain(err))
			} else {
				f.goAmong(servers, c)
			}
		}
	})
}

func (f *friends) goAmong(servers []loginapi.Server, c protocol.Contact) {
	a := f.app
	i := slices.IndexFunc(servers, func(s loginapi.Server) bool { return s.ID == c.Server })
	if i < 0 {
		a.chat.notify(c.Name + "'s server is closing.")
		return
	}
	theirs := servers[i]
	others := func(s loginapi.Server) bool { return s.ID != theirs.ID && !s.SharesRealm(theirs) }
	target := mergeRealms(slices.DeleteFunc(servers, others), theirs.ID)[0]
	switch {
	case target.ID == a.servers.chosen.ID || target.SharesRealm(a.servers.chosen):
		a.chat.notify("You are on " + target.Name + " already.")
	case target.Busy || target.Players >= target.Capacity:
		a.chat.notify(target.Name + " is full. Try again in a while.")
	default:
		a.servers.chosen = target
		a.loading.start()
	}
}
