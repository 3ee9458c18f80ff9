package protocol_test

import (
	"encoding/hex"
	"errors"
	"slices"
	"strings"
	"testing"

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
	goldenFirst   = "83032e100288004400050807818c200d09bd88a088202119c24090de60c2fc90"
	goldenSecond  = "834924d0040200001401e190260e8b0c00"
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

func TestVersion1Messages(t *testing.T) {
	checkGolden(t, protocol.Hello{Credential: "abc"}, goldenHello, protocol.DecodeHello)
	checkGolden(t, protocol.Input{
		Seq: 2, Input: movement.Input{Buttons: movement.Forward | movement.Jump, Yaw: 1 << 14, Pitch: -256}, Received: 3, View: 101 * 16,
	}, goldenInput, protocol.DecodeInput)
	checkGolden(t, protocol.Welcome{CharacterID: 7, WorldHash: protocol.WorldHash{9}, WorldBytes: 1000, Yaw: -1 << 14, Name: "Ann", ResumeToken: "r"},
		goldenWelcome, protocol.DecodeWelcome)
	checkGolden(t, protocol.Goodbye{Retry: true, Code: protocol.CodeShutdown, Message: "Bye"}, goldenGoodbye, protocol.DecodeGoodbye)
	bare := []protocol.Kind{protocol.KindFetchWorld, protocol.KindReady, protocol.KindLeave, protocol.KindWorldChunk}
	if !slices.Equal(bare, []protocol.Kind{0x02, 0x03, 0x05, 0x82}) {
		t.Errorf("the kinds without fields are now %x", bare)
	}
}

func TestVersion1Snapshots(t *testing.T) {
	first := protocol.Header{Tick: 100, Self: movement.State{Feet: terrain.Vec3{X: 10, Y: 2, Z: 20}, Grounded: true}}
	second := protocol.Header{Tick: 101, Ack: 1, SlackMs: 20, TickMs: 3, Self: movement.State{
		Feet: terrain.Vec3{X: 10.125, Y: 2, Z: 20}, Velocity: terrain.Vec3{X: 2.5}, Grounded: true,
	}}
	bob, cy := protocol.Pose{X: 704, Y: 128, Z: 1280, Yaw: 64}, protocol.Pose{X: 640, Y: 130, Z: 1200, Stance: protocol.Crouched}
	moved := protocol.Pose{X: 720, Y: 127, Z: 1280, Yaw: 66, Pitch: -1, Stance: protocol.Moving}

	var e protocol.SnapshotEncoder
	e.Begin(nil, &first, 0, 100)
	e.Enter(0, 8, "Bob", &bob)
	e.Enter(1, 9, "Cy", &cy)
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
