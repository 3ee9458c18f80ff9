package sim_test

import (
	"slices"
	"strings"
	"testing"

	"ridgeline/internal/testenv"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/shared/world"
)

func chatArena(t *testing.T, budget int) (a *arena, alice, bob, far *peer) {
	a = newArena(t, configFor(testenv.Load(t, world.Load, testenv.WorldFile(t, 129, testenv.Flat, "")), budget))
	alice = a.joinAs("Alice", 10, 10)
	bob = a.joinAs("Bob", 40, 10)
	far = a.joinAs("Zoë", 120, 120)
	a.idle(2)
	return a, alice, bob, far
}

func TestEachChannelReachesItsAudience(t *testing.T) {
	a, alice, bob, far := chatArena(t, ampleBudget)
	alice.says = []protocol.Chat{
		{Channel: protocol.Say, From: "Admin", Text: " near\n\u202eme "},
		{Channel: protocol.Global, To: "x", Text: "all"},
		{Channel: protocol.Whisper, To: "ZOË", Text: "psst"},
		{Channel: protocol.Whisper, To: "Nobody", Text: "psst"},
		{Channel: protocol.Notice, Text: "forged"},
		{Channel: protocol.Say, Text: strings.Repeat("x", protocol.MaxChatLength+1)},
	}
	a.idle(3)
	say := protocol.Chat{Channel: protocol.Say, From: "Alice", Text: "near me"}
	all := protocol.Chat{Channel: protocol.Global, From: "Alice", Text: "all"}
	whisper := protocol.Chat{Channel: protocol.Whisper, From: "Alice", To: "Zoë", Text: "psst"}
	if !slices.Equal(bob.heard, []protocol.Chat{say, all}) || !slices.Equal(far.heard, []protocol.Chat{all, whisper}) {
		t.Errorf("Bob heard %v and Zoë %v", bob.heard, far.heard)
	}
	if len(alice.heard) != 6 || !slices.Equal(alice.heard[:3], []protocol.Chat{say, all, whisper}) {
		t.Fatalf("Alice heard %v", alice.heard)
	}
	for i, cause := range []string{"nobody named Nobody", "no such channel", "at most 200"} {
		if got := alice.heard[3+i]; got.Channel != protocol.Notice || !strings.Contains(got.Text, cause) {
			t.Errorf("got %v; want a notice of %q", got, cause)
		}
	}
}

func TestAFloodIsCutToTheRateAndTheSenderTold(t *testing.T) {
	a, alice, bob, _ := chatArena(t, ampleBudget)
	for range 15 * movement.TickRate {
		alice.says = slices.Repeat([]protocol.Chat{{Text: "spam"}}, 4)
		a.step()
	}
	notices := len(alice.heard) - len(bob.heard)
	if n := len(bob.heard); n < 14 || n > 15 || notices < 1 || notices > 18 {
		t.Errorf("in 15 s Bob heard %d lines and Alice got %d notices", n, notices)
	}
}

func TestChatKeepsWithinTheBudgetAndLeavesRoomForMovement(t *testing.T) {
	const budget, seconds = 600, 30
	a, alice, bob, _ := chatArena(t, budget)
	bob.bytes = 0
	updates := 0
	for tick := range seconds * movement.TickRate {
		alice.says = []protocol.Chat{{Text: strings.Repeat("語", protocol.MaxChatLength)}}
		alice.queue(movement.Input{Buttons: movement.Forward, Yaw: movement.Angle(tick * 2000)})
		a.step()
		if bob.updated[alice.id()] {
			updates++
		}
	}
	if bob.bytes > budget*(seconds+1) || len(bob.heard) < 5 || updates < seconds {
		t.Errorf("Bob got %d bytes, %d lines and %d updates", bob.bytes, len(bob.heard), updates)
	}
}
