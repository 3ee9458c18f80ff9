package released

import (
	"bytes"
	"compress/zlib"
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"
)

// This file is how the first released client reads a game server, and what it refuses. It imports
// nothing of Ridgeline's, so that it cannot change with the server. Do not teach it anything new.

// The kinds of message.
const (
	kindHello      = 0x01
	kindInput      = 0x04
	kindLeave      = 0x05
	kindWelcome    = 0x81
	kindWorldChunk = 0x82
	kindSnapshot   = 0x83
	kindGoodbye    = 0x84
	kindPong       = 0x85
)

// The kinds of news.
const (
	itemChat = 1 + iota
	itemDoor
	itemCar
	itemStatus
	itemBeam
	itemCue
	itemMarker
	itemMatch
	itemFeed
	itemScore
)

// itemShapes gives the bytes of fixed fields in each kind of news, and the texts that follow them.
var itemShapes = map[byte]struct{ fixed, texts int }{
	itemChat:   {1, 3},
	itemDoor:   {7, 0},
	itemCar:    {8, 0},
	itemStatus: {28, 0},
	itemBeam:   {20, 0},
	itemCue:    {3, 0},
	itemMarker: {21, 0},
	itemMatch:  {42, 1},
	itemFeed:   {2, 3},
	itemScore:  {13, 1},
}

// site1 is what a client needs of its world to check news.
type site1 struct {
	doors int
	stops []int // by elevator
}

// client1 is what a client has made of one connection.
type client1 struct {
	site site1

	pongs        int
	characterID  int64
	name, resume string
	worldHash    [sha256.Size]byte
	worldSize    int
	world        []byte // packed
	goodbye      string // its code

	snapshots      int
	tick, ack      uint32
	feet, velocity [3]int64 // in 1,024ths
	slots          map[uint64]bool
	markers        int

	// met has a line for each kind of news, each line of chat or the feed, and each person.
	met map[string]bool
}

func newClient1(site site1) *client1 {
	return &client1{site: site, slots: map[uint64]bool{}, met: map[string]bool{}}
}

// read takes in a message. An error is one that would end the client's game.
func (c *client1) read(message []byte) error {
	if len(message) > 65536 {
		return errors.New("the message is over 65,536 bytes")
	}
	if len(message) == 0 {
		return nil
	}
	body := message[1:]
	switch message[0] {
	case kindPong:
		c.pongs++
	case kindWelcome:
		return c.readWelcome(body)
	case kindWorldChunk:
		c.world = append(c.world, body...)
		if len(c.world) >= c.worldSize && sha256.Sum256(c.world) != c.worldHash {
			return errors.New("the world does not have the Welcome's hash")
		}
	case kindSnapshot:
		return c.readSnapshot(body)
	case kindGoodbye:
		texts, err := readTexts1(body, 1, 2)
		if err != nil {
			return err
		}
		c.goodbye = texts[0]
	}
	return nil
}

func (c *client1) readWelcome(body []byte) error {
	texts, err := readTexts1(body, 46, 2)
	if err != nil {
		return err
	}
	c.characterID = int64(binary.BigEndian.Uint64(body))
	c.worldHash = [sha256.Size]byte(body[8:40])
	c.worldSize = int(binary.BigEndian.Uint32(body[40:]))
	c.name, c.resume = texts[0], texts[1]
	if c.worldSize > 256<<20 {
		return errors.New("the world is over 256 MiB")
	}
	return nil
}

// readTexts1 reads the texts that follow some bytes of fixed fields.
func readTexts1(body []byte, fixed, count int) (texts []string, err error) {
	if len(body) < fixed {
		return nil, errors.New("fields are cut short")
	}
	body = body[fixed:]
	for range count {
		if len(body) < 2 {
			return nil, errors.New("a text is missing")
		}
		size := int(binary.BigEndian.Uint16(body))
		if size > 800 || size > len(body)-2 || !utf8.Valid(body[2:2+size]) {
			return nil, errors.New("a text is too long, cut short or not UTF-8")
		}
		texts = append(texts, string(body[2:2+size]))
		body = body[2+size:]
	}
	return texts, nil
}

func (c *client1) readSnapshot(body []byte) error {
	r := &bits1{bytes: body}
	c.snapshots++
	c.tick += uint32(r.u(0))
	c.ack = (c.ack + uint32(r.u(0))) % 65536
	r.u(4) // slack
	r.u(4) // the tick's length
	for axis := range c.feet {
		c.feet[axis] += r.s(8)
	}
	for axis := range c.velocity {
		c.velocity[axis] += r.s(0)
	}
	for _, units := range append(c.feet[:], c.velocity[:]...) {
		if max(units, -units) > 2*16384*1024 {
			return errors.New("its own feet or velocity are out of range")
		}
	}
	r.b(3) // grounded, crouched, out
	if err := c.readRecords(r, int(r.b(4))); err != nil {
		return err
	}
	if r.bad {
		return errors.New("a snapshot is cut short or holds a number out of range")
	}
	return c.readNews(body[(r.at+7)/8:])
}

