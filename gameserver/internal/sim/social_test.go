package sim_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"ridgeline/gameserver/games/lasertag"
	"ridgeline/gameserver/rules"
	"ridgeline/internal/social"
	"ridgeline/internal/testenv"
	"ridgeline/shared/loginapi"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/shared/world"
)

// fleet is lone servers on one bus.
type fleet struct {
	desks
	servers []*arena
	people  int64
}

func newFleet(t *testing.T, servers int, mode func() rules.Rules) *fleet {
	f := &fleet{}
	w := testenv.Load(t, world.Load, testenv.WorldFile(t, 129, testenv.Flat, twoTeams))
	for range servers {
		c := configFor(w, ampleBudget)
		c.Desk = f.add()
		if mode != nil {
			c.Rules = mode()
		}
		f.servers = append(f.servers, newArena(t, c))
	}
	return f
}

// newcomer has an account with the same number as its character.
func (f *fleet) newcomer(server int, name string) *peer {
	f.people++
	p := f.servers[server].newPeer(&loginapi.Position{X: 50 + 2*float32(f.people), Z: 60})
	p.grant.CharacterID = f.people
	p.grant.Name = name
	p.features = protocol.KnownFeatures()
	p.circle = &social.Circle{Character: f.people, Account: f.people}
	return p
}

func (f *fleet) join(server int, name string) *peer {
	p := f.newcomer(server, name)
	f.servers[server].Join(p, p)
	return p
}

// settle lets lines arrive, and whispers expire.
func (f *fleet) settle() {
	for range movement.TickRate + 2 {
		for _, a := range f.servers {
			a.step()
		}
	}
}

// makeParty has those who are shown be on the others' maps.
func makeParty(members []*peer, shown ...*peer) {
	var contacts []social.Contact
	for _, p := range members {
		onMap := slices.Contains(shown, p)
		contacts = append(contacts, social.Contact{ID: p.id(), Name: p.grant.Name, Member: true, OnMap: onMap, Server: 1})
	}
	slices.SortFunc(contacts, func(a, b social.Contact) int { return cmp.Compare(a.ID, b.ID) })
	for _, p := range members {
		p.circle = &social.Circle{Character: p.id(), Account: p.id(), Party: 7, Contacts: contacts}
	}
}

// expectHeard checks the texts since it was last called.
func (p *peer) expectHeard(want ...string) {
	p.t.Helper()
	var texts []string
	for _, line := range p.heard {
		texts = append(texts, line.Text)
	}
	if !slices.Equal(texts, want) {
		p.t.Errorf("%s heard %q; want %q", p.grant.Name, texts, want)
	}
	p.heard = nil
}

func TestAWhisperReachesNobodyElseAndNoOtherServer(t *testing.T) {
	f := newFleet(t, 3, nil)
	ann := f.join(0, "Ann")
	zoe := f.join(1, "Zoë")
	others := []*peer{f.join(0, "Zoe"), f.join(1, "Zoëy"), f.join(2, "Zo")}
	for _, name := range []string{"zoë", "ZOE\u0308", "@Ｚｏë:", "*", ">"} {
		ann.says = append(ann.says, protocol.Chat{Channel: protocol.Whisper, To: name, Text: "psst"})
	}
	f.settle()
	whisper := protocol.Chat{Channel: protocol.Whisper, From: "Ann", To: "Zoë", Text: "psst"}
	if !slices.Equal(zoe.heard, []protocol.Chat{whisper, whisper, whisper}) {
		t.Errorf("Zoë heard %v", zoe.heard)
	}
	ann.expectHeard("Not sent: nobody named > is online.", "psst", "psst", "psst", "Not sent: nobody named * is online.")
	for _, p := range others {
		p.expectHeard()
	}
	if f.all[2].delivered > 0 {
		t.Errorf("a server with neither of them got %d messages", f.all[2].delivered)
	}
	recorded := slices.Concat(f.all[0].recorded, f.all[1].recorded)
	if len(recorded) != 3 || recorded[0].Recipient != zoe.id() || !slices.Equal(recorded[0].Hearers, []int64{zoe.id()}) {
		t.Errorf("these were recorded: %v", recorded)
	}
}

