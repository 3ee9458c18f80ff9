package realm

import (
	"encoding/binary"
	"errors"
	"math"

	"ridgeline/shared/loginapi"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/terrain"
)

// A message's first byte. Servers skip kinds that they do not know, so a later release can add some.
const (
	kindFrame = 1
	kindNote  = 2
)

// Frame is what one server has in one tile at one tick. It is whole, so a lost one needs no repair.
type Frame struct {
	Run  int64
	Tick uint32
	Tile loginapi.Tile
	Sender
	// If the server owns the tile, Epoch is its lease's, and Seq the number of its last change to still things. Otherwise both are 0.
	Epoch int64
	Seq   uint32

	Bodies []Body
	Events []Event
	Beams  []protocol.Beam
	Left   []int64 // characters who have logged out
}

// Sender is what a server says of itself in each frame.
type Sender struct {
	URL string
	// Room says that it can take more players, and Draining that it is about to stop.
	Room, Draining    bool
	Players, Capacity int
}

// Body is a character or a creature.
type Body struct {
	ID    int64
	Epoch int64 // of a character's lease
	Life  uint8 // changes when it is put somewhere else, and does not walk there
	Feet  terrain.Vec3
	Yaw   movement.Angle
	Pitch movement.Angle

	Stance   protocol.Stance
	Team     uint8
	Computer bool
	Home     loginapi.Tile // a creature's
	Name     []byte        // of a character, or of a creature's kind
	Look     protocol.News
}

// Event is news of a body or a thing, as clients are sent it.
type Event struct {
	Subject int64
	News    protocol.News
}

// IsFrame reports whether a message is one.
func IsFrame(message []byte) bool { return len(message) > 0 && message[0] == kindFrame }

// Encode returns a new message.
func (f *Frame) Encode() []byte {
	const usualBody = 64
	w := writer(make([]byte, 0, usualBody*(2+len(f.Bodies)+len(f.Events))))
	w = append(w, kindFrame)
	w.numbers(int64(f.Tick), f.Run, int64(f.Tile.X), int64(f.Tile.Z), f.Epoch, int64(f.Seq))
	w.numbers(int64(f.Players), int64(f.Capacity))
	w = append(w, flag(f.Room), flag(f.Draining))
	w.bytes([]byte(f.URL))
	w.numbers(int64(len(f.Bodies)), int64(len(f.Events)), int64(len(f.Beams)), int64(len(f.Left)))
	for i := range f.Bodies {
		w.body(&f.Bodies[i])
	}
	for _, e := range f.Events {
		w.numbers(e.Subject)
		w.bytes(e.News)
	}
	for _, b := range f.Beams {
		w.numbers(b.Shooter, b.Victim, int64(b.Yaw), int64(b.Pitch))
	}
	w.numbers(f.Left...)
	return w
}

// FrameTick returns a frame's tick without decoding the rest.
func FrameTick(message []byte) uint32 {
	r := reader{rest: message[1:]}
	return uint32(r.number())
}

var errMalformed = errors.New("a frame is cut short")

// Decode reuses the frame's storage. Its names, looks and news are parts of the message.
func (f *Frame) Decode(message []byte) error {
	r := reader{rest: message[1:]}
	f.Tick = uint32(r.number())
	f.Run = r.number()
	f.Tile = r.tile()
	f.Epoch = r.number()
	f.Seq = uint32(r.number())
	f.Players = int(r.number())
	f.Capacity = int(r.number())
	flags := r.fixed(2)
	f.Room = flags[0] != 0
	f.Draining = flags[1] != 0
	if url := r.bytes(); string(url) != f.URL {
		f.URL = string(url)
	}
	bodies := r.number()
	events := r.number()
	beams := r.number()
	left := r.number()

	f.Clear()
	for ; bodies > 0 && !r.bad; bodies-- {
		f.Bodies = append(f.Bodies, r.body())
	}
	for ; events > 0 && !r.bad; events-- {
		subject := r.number()
		f.Events = append(f.Events, Event{Subject: subject, News: r.bytes()})
	}
	for ; beams > 0 && !r.bad; beams-- {
		f.Beams = append(f.Beams, r.beam())
	}
	for ; left > 0 && !r.bad; left-- {
		f.Left = append(f.Left, r.number())
	}
	if r.bad {
		return errMalformed
	}
	return nil
}

// Clear empties its lists.
func (f *Frame) Clear() {
	f.Bodies = f.Bodies[:0]
	f.Events = f.Events[:0]
	f.Beams = f.Beams[:0]
	f.Left = f.Left[:0]
}

// Empty reports whether its lists are.
func (f *Frame) Empty() bool { return len(f.Bodies)+len(f.Events)+len(f.Beams)+len(f.Left) == 0 }

// bodyBytes is the part of a body whose size is fixed.
const bodyBytes = 20

func (w *writer) body(b *Body) {
	w.numbers(b.ID, b.Epoch, int64(b.Home.X), int64(b.Home.Z))
	for _, metres := range [...]float32{b.Feet.X, b.Feet.Y, b.Feet.Z} {
		*w = binary.BigEndian.AppendUint32(*w, math.Float32bits(metres))
	}
	*w = binary.BigEndian.AppendUint16(*w, uint16(b.Yaw))
	*w = binary.BigEndian.AppendUint16(*w, uint16(b.Pitch))
	*w = append(*w, b.Life, byte(b.Stance), b.Team, flag(b.Computer))
	w.bytes(b.Name)
	w.bytes(b.Look)
}

func (r *reader) body() (b Body) {
	b.ID = r.number()
	b.Epoch = r.number()
	b.Home = r.tile()
	fixed := r.fixed(bodyBytes)
	metres := func(at int) float32 { return math.Float32frombits(binary.BigEndian.Uint32(fixed[at:])) }
	b.Feet = terrain.Vec3{X: metres(0), Y: metres(4), Z: metres(8)}
	b.Yaw = movement.Angle(binary.BigEndian.Uint16(fixed[12:]))
	b.Pitch = movement.Angle(binary.BigEndian.Uint16(fixed[14:]))
	b.Life = fixed[16]
	b.Stance = protocol.Stance(fixed[17])
	b.Team = fixed[18]
	b.Computer = fixed[19] != 0
	b.Name = r.bytes()
	b.Look = r.bytes()
	return b
}

func (r *reader) beam() (b protocol.Beam) {
	b.Shooter = r.number()
	b.Victim = r.number()
	b.Yaw = movement.Angle(r.number())
	b.Pitch = movement.Angle(r.number())
	return b
}
