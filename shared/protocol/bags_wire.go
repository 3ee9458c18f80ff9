package protocol

import (
	"encoding/binary"
	"math"
)

// maxAllowed is the most names of a container's list that are told. With full slots, they still fit in MaxItemBytes.
const maxAllowed = 64

// appendStack gives an empty slot one byte.
func appendStack(dst []byte, s Stack, textLimit int) []byte {
	dst = appendCount(dst, int(s.Kind))
	if s.Kind == 0 {
		return dst
	}
	dst = appendCount(dst, s.Count)
	dst = appendCount(dst, s.Wear)
	return appendValues(dst, s.Values, textLimit)
}

func (r *byteReader) stack() Stack {
	s := Stack{Kind: r.kind()}
	if s.Kind == 0 {
		return s
	}
	s.Count = r.count(math.MaxInt32)
	s.Wear = r.count(math.MaxInt32)
	s.Values = readList(r, r.value)
	return s
}

func appendStacks(dst []byte, stacks []Stack, textLimit int) []byte {
	stacks = listed(stacks)
	dst = appendCount(dst, len(stacks))
	for _, s := range stacks {
		dst = appendStack(dst, s, textLimit)
	}
	return dst
}

// AddBag adds the character's own slots.
func (n News) AddBag(b Bag) News {
	return n.addFitted(ItemBag, func(dst []byte, textLimit int) []byte {
		dst = appendCount(dst, b.Held)
		return appendStacks(dst, b.Slots, textLimit)
	})
}

// Bag decodes an ItemBag.
func (i Item) Bag() (b Bag, err error) {
	r := byteReader{rest: i.Body}
	b.Held = r.count(maxListed - 1)
	b.Slots = readList(&r, r.stack)
	return b, r.err("a bag")
}

// AddWindow adds what the character has open.
func (n News) AddWindow(w Window) News {
	allowed := w.Allowed[:min(len(w.Allowed), maxAllowed)]
	return n.addFitted(ItemWindow, func(dst []byte, textLimit int) []byte {
		dst = binary.AppendUvarint(dst, uint64(w.Target))
		dst = appendCount(dst, int(w.Kind))
		dst = appendString(dst, w.Panel, maxLabelBytes)
		dst = appendStacks(dst, w.Slots, textLimit)
		dst = appendString(dst, w.Access, maxLabelBytes)
		dst = appendCount(dst, len(allowed))
		for _, name := range allowed {
			dst = appendString(dst, name, maxLabelBytes)
		}
		return dst
	})
}

// Window decodes an ItemWindow.
func (i Item) Window() (w Window, err error) {
	r := byteReader{rest: i.Body}
	w.Target = r.id()
	w.Kind = r.kind()
	w.Panel = r.string(maxLabelBytes)
	w.Slots = readList(&r, r.stack)
	w.Access = r.string(maxLabelBytes)
	w.Allowed = readList(&r, func() string { return r.string(maxLabelBytes) })
	return w, r.err("a window")
}

// A trade's flags.
const (
	tradeAccepted = 1 << iota
	tradePartnerAccepted
)

// AddTrade adds how the character's trade stands.
func (n News) AddTrade(t Trade) News {
	flags := flagIf(t.Accepted, tradeAccepted) | flagIf(t.PartnerAccepted, tradePartnerAccepted)
	return n.addFitted(ItemTrade, func(dst []byte, textLimit int) []byte {
		dst = append(dst, byte(t.Stage), flags)
		dst = binary.AppendUvarint(dst, uint64(t.Partner))
		dst = appendString(dst, t.PartnerName, maxLabelBytes)
		dst = binary.AppendVarint(dst, int64(t.Version))
		dst = appendOffers(dst, t.Giving, textLimit)
		return appendOffers(dst, t.Getting, textLimit)
	})
}

func appendOffers(dst []byte, offers []Offer, textLimit int) []byte {
	offers = listed(offers)
	dst = appendCount(dst, len(offers))
	for _, o := range offers {
		dst = appendCount(dst, o.Slot)
		dst = appendStack(dst, o.Stack, textLimit)
	}
	return dst
}

// Trade decodes an ItemTrade.
func (i Item) Trade() (t Trade, err error) {
	r := byteReader{rest: i.Body}
	t.Stage = TradeStage(r.byte())
	flags := r.byte()
	t.Accepted = flags&tradeAccepted != 0
	t.PartnerAccepted = flags&tradePartnerAccepted != 0
	t.Partner = r.id()
	t.PartnerName = r.string(maxLabelBytes)
	t.Version = r.int32()
	t.Giving = readList(&r, r.offer)
	t.Getting = readList(&r, r.offer)
	return t, r.err("a trade")
}

func (r *byteReader) offer() (o Offer) {
	o.Slot = r.count(maxListed - 1)
	o.Stack = r.stack()
	return o
}
