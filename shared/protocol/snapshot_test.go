package protocol_test

import (
	"errors"
	"flag"
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/terrain"
)

func init() { _ = flag.Set("rapid.seed", "1") } // the command line can still choose another

var (
	poses = rapid.Custom(func(t *rapid.T) protocol.Pose {
		return protocol.Pose{
			X:      rapid.Int32().Draw(t, "x"),
			Y:      rapid.Int32().Draw(t, "y"),
			Z:      rapid.Int32().Draw(t, "z"),
			Yaw:    rapid.Int8().Draw(t, "yaw"),
			Pitch:  rapid.Int8().Draw(t, "pitch"),
			Stance: protocol.Stance(rapid.IntRange(0, 7).Draw(t, "stance")),
		}
	})
	vectors = rapid.Custom(func(t *rapid.T) terrain.Vec3 {
		units := rapid.Int32Range(-terrain.MaxExtent*movement.Resolution, terrain.MaxExtent*movement.Resolution)
		v := terrain.Vec3{
			X: float32(units.Draw(t, "x")),
			Y: float32(units.Draw(t, "y")),
			Z: float32(units.Draw(t, "z")),
		}
		return v.Scale(1.0 / movement.Resolution)
	})
	headers = rapid.Custom(func(t *rapid.T) protocol.Header {
		return protocol.Header{
			Tick:    rapid.Uint32().Draw(t, "tick"),
			Ack:     rapid.Uint16().Draw(t, "ack"),
			SlackMs: rapid.Uint16().Draw(t, "slack"),
			TickMs:  rapid.Uint16().Draw(t, "tick time"),
			Self: movement.State{
				Feet:     vectors.Draw(t, "feet"),
				Velocity: vectors.Draw(t, "velocity"),
				Grounded: rapid.Bool().Draw(t, "grounded"),
				Crouched: rapid.Bool().Draw(t, "crouched"),
			},
		}
	})
)

// writeRecord makes a random change to a slot, and reports whether it fitted.
func writeRecord(t *rapid.T, e *protocol.SnapshotEncoder, known map[int]protocol.Pose, slot int) (protocol.Record, bool) {
	r := protocol.Record{Slot: slot, Pose: poses.Draw(t, "pose")}
	old, taken := known[slot]
	var fitted bool
	switch {
	case !taken:
		r.Change = protocol.Entered
		r.ID = rapid.Int64().Draw(t, "id")
		r.Name = rapid.StringN(0, 24, -1).Draw(t, "name")
		fitted = e.Enter(slot, &r.Identity, &r.Pose)
	case rapid.Bool().Draw(t, "leave"):
		r.Change = protocol.Left
		r.Pose = old
		fitted = e.Leave(slot)
		if fitted {
			delete(known, slot)
		}
		return r, fitted
	default:
		fitted = e.Update(slot, &old, &r.Pose)
	}
	if fitted {
		known[slot] = r.Pose
	}
	return r, fitted
}

func TestSnapshotsRoundTripWithinTheirLimit(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var e protocol.SnapshotEncoder
		var d protocol.SnapshotDecoder
		known := map[int]protocol.Pose{}
		for range rapid.IntRange(1, 8).Draw(t, "snapshots") {
			header := headers.Draw(t, "header")
			limit := rapid.IntRange(70, 400).Draw(t, "limit")
			highest := 0
			for slot := range known {
				highest = max(highest, slot)
			}
			e.Begin(nil, &header, highest+1, limit)
			var want []protocol.Record
			slots := rapid.SliceOfDistinct(rapid.IntRange(0, protocol.MaxSlots-1), rapid.ID).Draw(t, "slots")
			for _, slot := range slots {
				if r, fitted := writeRecord(t, &e, known, slot); fitted {
					want = append(want, r)
				}
			}
			message := e.End()
			if len(message) > limit {
				t.Fatalf("%d bytes, over the limit of %d", len(message), limit)
			}
			got, err := d.Decode(message)
			if err != nil || got.Header != header || !slices.Equal(got.Records, want) {
				t.Fatalf("got %+v, %v; want %+v and %+v", got, err, header, want)
			}
		}
	})
}

func TestSnapshotsThatMakeNoSenseAreRefused(t *testing.T) {
	snapshot := func(records func(*protocol.SnapshotEncoder)) []byte {
		var e protocol.SnapshotEncoder
		e.Begin(nil, &protocol.Header{}, 4, 1000)
		records(&e)
		return e.End()
	}
	var p protocol.Pose
	whole := snapshot(func(e *protocol.SnapshotEncoder) { e.Enter(0, &protocol.Identity{ID: 1, Name: "Alice"}, &p) })
	cases := map[string][]byte{
		"update of nobody": snapshot(func(e *protocol.SnapshotEncoder) { e.Update(1, &p, &p) }),
		"leave of nobody":  snapshot(func(e *protocol.SnapshotEncoder) { e.Leave(1) }),
		"taken slot": snapshot(func(e *protocol.SnapshotEncoder) {
			e.Enter(0, &protocol.Identity{ID: 1, Name: "a"}, &p)
			e.Enter(0, &protocol.Identity{ID: 2, Name: "b"}, &p)
		}),
		"slot too high": snapshot(func(e *protocol.SnapshotEncoder) {
			e.Enter(protocol.MaxSlots, &protocol.Identity{ID: 1, Name: "a"}, &p)
		}),
	}
	for n := range whole {
		cases[fmt.Sprint("cut to ", n)] = whole[:n]
	}
	for name, message := range cases {
		if _, err := new(protocol.SnapshotDecoder).Decode(message); !errors.Is(err, protocol.ErrMalformed) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
