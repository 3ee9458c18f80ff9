package session

import (
	"testing"
	"time"

	"ridgeline/internal/testenv"
	"ridgeline/internal/transport"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/shared/world"
	"ridgeline/terrain"
)

// recording is a connection that plays back snapshots, each at its time.
type recording struct {
	transport.Conn
	now      time.Time
	messages []transport.Message
}

func (r *recording) Room() bool { return false }

func (r *recording) Receive() (m transport.Message, ok bool, err error) {
	if len(r.messages) == 0 || r.messages[0].At.After(r.now) {
		return m, false, nil
	}
	m = r.messages[0]
	r.messages = r.messages[1:]
	return m, true, nil
}

// runnerAt returns where the recorded character is in a tick. It runs east.
func runnerAt(tick uint32) terrain.Vec3 { return terrain.Vec3{X: 0.25 * float32(tick), Z: 30} }

// recordRunner has a character run and fire in every seventh tick. Its snapshots arrive three at a time,
// as over a poor link. It also returns the ticks of the shots.
func recordRunner() (r *recording, shots []uint32) {
	const ticks, runner = 200, 2
	r = &recording{}
	var encoder protocol.SnapshotEncoder
	var last protocol.Pose
	for tick := range uint32(ticks) {
		pose := protocol.PoseOf(movement.State{Feet: runnerAt(tick), Grounded: true}, movement.Input{}, true)
		encoder.Begin(nil, &protocol.Header{Tick: tick}, 1, 1000)
		if tick == 0 {
			encoder.Enter(0, &protocol.Identity{ID: runner}, &pose)
		} else {
			encoder.Update(0, &last, &pose)
		}
		last = pose
		message := encoder.End()

		settled := tick > ticks/2
		if settled && tick%7 == 0 {
			message = append(message, protocol.Add(nil, protocol.Beam{Shooter: runner})...)
			shots = append(shots, tick)
		}
		arrival := origin.Add(time.Duration(tick/3*3) * movement.Tick)
		r.messages = append(r.messages, transport.Message{Bytes: message, At: arrival})
	}
	return r, shots
}

func TestABeamIsShownWhenItsShooterIsDrawnWhereItFired(t *testing.T) {
	conn, shots := recordRunner()
	var drawn []terrain.Vec3
	s := &Session{}
	s.config.OnShot = func(Shot) { drawn = append(drawn, s.AppendOthers(nil)[0].Feet) }
	l := &link{
		conn:      conn,
		welcome:   protocol.Welcome{CharacterID: 1},
		landscape: &landscape{world: testenv.Load(t, world.Load, testenv.WorldFile(t, 65, testenv.Flat, ""))},
		content:   firstRelease(),
		first:     conn.messages[0],
	}
	conn.messages = conn.messages[1:]
	testenv.Must(t, s.adopt(l, origin))
	for conn.now = origin; conn.now.Sub(origin) < 11*time.Second; conn.now = conn.now.Add(frame) {
		testenv.Must(t, s.Update(conn.now, movement.Input{}))
	}

	if len(drawn) != len(shots) {
		t.Fatalf("%d of %d beams were shown", len(drawn), len(shots))
	}
	const runInAFrame = 0.1
	for i, tick := range shots {
		if off := drawn[i].Sub(runnerAt(tick - 1)).Len(); off > runInAFrame {
			t.Errorf("the beam of tick %d was shown with its shooter %.2f m from where it fired", tick, off)
		}
	}
}
