package protocol

import (
	"encoding/binary"
	"math"

	"ridgeline/shared/movement"
)

// An action's flags.
const (
	actionFromContainer = 1 << iota
	actionToContainer
	actionHasSpot
)

// Append appends the encoded message.
func (a Action) Append(dst []byte) []byte {
	flags := flagIf(a.From.Container, actionFromContainer)
	flags |= flagIf(a.To.Container, actionToContainer)
	flags |= flagIf(a.X != 0 || a.Z != 0 || a.Yaw != 0, actionHasSpot)

	dst = append(dst, byte(KindAction), flags)
	dst = binary.AppendUvarint(dst, uint64(a.Number))
	dst = binary.BigEndian.AppendUint16(dst, uint16(a.View))
	dst = appendString(dst, a.Name, maxLabelBytes)
	dst = binary.AppendUvarint(dst, uint64(a.Target))
	dst = appendString(dst, a.Text, maxTextBytes)
	dst = binary.AppendVarint(dst, int64(a.From.Index))
	dst = binary.AppendVarint(dst, int64(a.To.Index))
	dst = binary.AppendVarint(dst, int64(a.Count))
	if flags&actionHasSpot != 0 {
		dst = binary.BigEndian.AppendUint32(dst, math.Float32bits(a.X))
		dst = binary.BigEndian.AppendUint32(dst, math.Float32bits(a.Z))
		dst = binary.BigEndian.AppendUint16(dst, uint16(a.Yaw))
	}
	return dst
}

// DecodeAction decodes an Action. Its X and Z are finite, but nothing else about it has been checked.
func DecodeAction(message []byte) (a Action, err error) {
	if err := expect(message, KindAction, "Action", 2); err != nil {
		return a, err
	}
	flags := message[1]
	a.From.Container = flags&actionFromContainer != 0
	a.To.Container = flags&actionToContainer != 0

	r := byteReader{rest: message[2:]}
	a.Number = r.uint32()
	a.View = ViewTime(binary.BigEndian.Uint16(r.take(2)))
	a.Name = r.string(maxLabelBytes)
	a.Target = r.id()
	a.Text = r.string(maxTextBytes)
	a.From.Index = int16(r.signed(math.MinInt16, math.MaxInt16))
	a.To.Index = int16(r.signed(math.MinInt16, math.MaxInt16))
	a.Count = r.int32()
	if flags&actionHasSpot != 0 {
		a.X = r.finite()
		a.Z = r.finite()
		a.Yaw = movement.Angle(binary.BigEndian.Uint16(r.take(2)))
	}
	return a, r.err("an action")
}

func (r *byteReader) finite() float32 {
	f := math.Float32frombits(binary.BigEndian.Uint32(r.take(4)))
	if math.IsNaN(float64(f)) || math.IsInf(float64(f), 0) {
		r.fail()
		return 0
	}
	return f
}

// AddOutcome adds the answer to an action.
func (n News) AddOutcome(o Outcome) News {
	grown := binary.AppendUvarint(n.beginItem(ItemOutcome), uint64(o.Number))
	return n.endItem(appendString(grown, o.Refusal, maxTextBytes))
}

// Outcome decodes an ItemOutcome.
func (i Item) Outcome() (o Outcome, err error) {
	r := byteReader{rest: i.Body}
	o.Number = r.uint32()
	o.Refusal = r.string(maxTextBytes)
	return o, r.err("an outcome")
}

// AddProgress adds that a timed action has begun.
func (n News) AddProgress(p Progress) News {
	grown := binary.AppendUvarint(n.beginItem(ItemProgress), uint64(p.Number))
	grown = binary.AppendUvarint(grown, uint64(p.From))
	grown = binary.AppendUvarint(grown, uint64(p.To-p.From))
	return n.endItem(appendString(grown, p.Title, maxTextBytes))
}

// Progress decodes an ItemProgress.
func (i Item) Progress() (p Progress, err error) {
	r := byteReader{rest: i.Body}
	p.Number = r.uint32()
	p.From = r.uint32()
	p.To = p.From + r.uint32()
	p.Title = r.string(maxTextBytes)
	return p, r.err("a progress item")
}
