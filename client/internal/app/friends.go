package app

import (
	"slices"
	"strings"
	"time"

	"ridgeline/client/internal/gui"
	"ridgeline/shared/protocol"
)

const (
	friendsWindow = "friends.xml"
	// doubleClickTime keeps a second click from acting on whoever has taken the place of the chosen contact.
	doubleClickTime = 500 * time.Millisecond
)

// friends is the window of friends and the party. Its buttons give the same commands that can be typed in the chat.
type friends struct {
	app     *App
	offered bool // by the server
	told    []protocol.Contact
	entries []entry
	table   gui.Table
	newName string
	answer  string    // the latest notice
	actedAt time.Time // on the chosen contact

	// These are of the chosen entry.
	waiting, online, elsewhere, canInvite bool
	removal                               string

	inParty, leading, onMap bool
}

func (f *friends) bind(a *App) {
	f.app = a
	f.table.Fields = []string{"name", "tie", "where"}
	s := a.Scope
	s.Tables["contacts"] = &f.table
	s.Flags["friends.offered"] = &f.offered
	s.Texts["friends.new-name"] = &f.newName
	s.Texts["friends.answer"] = &f.answer
	s.Flags["contact.waiting"] = &f.waiting
	s.Flags["contact.online"] = &f.online
	s.Flags["contact.elsewhere"] = &f.elsewhere
	s.Flags["contact.can-invite"] = &f.canInvite
	s.Texts["contact.removal"] = &f.removal
	s.Flags["party.any"] = &f.inParty
	s.Flags["party.on-map"] = &f.onMap
	s.Handlers["show-friends"] = f.show
	s.Handlers["close-friends"] = func() { a.UI.Close(friendsWindow) }
	s.Handlers["ask-friend"] = func() { f.commandNamed("/friend add") }
	s.Handlers["invite-named"] = func() { f.commandNamed("/party invite") }
	s.Handlers["ignore-named"] = func() { f.commandNamed("/ignore") }
	s.Handlers["accept-contact"] = func() { f.commandChosen(f.chosen().group.accept) }
	s.Handlers["decline-contact"] = func() { f.commandChosen(f.chosen().group.decline) }
	s.Handlers["invite-contact"] = f.invite
	s.Handlers["remove-contact"] = func() { f.commandChosen(f.chosen().group.remove) }
	s.Handlers["whisper-contact"] = f.whisper
	s.Handlers["join-contact"] = func() { f.goTo(f.chosen().Contact) }
	s.Handlers["set-on-map"] = f.setOnMap
}

func (f *friends) show() {
	a := f.app
	if !f.offered {
		a.chat.notify("This server is of an older release, and has no friends or parties.")
		return
	}
	f.answer = ""
	f.entries = nil // so that the first is chosen, which is a request if there is one
	f.fill()
	a.UI.Close("pause.xml")
	a.UI.Open(friendsWindow)
}

func (f *friends) update(p *play) {
	f.offered = p.session.TakesCommands()
	if contacts := p.session.Contacts(); !slices.Equal(contacts, f.told) {
		f.told = slices.Clone(contacts)
		f.fill()
	}
	f.followChoice()
}

// fill keeps the selection on the same entry as others come and go.
func (f *friends) fill() {
	was := f.chosen()
	own := f.contact(f.app.characters.chosen.ID)
	f.inParty = own.Ties.Has(protocol.TieMember)
	f.leading = own.Ties.Has(protocol.TieLeader)
	f.onMap = own.Ties.Has(protocol.TieOnMap)
	f.entries = entriesOf(f.told)
	f.table.Selected = 0
	var rows []gui.Row
	for i, e := range f.entries {
		rows = append(rows, e.row())
		if e.ID == was.ID && e.group == was.group {
			f.table.Selected = i
		}
	}
	f.table.Set(rows)
}

func (f *friends) contact(id int64) protocol.Contact {
	if i := slices.IndexFunc(f.told, func(c protocol.Contact) bool { return c.ID == id }); i >= 0 {
		return f.told[i]
	}
	return protocol.Contact{}
}

// chosen returns the zero value if the list is empty.
func (f *friends) chosen() entry {
	if f.table.Selected < 0 || f.table.Selected >= len(f.entries) {
		return entry{}
	}
	return f.entries[f.table.Selected]
}

func (f *friends) followChoice() {
	e := f.chosen()
	self := e.ID == f.app.characters.chosen.ID
	f.waiting = e.group.accept != ""
	f.online = e.Server != 0 && !self && !f.waiting && !e.Ties.Has(protocol.TieIgnored)
	f.elsewhere = f.online && e.Place != f.app.servers.chosen.Name
	f.canInvite = f.online && !e.Ties.Has(protocol.TieMember)
	switch {
	case self:
		f.removal = "Leave the party"
	case e.group.tie == protocol.TieMember && !f.leading:
		f.removal = ""
	default:
		f.removal = e.group.removal
	}
}

func (f *friends) command(text string) {
	f.answer = ""
	f.app.chat.command(text)
}

func (f *friends) commandNamed(command string) {
	if name := strings.TrimSpace(f.newName); name != "" {
		f.command(command + " " + name)
		f.newName = ""
	}
}

func (f *friends) commandChosen(command string) {
	e := f.chosen()
	if e.ID == 0 || command == "" || f.app.Now.Sub(f.actedAt) < doubleClickTime {
		return
	}
	f.actedAt = f.app.Now
	if e.ID == f.app.characters.chosen.ID { // all that one can do about oneself
		f.command("/party leave")
	} else {
		f.command(command + " " + e.Name)
	}
}

func (f *friends) invite() {
	if f.canInvite {
		f.commandChosen("/party invite")
	}
}

func (f *friends) whisper() {
	if f.online {
		c := &f.app.chat
		f.app.UI.Close(friendsWindow)
		c.usual = audience{channel: protocol.Whisper, to: f.chosen().Name}
		c.begin(false)
	}
}

func (f *friends) setOnMap() {
	if f.onMap {
		f.command("/party map on")
	} else {
		f.command("/party map off")
	}
}

// hear shows a notice in the window, which may be over the chat. It also puts the check box back if its command has failed.
func (f *friends) hear(notice string) {
	f.answer = notice
	f.onMap = f.contact(f.app.characters.chosen.ID).Ties.Has(protocol.TieOnMap)
}
