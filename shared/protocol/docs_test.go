package protocol_test

import (
	"encoding/hex"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"ridgeline/internal/testenv"
	"ridgeline/shared/building"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
)

// hexExamples returns the bytes of each "hex" block in docs/protocol.md, as hex. The bytes
// are at the start of a line, and whatever follows a space is a comment.
func hexExamples(t *testing.T) (examples []string) {
	t.Helper()
	page, err := os.ReadFile(filepath.Join(testenv.Root(), "docs", "protocol.md"))
	testenv.Must(t, err)
	blocks := regexp.MustCompile("(?s)```hex\\s(.*?)```")
	comments := regexp.MustCompile(` .*|\s`)
	for _, block := range blocks.FindAllStringSubmatch(string(page), -1) {
		examples = append(examples, strings.ToLower(comments.ReplaceAllString(block[1], "")))
	}
	return examples
}

func TestTheManualsExamplesAreWhatTheySay(t *testing.T) {
	hello := protocol.Hello{Credential: "abc", Features: protocol.FeatureMarkerRemoval}
	welcome := protocol.Welcome{
		CharacterID: 7,
		WorldBytes:  1000,
		Yaw:         -1 << 14,
		Name:        "Ann",
		ResumeToken: "r",
		Features:    protocol.FeatureMarkerRemoval,
	}
	for i := range welcome.WorldHash {
		welcome.WorldHash[i] = byte(i)
	}
	input := protocol.Input{
		Seq:      2,
		Input:    movement.Input{Buttons: movement.Forward | movement.Jump, Yaw: 1 << 14, Pitch: -256},
		Received: 3,
		View:     101 * protocol.ViewTimePerTick,
	}
	news := protocol.News(nil).AddChat(protocol.Chat{Channel: protocol.Global, From: "Ann", Text: "hi"})
	news = protocol.Add(news, protocol.Door{Number: 5, DoorState: building.DoorState{Open: true, Until: 110}})

	place := protocol.Action{Number: 3, Name: "place", From: protocol.Slot{Index: 2}, X: 10, Z: 16, Yaw: 1 << 14, View: input.View}

	want := [][]byte{
		hello.Append(nil),
		welcome.Append(nil),
		input.Append(nil),
		unhex(goldenFirst), // TestVersion1Snapshots checks what these two mean
		unhex(goldenSecond),
		news,
		protocol.News(nil).AddThing(wildBush).AddBag(protocol.Bag{Held: 1, Slots: []protocol.Stack{{}, {Kind: 2, Count: 5}}}),
		place.Append(nil),
	}
	examples := hexExamples(t)
	if len(examples) != len(want) {
		t.Fatalf("the page has %d examples, and this test knows %d", len(examples), len(want))
	}
	for i, example := range examples {
		if example != hex.EncodeToString(want[i]) {
			t.Errorf("example %d is %s; want %x", i+1, example, want[i])
		}
	}
}
