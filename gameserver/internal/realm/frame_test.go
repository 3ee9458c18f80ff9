package realm

import (
	"reflect"
	"testing"

	"ridgeline/shared/loginapi"
	"ridgeline/shared/protocol"
	"ridgeline/terrain"
)

func fullFrame() Frame {
	return Frame{
		Run:    7,
		Tick:   1 << 31,
		Tile:   loginapi.Tile{X: 3, Z: 128},
		Sender: Sender{URL: "wss://play.example.com/game/b", Room: true, Draining: true, Players: 300, Capacity: 5000},
		Epoch:  9,
		Seq:    11,
		Bodies: []Body{{
			ID:       1 << 61,
			Epoch:    4,
			Life:     200,
			Feet:     terrain.Vec3{X: 1.5, Y: -2, Z: 900},
			Yaw:      -3,
			Pitch:    12,
			Stance:   protocol.Crouched,
			Team:     2,
			Computer: true,
			Home:     loginapi.Tile{X: 1, Z: 2},
			Name:     []byte("wolf"),
			Look:     protocol.News{1, 2},
		}},
		Events: []Event{{Subject: 5, News: protocol.News{3}}},
		Beams:  []protocol.Beam{{Shooter: -2, Victim: 6, Yaw: -30000, Pitch: 100}},
		Left:   []int64{8},
	}
}

func TestAFrameArrivesAsItWasSent(t *testing.T) {
	sent := fullFrame()
	message := sent.Encode()
	var got Frame
	if err := got.Decode(message); err != nil || !reflect.DeepEqual(got, sent) || FrameTick(message) != sent.Tick {
		t.Errorf("got %+v, %v", got, err)
	}
	for size := 1; size < len(message); size++ {
		if got.Decode(message[:size]) == nil {
			t.Errorf("the first %d of %d bytes passed for a frame", size, len(message))
		}
	}
}

// Servers are upgraded one at a time, so a later release must be able to add to the end.
func TestWhatFollowsAFrameIsIgnored(t *testing.T) {
	sent := fullFrame()
	var got Frame
	if err := got.Decode(append(sent.Encode(), 1, 2, 3)); err != nil || !reflect.DeepEqual(got, sent) {
		t.Errorf("got %+v, %v", got, err)
	}
}
