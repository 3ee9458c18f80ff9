package protocol_test

import (
	"encoding/hex"
	"errors"
	"slices"
	"strings"
	"testing"

	"ridgeline/shared/building"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/terrain"
)

// These bytes are protocol version 1. If a test here fails, released clients
// break: change the code back, not the bytes.
const (
	goldenHello   = "010001000003616263"
	goldenInput   = "04000200114000ff0000030650"
	goldenWelcome = "8100000000000000070900000000000000000000000000000000000000000000000000000000000000000003e8c0000003416e6e000172"
	goldenGoodbye = "8401000873687574646f776e0003427965"
	goldenFirst   = "83032e10028800440005080780c61101a137b11411040423384b8121bcc185f908"
	goldenSecond  = "834924d0040200001401e0c81307452180"
)

func unhex(s string) []byte {
	b, _ := hex.DecodeString(s)
	return b
}

type message interface {
	comparable
	Append([]byte) []byte
}

func checkGolden[M message](t *testing.T, value M, golden string, decode func([]byte) (M, error)) {
	t.Helper()
	if got := hex.EncodeToString(value.Append(nil)); got != golden {
		t.Errorf("%+v encodes as %s; want %s", value, got, golden)
	}
	for _, bytes := range []string{golden, golden + "0123"} { // later versions may append fields
		if got, err := decode(unhex(bytes)); got != value || err != nil {
			t.Errorf("%s decodes as %+v, %v; want %+v", bytes, got, err, value)
		}
	}
	for n := range len(golden) / 2 {
		if _, err := decode(unhex(golden)[:n]); !errors.Is(err, protocol.ErrMalformed) {
			t.Errorf("%d bytes of %s gave %v", n, golden, err)
		}
	}
}

func TestFeaturesTrailHelloAndWelcome(t *testing.T) {
	const bits = "0000000000008001"
	hello, err := protocol.DecodeHello(unhex(goldenHello + bits + "ff"))
	if err != nil || hello.Features != 0x8001 || hex.EncodeToString(hello.Append(nil)) != goldenHello+bits {
		t.Errorf("got %+v, %v", hello, err)
	}
	welcome, err := protocol.DecodeWelcome(unhex(goldenWelcome + bits + "ff"))
	if err != nil || welcome.Features != 0x8001 || hex.EncodeToString(welcome.Append(nil)) != goldenWelcome+bits {
		t.Errorf("got %+v, %v", welcome, err)
	}
}

func TestVersion1Messages(t *testing.T) {
	checkGolden(t, protocol.Hello{Credential: "abc"}, goldenHello, protocol.DecodeHello)

	input := protocol.Input{
		Seq:      2,
		Input:    movement.Input{Buttons: movement.Forward | movement.Jump, Yaw: 1 << 14, Pitch: -256},
		Received: 3,
		View:     101 * 16,
	}
	checkGolden(t, input, goldenInput, protocol.DecodeInput)

	welcome := protocol.Welcome{
		CharacterID: 7,
		WorldHash:   protocol.WorldHash{9},
		WorldBytes:  1000,
		Yaw:         -1 << 14,
		Name:        "Ann",
		ResumeToken: "r",
	}
	checkGolden(t, welcome, goldenWelcome, protocol.DecodeWelcome)

	goodbye := protocol.Goodbye{Retry: true, Code: protocol.CodeShutdown, Message: "Bye"}
	checkGolden(t, goodbye, goldenGoodbye, protocol.DecodeGoodbye)

	bare := []protocol.Kind{protocol.KindFetchWorld, protocol.KindReady, protocol.KindLeave, protocol.KindWorldChunk}
	if !slices.Equal(bare, []protocol.Kind{0x02, 0x03, 0x05, 0x82}) {
		t.Errorf("the kinds without fields are now %x", bare)
	}
}