func TestTheIgnoredAreHeardOnNoChannelAndAreNotTold(t *testing.T) {
	f := newFleet(t, 2, func() rules.Rules { return fixedTeams{} })
	pest := f.join(0, "A-pest")
	near := f.join(0, "A-near")
	far := f.join(1, "A-far")
	makeParty([]*peer{pest, near, far})
	f.settle()
	for _, ignored := range [][]int64{nil, {pest.id()}} {
		near.circle.Ignored = ignored
		far.circle.Ignored = ignored
		for _, p := range []*peer{pest, near, far} {
			p.heard = nil
		}
		for _, line := range []protocol.Chat{
			{Channel: protocol.Say, Text: "say"},
			{Channel: protocol.Team, Text: "team"},
			{Channel: protocol.Global, Text: "global"},
			{Channel: protocol.Party, Text: "party"},
			{Channel: protocol.Whisper, To: "A-near", Text: "near"},
			{Channel: protocol.Whisper, To: "A-far", Text: "far"},
		} {
			pest.says = []protocol.Chat{line}
			f.settle()
		}
		pest.expectHeard("say", "team", "global", "party", "near", "far")
		if ignored == nil {
			near.expectHeard("say", "team", "global", "party", "near")
			far.expectHeard("global", "party", "far")
		}
		near.expectHeard()
		far.expectHeard()
	}
}

func TestTheIgnoredCannotAskToTrade(t *testing.T) {
	c := newCamp(t)
	ann := c.arrive(1, 50, 50, nil)
	bob := c.arrive(2, 51, 50, nil)
	ann.circle = &social.Circle{Character: 1, Account: 1}
	bob.circle = &social.Circle{Character: 2, Account: 2, Ignored: []int64{1}}
	c.idle(4)
	ann.isRefused(on(protocol.ActionTrade, bob.player), "busy")
	if bob.told.trade.Stage != protocol.TradeNone {
		t.Errorf("he is shown %+v", bob.told.trade)
	}
}

func TestCommandsAreNeitherHeardNorRecorded(t *testing.T) {
	f := newFleet(t, 2, nil)
	ann := f.join(0, "Ann")
	bob := f.join(0, "Bob")
	ann.grant.Mute = "you are muted"
	f.settle()
	ann.heard = nil
	ann.says = []protocol.Chat{
		{Channel: protocol.Say, Text: " /report  Bob rude"},
		{Channel: protocol.Global, Text: "/help"},
		{Channel: protocol.Whisper, To: "Bob", Text: "/ignore Bob"},
		{Channel: protocol.Whisper, To: "/friend", Text: "Bob"},
		{Channel: protocol.Whisper, To: "/", Text: "friends"},
		{Channel: protocol.Say, Text: "/p round the mute"},
	}
	f.settle()
	d := f.all[0]
	if want := []string{"/report Bob rude", "/help", "/ignore Bob", "/friend Bob", "/friends"}; !slices.Equal(d.asked, want) {
		t.Errorf("the login server was asked %q", d.asked)
	}
	if len(d.recorded) > 0 || f.all[1].delivered > 0 {
		t.Errorf("%v were recorded, and %d messages sent", d.recorded, f.all[1].delivered)
	}
	bob.expectHeard()
	ann.expectHeard("Bob", "friends", "Not sent: you are muted")

	// An answer follows someone who has moved on, and others are told that their circles have changed.
	cy := f.join(1, "Cy")
	d.answers = []social.Answer{{Character: cy.id(), Reply: social.Reply{Lines: []string{"Done."}, Changed: []int64{cy.id(), bob.id()}}}}
	f.settle()
	cy.expectHeard("Done.")
	if !slices.Equal(d.refreshed, []int64{bob.id()}) || !slices.Equal(f.all[1].refreshed, []int64{cy.id()}) {
		t.Errorf("the servers fetched %v and %v", d.refreshed, f.all[1].refreshed)
	}
}

func TestPartyChatIsForThoseWhomBothSidesTakeForMembers(t *testing.T) {
	f := newFleet(t, 2, nil)
	ann := f.join(0, "Ann")
	old := f.join(1, "Old")
	removed := f.join(1, "Removed")
	stranger := f.join(0, "Stranger")
	old.features = 0
	makeParty([]*peer{ann, old, removed})
	makeParty([]*peer{ann, old}) // of which the third has not yet heard
	f.settle()
	for _, p := range []*peer{ann, old, removed} {
		p.heard = nil
	}
	ann.says = []protocol.Chat{{Channel: protocol.Party, Text: "hello"}}
	f.settle()
	old.says = []protocol.Chat{{Channel: protocol.Whisper, To: "/p", Text: "hi"}}
	removed.says = []protocol.Chat{{Channel: protocol.Party, Text: "let me in"}}
	f.settle()
	ann.expectHeard("hello", "hi")
	old.expectHeard("[Party] Ann: hello", "hi")
	removed.expectHeard("let me in")
	stranger.expectHeard()
	if len(old.contacts) > 0 {
		t.Errorf("a client without the feature was sent %v", old.contacts)
	}
}

