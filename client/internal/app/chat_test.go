package app

import (
	"testing"

	"ridgeline/internal/testenv"
	"ridgeline/shared/protocol"
)

func TestTheChannelStaysUntilACommandChangesIt(t *testing.T) {
	c := &idleApp(t).chat
	for _, step := range []struct {
		teamKey      bool
		title, typed string
	}{
		{true, "Team", "just this once"},
		{false, "Say", "/t plan one"},
		{false, "Team", " /g hello"},
		{true, "Team", "just this once"},
		{false, "Global", ""},
	} {
		c.begin(step.teamKey)
		if c.title != step.title {
			t.Errorf("%q would go to %s; want %s", step.typed, c.title, step.title)
		}
		c.text = step.typed
		c.send()
	}
}

func TestAConversationOutlastsAServerButNotACharacter(t *testing.T) {
	testenv.Long(t)
	u := startRealm(t, 1).open()
	u.arrive("Alice")
	u.chat.hear(protocol.Chat{Channel: protocol.Whisper, From: "Carol", Text: "hi"})
	u.say("/r are you there?")
	u.reads("nobody named Carol")
	u.do("show-servers")
	u.do("join")
	u.chat.begin(false)
	if u.chat.title != "To Carol" || u.chat.text != "are you there?" {
		t.Errorf("after joining again, the box is %s: %q", u.chat.title, u.chat.text)
	}

	u.do("log-out")
	u.arrive("Bob")
	u.chat.begin(false)
	if u.chat.title != "Say" || u.chat.text != "" {
		t.Errorf("for another account, the box is %s: %q", u.chat.title, u.chat.text)
	}
	u.say("/r hello")
	u.reads("Nobody has whispered")
}

func TestALineTypedDuringAStallIsNotLost(t *testing.T) {
	testenv.Long(t)
	r := startRealm(t, 1)
	line := r.tapGameServer()
	u := r.open()
	u.arrive("Alice")
	u.say("/g  before   the stall")
	u.reads("Alice: before the stall")

	line.stalled.Store(true)
	u.say("/w Alice in the stall")
	u.chat.usual = audience{}
	u.reads("Still sending “in the stall”")
	u.until("it is reconnecting", func() bool { return u.UI.IsOpen("reconnecting.xml") })
	u.reads("may not have arrived")
	u.chat.begin(false)
	u.do("send-chat")
	u.reads("Not sent: the connection is down")
	if u.UI.IsOpen("reconnecting.xml") || !u.chat.open {
		t.Fatal("the box does not have the keyboard")
	}

	line.mend()
	u.until("it is back", func() bool { return u.play.session.Reconnecting() == nil })
	u.do("send-chat")
	u.reads("To Alice: in the stall")
	if len(u.chat.awaited) > 0 || u.chat.draft.text != "" {
		t.Errorf("%v is still awaited, and %v kept", u.chat.awaited, u.chat.draft)
	}
}