func TestVersion1Snapshots(t *testing.T) {
	first := protocol.Header{Tick: 100, Self: movement.State{Feet: terrain.Vec3{X: 10, Y: 2, Z: 20}, Grounded: true}}
	second := protocol.Header{
		Tick:    101,
		Ack:     1,
		SlackMs: 20,
		TickMs:  3,
		Self: movement.State{
			Feet:     terrain.Vec3{X: 10.125, Y: 2, Z: 20},
			Velocity: terrain.Vec3{X: 2.5},
			Grounded: true,
		},
	}
	bob := protocol.Pose{X: 704, Y: 128, Z: 1280, Yaw: 64}
	cy := protocol.Pose{X: 640, Y: 130, Z: 1200, Stance: protocol.Crouched}
	moved := protocol.Pose{X: 720, Y: 127, Z: 1280, Yaw: 66, Pitch: -1, Stance: protocol.Moving}

	var e protocol.SnapshotEncoder
	e.Begin(nil, &first, 0, 100)
	e.Enter(0, &protocol.Identity{ID: 8, Name: "Bob"}, &bob)
	e.Enter(1, &protocol.Identity{ID: 9, Name: "Cy", Team: 2, Computer: true}, &cy)
	if got := hex.EncodeToString(e.End()); got != goldenFirst {
		t.Errorf("the first snapshot is %s; want %s", got, goldenFirst)
	}
	e.Begin(nil, &second, 2, 100)
	e.Update(0, &bob, &moved)
	e.Leave(1)
	if got := hex.EncodeToString(e.End()); got != goldenSecond {
		t.Errorf("the second snapshot is %s; want %s", got, goldenSecond)
	}

	var d protocol.SnapshotDecoder
	if _, err := d.Decode(unhex(goldenFirst)); err != nil {
		t.Fatal(err)
	}
	want := []protocol.Record{{Change: protocol.Updated, Pose: moved}, {Change: protocol.Left, Slot: 1, Pose: cy}}
	if got, err := d.Decode(unhex(goldenSecond)); err != nil || got.Header != second || !slices.Equal(got.Records, want) {
		t.Errorf("got %+v, %v; want %+v and %+v", got, err, second, want)
	}
}

func TestAnotherVersionIsNamedWhateverFollows(t *testing.T) {
	_, err := protocol.DecodeHello([]byte{1, 0, 9})
	if bye, _ := errors.AsType[protocol.Goodbye](err); bye.Code != protocol.CodeVersion || !strings.Contains(bye.Message, "version 9") {
		t.Errorf("got %v", err)
	}
}

func checkItem[T comparable](t *testing.T, news protocol.News, golden string, value T, decode func(protocol.Item) (T, error)) {
	t.Helper()
	item, rest, _ := news.Next()
	if got, err := decode(item); hex.EncodeToString(news) != golden || got != value || err != nil || len(rest) > 0 {
		t.Errorf("%+v encodes as %x, and decodes as %+v, %v", value, news, got, err)
	}
	item.Body = item.Body[:len(item.Body)-1]
	if _, err := decode(item); !errors.Is(err, protocol.ErrMalformed) {
		t.Errorf("%+v cut short gave %v", value, err)
	}
}

func checkFixed[T protocol.Fixed](t *testing.T, value T, golden string) {
	t.Helper()
	checkItem(t, protocol.Add(nil, value), golden, value, protocol.Read[T])
}

func TestVersion1News(t *testing.T) {
	var none protocol.News
	checkGolden(t, protocol.Chat{Channel: protocol.Whisper, To: "B", Text: "hi"}, "060200014200026869", protocol.DecodeChat)
	chat := protocol.Chat{Channel: protocol.Team, From: "A", Text: "hi"}
	checkItem(t, none.AddChat(chat), "01000a03000141000000026869", chat, protocol.Item.Chat)
	checkFixed(t, protocol.Door{Number: 1, DoorState: building.DoorState{Open: true, Until: 2}}, "02000700010100000002")
	checkFixed(t, protocol.Car{Number: 1, CarState: building.CarState{From: 2, To: 3, Until: 4}}, "0300080001020300000004")

	status := protocol.Status{
		Team:          1,
		Shielded:      true,
		Health:        2,
		MaxHealth:     3,
		RechargeTicks: 4,
		RespawnAt:     5,
		Score:         6,
		Outs:          7,
		XP:            8,
	}
	checkFixed(t, status, "04001c01010002000300040000000500000006000000070000000000000008")
	checkFixed(t, protocol.Beam{Shooter: 1, Victim: 2, Yaw: 3, Pitch: -1}, "050014000000000000000100000000000000020003ffff")
	checkFixed(t, protocol.Cue{Kind: protocol.CueHurt, Yaw: 1}, "060003030001")

	marker := protocol.Marker{Number: 1, Kind: protocol.Zone, Team: 2, Present: true, At: terrain.Vec3{X: 1}, Radius: 2}
	checkFixed(t, marker, "07001500010102013f800000000000000000000040000000")

	match := protocol.Match{
		Standing:  protocol.Standing{Scores: [8]int32{1, 2}, Goal: 3, Over: true, Winner: 2, NextAt: 4},
		Objective: "x",
	}
	goldenMatch := "08002d0000000100000002" + strings.Repeat("00", 24) + "00000003010200000004000178"
	checkItem(t, none.AddMatch(match), goldenMatch, match, protocol.Item.Match)

	feed := protocol.Feed{ActorTeam: 1, SubjectTeam: 2, Actor: "A", Verb: "v", Subject: "B"}
	checkItem(t, none.AddFeed(feed), "09000b0102000141000176000142", feed, protocol.Item.Feed)
	score := protocol.Score{Tally: protocol.Tally{Rank: 1, Team: 2, Computer: true, Level: 3, Score: 4, Outs: 5}, Name: "A"}
	checkItem(t, none.AddScore(score), "0a001001020100030000000400000005000141", score, protocol.Item.Score)
}