// fixedTeams puts characters on teams by their names' first letters, whatever their parties.
type fixedTeams struct{}

func (fixedTeams) Start(rules.Game)    {}
func (fixedTeams) Join(p rules.Player) { p.Status().Team = 1 + p.Name()[0] - 'A' }
func (fixedTeams) Leave(rules.Player)  {}
func (fixedTeams) Tick()               {}

func TestABeaconNeedsItsOwnersChoiceTheSameWorldAndTheSameTeam(t *testing.T) {
	f := newFleet(t, 2, func() rules.Rules { return fixedTeams{} })
	shown := f.join(0, "A-shown")
	shy := f.join(0, "A-shy")
	rival := f.join(0, "B-rival")
	elsewhere := f.join(1, "A-elsewhere")
	stranger := f.join(0, "A-stranger")
	makeParty([]*peer{shown, shy, rival, elsewhere}, shown, rival, elsewhere)
	f.settle()
	if len(shy.beacons) == 0 || slices.ContainsFunc(shy.beacons, func(b protocol.Beacon) bool {
		return b != protocol.Beacon{ID: shown.id(), At: shown.feet()}
	}) {
		t.Errorf("the teammate sees %v", shy.beacons)
	}
	for _, p := range []*peer{shown, rival, elsewhere, stranger} {
		if len(p.beacons) > 0 {
			t.Errorf("%s sees %v", p.grant.Name, p.beacons)
		}
	}

	makeParty([]*peer{shown}) // only its own server knows yet
	f.servers[0].idle(4)
	shy.beacons = nil
	f.settle()
	if len(shy.beacons) > 0 {
		t.Errorf("after the choice was undone, the teammate sees %v", shy.beacons)
	}
}

func TestAPartyIsSeenAcrossARealm(t *testing.T) {
	c := newCluster(t, flatWorld(t), campContent(t, ""), 2, westAndEast)
	ann := c.join(0, 10, 10)
	bob := c.join(1, 250, 250)
	makeParty([]*peer{ann.peer, bob.peer}, bob.peer)
	c.until(1, "she sees where he is", func() bool { return len(ann.beacons) > 0 })
	if ann.beacons[0].At != bob.feet() || len(bob.beacons) > 0 {
		t.Errorf("she sees %v, and he %v", ann.beacons, bob.beacons)
	}
}

func TestLaserTagKeepsAPartyOnOneTeam(t *testing.T) {
	f := newFleet(t, 1, lasertag.New)
	ann := f.join(0, "Ann")
	bob := f.join(0, "Bob")
	cy := f.newcomer(0, "Cy")
	f.settle()
	if ann.status.Team == bob.status.Team {
		t.Fatal("strangers began on one team")
	}
	makeParty([]*peer{ann, bob, cy})
	f.settle()
	f.servers[0].Join(cy, cy)
	f.servers[0].step()
	if bob.status.Team != ann.status.Team || cy.status.Team != ann.status.Team {
		t.Errorf("the teams are %d, %d and %d", ann.status.Team, bob.status.Team, cy.status.Team)
	}
}

func TestAClientIsSentOnlyChangesToALongListOfContacts(t *testing.T) {
	f := newFleet(t, 1, nil)
	ann := f.newcomer(0, "Ann")
	for id := range int64(100) {
		name := fmt.Sprint(id, strings.Repeat("x", 20))
		ann.circle.Contacts = append(ann.circle.Contacts, social.Contact{ID: 10 + id, Name: name, Friend: true})
	}
	f.servers[0].Join(ann, ann)
	f.settle()
	f.settle()
	if len(ann.contacts) != 101 || ann.contacts[0].ID != 0 {
		t.Fatalf("she was sent %d contacts", len(ann.contacts))
	}
	changed := *ann.circle
	changed.Contacts = slices.Clone(changed.Contacts[1:])
	changed.Contacts[0] = social.Contact{ID: 11, Name: "Renamed", Friend: true, Server: 3, Place: "west"}
	ann.circle = &changed
	f.settle()
	want := []protocol.Contact{{ID: 10}, {ID: 11, Ties: protocol.TieFriend, Name: "Renamed", Server: 3, Place: "west"}}
	if !slices.Equal(ann.contacts[101:], want) {
		t.Errorf("she was then sent %v", ann.contacts[101:])
	}
	ann.expectHeard("Renamed is online, on west.")
}