func (c *client1) readRecords(r *bits1, slotWidth int) error {
	for !r.bad {
		var isRightSlot bool
		switch r.zeros(3) {
		case 0: // Update
			isRightSlot = c.slots[r.b(slotWidth)]
			r.pose()
		case 1: // Enter
			slot := r.u(3)
			isRightSlot = slot < 1024 && !c.slots[slot]
			c.slots[slot] = true
			c.readIdentity(r)
			r.pose()
		case 2: // Leave
			slot := r.b(slotWidth)
			isRightSlot = c.slots[slot]
			delete(c.slots, slot)
		default:
			return nil
		}
		if !isRightSlot {
			return errors.New("a record names the wrong slot")
		}
	}
	return nil
}

func (c *client1) readIdentity(r *bits1) {
	id := r.u(0)<<32 | r.u(8)
	team := r.u(0)
	isComputer := r.b(1) == 1
	name := make([]byte, r.b(8))
	for i := range name {
		name[i] = byte(r.b(8))
	}
	if !isComputer {
		c.met[fmt.Sprintf("character %d, %s, of team %d", id, name, team)] = true
	}
}

func (c *client1) readNews(news []byte) error {
	for len(news) >= 3 {
		kind := news[0]
		end := 3 + int(binary.BigEndian.Uint16(news[1:]))
		if end > len(news) {
			break
		}
		if err := c.readItem(kind, news[3:end]); err != nil {
			return fmt.Errorf("news of kind %d: %w", kind, err)
		}
		news = news[end:]
	}
	return nil
}

func (c *client1) readItem(kind byte, body []byte) error {
	shape, isKnown := itemShapes[kind]
	if !isKnown {
		return nil
	}
	texts, err := readTexts1(body, shape.fixed, shape.texts)
	if err != nil {
		return err
	}
	c.met[fmt.Sprint("news of kind ", kind)] = true
	number := int(binary.BigEndian.Uint16(body))
	switch kind {
	case itemChat, itemFeed:
		c.met[fmt.Sprintf("%v %q", body[:shape.fixed], texts)] = true
	case itemDoor:
		if number >= c.site.doors {
			return errors.New("there is no such door")
		}
	case itemCar:
		if number >= len(c.site.stops) || int(max(body[2], body[3])) >= c.site.stops[number] {
			return errors.New("there is no such elevator or stop")
		}
	case itemMarker:
		if number > c.markers {
			return errors.New("a marker comes before its turn")
		}
		c.markers = max(c.markers, number+1)
	}
	return nil
}

// unpack1 splits a packed world into its line of JSON and the samples and props that follow.
func unpack1(packed []byte) (header json.RawMessage, rest []byte, err error) {
	stream, err := zlib.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, nil, err
	}
	whole, err := io.ReadAll(stream)
	header, rest, _ = bytes.Cut(whole, []byte("\n"))
	return header, rest, err
}

// bits1 reads a snapshot's bits. Its methods are named as in docs/protocol.md.
type bits1 struct {
	bytes []byte
	at    int
	bad   bool
}

func (r *bits1) b(count int) (value uint64) {
	for range count {
		if r.at >= 8*len(r.bytes) {
			r.bad = true
			return 0
		}
		value = value<<1 | uint64(r.bytes[r.at/8]>>(7-r.at%8)&1)
		r.at++
	}
	return value
}

// zeros counts zero bits up to a one, which it also reads, or up to a limit.
func (r *bits1) zeros(limit int) (count int) {
	for count < limit && r.b(1) == 0 {
		count++
	}
	return count
}

func (r *bits1) u(k int) uint64 {
	width := r.zeros(33) + k
	if width > 32 {
		r.bad = true
		return 0
	}
	return r.b(width) + 1<<width - 1<<k
}

func (r *bits1) s(k int) int64 {
	value := int64(r.u(k))
	if value%2 == 1 {
		return -(value + 1) / 2
	}
	return value / 2
}

func (r *bits1) pose() {
	r.s(5)
	r.s(3)
	r.s(5)
	present := r.b(3)
	if present&4 != 0 {
		r.s(2)
	}
	if present&2 != 0 {
		r.s(2)
	}
	if present&1 != 0 {
		r.b(5)
	}
}
