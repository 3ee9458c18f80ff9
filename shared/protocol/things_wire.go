package protocol

import (
	"encoding/binary"
	"math"

	"ridgeline/shared/movement"
	"ridgeline/terrain"
)

// maxLabelBytes is the longest name of a character, an action, an event or a panel.
const maxLabelBytes = 128

// A thing's flags.
const (
	thingSpent = 1 << iota
	thingMine
	thingHasID // without it, the id is the WildID of the position
	thingHasYaw
	thingHasPile
	thingHasOwner
	thingHasValues
)

// AddThing adds a still thing.
func (n News) AddThing(t Thing) News {
	at := Snapped(t.At)
	yaw := byte((t.Yaw + 128) >> 8)
	flags := flagIf(t.Spent, thingSpent)
	flags |= flagIf(t.Mine, thingMine)
	flags |= flagIf(t.ID != WildID(at.X, at.Z), thingHasID)
	flags |= flagIf(yaw != 0, thingHasYaw)
	flags |= flagIf(t.Pile > 0, thingHasPile)
	flags |= flagIf(t.Owner != "", thingHasOwner)
	flags |= flagIf(len(t.Values) > 0, thingHasValues)

	return n.addFitted(ItemThing, func(dst []byte, textLimit int) []byte {
		dst = append(dst, flags)
		dst = appendCount(dst, int(t.Kind))
		for _, metres := range [...]float32{at.X, at.Y, at.Z} {
			dst = binary.AppendVarint(dst, int64(fixed(metres, PoseResolution)))
		}
		if flags&thingHasID != 0 {
			dst = binary.AppendUvarint(dst, uint64(t.ID))
		}
		if flags&thingHasYaw != 0 {
			dst = append(dst, yaw)
		}
		if flags&thingHasPile != 0 {
			dst = appendCount(dst, t.Pile)
		}
		if flags&thingHasOwner != 0 {
			dst = appendString(dst, t.Owner, maxLabelBytes)
		}
		if flags&thingHasValues != 0 {
			dst = appendValues(dst, t.Values, textLimit)
		}
		return dst
	})
}

// Thing decodes an ItemThing.
func (i Item) Thing() (Thing, error) {
	r := byteReader{rest: i.Body}
	flags := r.byte()
	t := Thing{Spent: flags&thingSpent != 0, Mine: flags&thingMine != 0}
	t.Kind = r.kind()
	t.At.X = r.coordinate()
	t.At.Y = r.coordinate()
	t.At.Z = r.coordinate()
	t.ID = WildID(t.At.X, t.At.Z)
	if flags&thingHasID != 0 {
		t.ID = r.id()
	}
	if flags&thingHasYaw != 0 {
		t.Yaw = movement.Angle(int8(r.byte())) << 8
	}
	if flags&thingHasPile != 0 {
		t.Pile = r.count(math.MaxInt32)
	}
	if flags&thingHasOwner != 0 {
		t.Owner = r.string(maxLabelBytes)
	}
	if flags&thingHasValues != 0 {
		t.Values = readList(&r, r.value)
	}
	return t, r.err("a thing")
}

func (r *byteReader) coordinate() float32 {
	const limit = 2 * terrain.MaxExtent * PoseResolution
	return float32(r.signed(-limit, limit)) / PoseResolution
}

// AddGone adds that a still thing is gone.
func (n News) AddGone(g Gone) News {
	return n.endItem(binary.AppendUvarint(n.beginItem(ItemGone), uint64(g.ID)))
}

// Gone decodes an ItemGone.
func (i Item) Gone() (Gone, error) {
	r := byteReader{rest: i.Body}
	g := Gone{ID: r.id()}
	return g, r.err("a gone item")
}

// AddForget adds that the still things in a cell are to be forgotten.
func (n News) AddForget(c Cell) News {
	grown := appendCount(n.beginItem(ItemForget), int(c.Col))
	return n.endItem(appendCount(grown, int(c.Row)))
}

// Forget decodes an ItemForget.
func (i Item) Forget() (c Cell, err error) {
	r := byteReader{rest: i.Body}
	c.Col = r.uint16()
	c.Row = r.uint16()
	return c, r.err("a cell")
}

// AddLook adds how a creature or a character looks.
func (n News) AddLook(l Look) News {
	worn := listed(l.Worn)
	return n.addFitted(ItemLook, func(dst []byte, textLimit int) []byte {
		dst = binary.AppendUvarint(dst, uint64(l.ID))
		dst = appendCount(dst, int(l.Health))
		dst = appendCount(dst, int(l.MaxHealth))
		dst = appendCount(dst, int(l.Held))
		dst = appendCount(dst, len(worn))
		for _, kind := range worn {
			dst = appendCount(dst, int(kind))
		}
		dst = appendValues(dst, l.Values, textLimit)
		if l.Chosen.Number != 0 {
			dst = append(append(dst, l.Chosen.Number), l.Chosen.Colours[:]...)
		}
		return dst
	})
}

// Look decodes an ItemLook.
func (i Item) Look() (l Look, err error) {
	r := byteReader{rest: i.Body}
	l.ID = r.id()
	l.Health = r.uint16()
	l.MaxHealth = r.uint16()
	l.Held = r.kind()
	l.Worn = readList(&r, r.kind)
	l.Values = readList(&r, r.value)
	if len(r.rest) > maxPalettes && r.rest[0] != 0 {
		l.Chosen = ChosenLook{Number: r.rest[0], Colours: [maxPalettes]uint8(r.rest[1:])}
	}
	return l, r.err("a look")
}

// AddEvent adds something to show and to sound.
func (n News) AddEvent(e Event) News {
	grown := binary.AppendUvarint(n.beginItem(ItemEvent), uint64(e.Tick))
	grown = binary.AppendUvarint(grown, uint64(e.Subject))
	grown = appendString(grown, e.Name, maxLabelBytes)
	return n.endItem(appendString(grown, e.Text, maxTextBytes))
}

// Event decodes an ItemEvent.
func (i Item) Event() (e Event, err error) {
	r := byteReader{rest: i.Body}
	e.Tick = r.uint32()
	e.Subject = r.id()
	e.Name = r.string(maxLabelBytes)
	e.Text = r.string(maxTextBytes)
	return e, r.err("an event")
}
